//! Writes out a proof that the search has found.
//!
//! This asks the search only for the prover's moves. Each lemma is stated for the weakest position that its
//! [zone](super::bound) allows, so that it serves wherever the table's entry did.

use arrayvec::ArrayVec;
use mnk_rules::Rules;

use super::GravityProver;
use super::board::Board;
use super::bound::{Score, Zone};
use super::children::Quiet;
use super::peel::Peeled;
use super::shortcuts::Shortcuts;
use super::table::Table;
use super::weights::Weights;
use super::worker::{Search, Worker};
use crate::board::gravity::{MOVER, Node, WAITER};
use crate::certificate::{
    Branches, CellNumber, LEMMA_BYTES, Lemma, Steps, Subproof, SymmetryNumber,
};
use crate::prove::{MoveList, Thread, root_minimax};
use crate::support::{Bits, Result, SharedMap, insertion_sort};

/// How many of the latest lemmas are remembered for one set of heights.
const LEMMAS_KEPT: usize = 16;

const NODES_BETWEEN_POLLS: u64 = 512;

/// What the threads that write one proof have in common.
struct Job<'a, 'w, const W: usize, const L: usize> {
    subproof: &'a Subproof<'a, 'w>,
    board: &'a Board<W, L>,
    table: &'a Table<W, L>,
    weights: &'a Weights,
    /// See [`Search::symmetric_cells`].
    symmetric_cells: Bits<W>,
    /// By filled cells.
    lemmas: SharedMap<Bits<W>, Vec<(Zone<L>, Lemma)>>,
}

pub(super) fn write<const W: usize, const L: usize>(
    prover: &GravityProver<W, L>,
    subproof: &Subproof,
    thread: Thread,
) -> Result<Steps> {
    let (GravityProver { board, table, weights, .. }, Subproof { position, goal, .. }) =
        (prover, subproof);
    let root = Node::new(board, position);
    let lemma_bytes = LEMMAS_KEPT * size_of::<(Zone<L>, Lemma)>();
    let lemmas = SharedMap::new(subproof.certificate.memory, lemma_bytes);
    let symmetric_cells = prover.symmetric_cells(&root);
    let job = &Job { subproof, board, table, weights, symmetric_cells, lemmas };
    let side = if position.side() == goal.prover { MOVER } else { WAITER };
    Ok(Certifier { job, thread }.prove(&root, side)?.steps)
}

impl<const W: usize, const L: usize> Job<'_, '_, W, L> {
    fn number(&self, cell: usize) -> CellNumber {
        self.subproof.number(self.board.cell(cell))
    }

    /// A bit for the column of each of `cells`.
    fn columns(&self, cells: Bits<W>) -> usize {
        cells.iter().fold(0, |all, cell| all | 1 << self.board.column_of(cell))
    }

    /// The score that the mover has to reach, or has to be kept from.
    fn beta(&self, prover: usize) -> Score {
        (self.subproof.goal.must_win == (prover == MOVER)).into()
    }

    /// A proof that needs no walk: a lemma, or a whole strategy.
    fn look_up(&self, node: &Node<W, L>, prover: usize) -> Option<Fragment<L>> {
        let whole = self.board.whole_zone(node, prover);
        if !self.subproof.goal.must_win && whole.closed == Bits::ALL {
            let zone = Zone { open: Bits::EMPTY, ..whole };
            return Some(Fragment { steps: Steps::no_lines(), zone });
        }
        let applies = |(zone, _): &&(Zone<L>, Lemma)| {
            zone.open.is_subset(whole.open) && zone.closed.is_subset(whole.closed)
        };
        let found = self.lemmas.get(&node.filled(), |all| all.iter().rfind(applies).copied());
        let cited =
            found.flatten().map(|(zone, lemma)| Fragment { steps: Steps::cite(lemma), zone });
        cited.or_else(|| (prover == WAITER).then(|| self.follow_up(node))?)
    }

    fn follow_up(&self, node: &Node<W, L>) -> Option<Fragment<L>> {
        let is_calm = !node.playable(self.board).meets(node.threats[MOVER] | node.threats[WAITER]);
        let applies = is_calm && self.board.may(Shortcuts::FOLLOW_UP);
        let plan = applies.then(|| self.board.follow_up_plan(node, self.beta(WAITER)))??;
        let pairs: Vec<_> =
            plan.pairs.iter().map(|pair| pair.map(|cell| self.number(cell.into()))).collect();
        Some(Fragment {
            steps: Steps::follow_up(self.columns(plan.changed), &pairs),
            zone: plan.zone,
        })
    }

    /// The playable cells of some columns that the waiting side is known to do without, and the game that is left.
    ///
    /// The table does not say which peel a proof took, so all are looked up, and the one that leaves least is taken.
    fn proved_peel(&self, node: &Node<W, L>) -> Option<(Bits<W>, Peeled<W, L>)> {
        let Self { board, table, .. } = *self;
        let peel = |cells| Some((cells, board.peel(node, cells, self.beta(WAITER))?));
        let is_proved = |(_, peeled): &(_, Peeled<W, L>)| {
            let (Quiet { node, beta, owner, .. }, settled) =
                board.settle(peeled.node, self.beta(WAITER));
            let bound = settled.or_else(|| table.proof(board, &node, beta, owner));
            bound.is_some_and(|bound| bound.winner(beta) == owner)
        };
        let all = board.peels(node, self.beta(WAITER)).filter_map(peel);
        all.filter(is_proved).min_by_key(|(_, peeled)| peeled.node.empty_count)
    }

    fn lemma(&self, node: &Node<W, L>, prover: usize, proof: &Fragment<L>) -> Result<Lemma> {
        let (board, Zone { open, closed }) = (self.board, proof.zone);
        let complete = board.lines_in(node.filled());
        let bits = |lines: Bits<L>| -> Vec<u8> {
            let bytes = (lines & board.all_lines()).words().into_iter().flat_map(u64::to_le_bytes);
            bytes.take(board.all_lines().len().div_ceil(8) as usize).collect()
        };
        let (wanted, feared) = (bits(open), bits(Bits::ALL - closed - complete));
        let lines = if board.line_wins() { [&wanted[..], &feared] } else { [&feared[..], &wanted] };
        let heights =
            board.bottom().iter().map(|foot| (board.column(foot) & node.filled()).len() as usize);
        let player = self.subproof.goal.prover;
        let mover = if prover == MOVER { player } else { !player };
        self.subproof.gravity_lemma(mover, heights, lines, &proof.steps)
    }
}

/// Steps, and the lines that they rely on.
struct Fragment<const L: usize> {
    steps: Steps,
    zone: Zone<L>,
}

struct Certifier<'a, 'w, const W: usize, const L: usize> {
    job: &'a Job<'a, 'w, W, L>,
    thread: Thread,
}

impl<const W: usize, const L: usize> root_minimax::Worker for Certifier<'_, '_, W, L> {
    const NODES_BEFORE_SPLIT: u64 = Worker::<W, L>::NODES_BEFORE_SPLIT;

    fn thread(&mut self) -> &mut Thread {
        &mut self.thread
    }

    fn fork(&mut self, thread: Thread) -> Self {
        Self { thread, ..*self }
    }
}

impl<const W: usize, const L: usize> Certifier<'_, '_, W, L> {
    /// `prover` is an index of the node's pairs.
    fn prove(&mut self, node: &Node<W, L>, prover: usize) -> Result<Fragment<L>> {
        let table = self.job.table;
        self.thread.count_node();
        if self.thread.unreported >= NODES_BETWEEN_POLLS {
            self.thread.budget.report_proof(|| (None, table.usage()));
            self.thread.poll()?;
        }
        if let Some(fragment) = self.job.look_up(node, prover) {
            return Ok(self.widened(node, prover, fragment));
        }
        let first_node = self.thread.nodes;
        let fragment = if prover == MOVER { self.play(node) } else { self.expand(node) }?;
        let fragment = self.widened(node, prover, fragment);
        if fragment.steps.len() < LEMMA_BYTES {
            return Ok(fragment);
        }
        let lemma = self.job.lemma(node, prover, &fragment)?;
        self.job.lemmas.update(node.filled(), self.thread.nodes - first_node, |kept| {
            let mut kept = kept.unwrap_or_default();
            kept.drain(..kept.len().saturating_sub(LEMMAS_KEPT - 1));
            kept.push((fragment.zone, lemma));
            kept
        });
        Ok(Fragment { steps: Steps::cite(lemma), ..fragment })
    }

    /// Without zones, a proof relies on every line.
    fn widened(&self, node: &Node<W, L>, prover: usize, fragment: Fragment<L>) -> Fragment<L> {
        match self.job.board.may(Shortcuts::ZONES) {
            true => fragment,
            false => Fragment { zone: self.job.board.whole_zone(node, prover), ..fragment },
        }
    }

    fn play(&mut self, node: &Node<W, L>) -> Result<Fragment<L>> {
        let board = self.job.board;
        if let Some(cell) = node.winning_moves(board).first() {
            let line = board.lines_in(node.stones[MOVER] | Bits::single(cell)).lowest();
            let zone = Zone { open: Bits::single(line), closed: Bits::EMPTY };
            return Ok(Fragment { steps: Steps::finish(self.job.number(cell)), zone });
        }
        let moves = node.safe_moves(board);
        let known = |cell| Some((cell, self.job.look_up(&node.after(board, cell), WAITER)?));
        let (cell, Fragment { steps, zone }) = match moves.iter().find_map(known) {
            Some(known) => known,
            None => {
                let cell = self.choose(node, moves)?;
                (cell, self.prove(&node.after(board, cell), WAITER)?)
            }
        };
        let zone = Zone { closed: zone.closed - board.through(cell), ..zone };
        Ok(Fragment { steps: Steps::play(self.job.number(cell), &steps), zone })
    }

    /// One of the safe `moves` with which the prover succeeds.
    fn choose(&mut self, root: &Node<W, L>, moves: Bits<W>) -> Result<usize> {
        let Job { board, table, weights, subproof, .. } = *self.job;
        let search =
            Search { board, table, weights, root, symmetric_cells: Bits::EMPTY, checkpoint: None };
        let mut cell = moves.first();
        if moves.has_two() {
            let (result, thread) = search.run(self.job.beta(MOVER), self.thread.lend());
            self.thread.take_back(thread);
            cell = result?.0;
        }
        cell.ok_or_else(|| subproof.certificate.contradiction())
    }

    /// Peels columns off, or else answers the safe moves. The checker sees for itself that the others lose at once.
    fn expand(&mut self, node: &Node<W, L>) -> Result<Fragment<L>> {
        let (job, board) = (self.job, self.job.board);
        if node.empty_count == 0 || !node.winning_moves(board).is_empty() {
            return Err(job.subproof.certificate.contradiction());
        }
        if let Some((cells, peeled)) =
            node.safe_moves(board).has_two().then(|| job.proved_peel(node)).flatten()
        {
            let Fragment { steps, zone } = self.prove(&peeled.node, WAITER)?;
            let steps = Steps::peel(job.columns(cells), &steps);
            return Ok(Fragment { steps, zone: peeled.zone(board, zone) });
        }
        let is_symmetric = node.filled().is_subset(job.symmetric_cells);
        let is_needed = |&cell: &usize| !is_symmetric || cell <= board.mirrored(cell);
        let mut moves: ArrayVec<usize, { Rules::MAX }> =
            node.safe_moves(board).iter().filter(is_needed).collect();
        insertion_sort(&mut moves, |&cell| {
            !(2 * board.column_of(cell) + 1).abs_diff(board.width())
        });
        let mut replies = Replies { moves, answers: vec![] };
        root_minimax::search_moves(self, &mut replies, |certifier, cell| {
            Ok((cell, certifier.prove(&node.after(board, cell), MOVER)?))
        })?;
        let (mut branches, mut zone) = (Branches::new(), board.zone_of_unsafe_moves(node));
        for (cell, mut answer) in replies.answers {
            if is_symmetric && cell != board.mirrored(cell) {
                let lemma = job.lemma(&node.after(board, cell), MOVER, &answer)?;
                let mirrored = Steps::cite_image(lemma, SymmetryNumber::MIRROR);
                branches.reply(job.number(board.mirrored(cell)), &mirrored);
                answer.steps = Steps::cite(lemma);
                answer.zone = board.whole_zone(node, WAITER);
            }
            branches.reply(job.number(cell), &answer.steps);
            zone = zone.union(answer.zone);
        }
        Ok(Fragment { steps: branches.finish(), zone })
    }
}

/// The opponent's moves, as the root minimax deals them out.
struct Replies<const L: usize> {
    moves: ArrayVec<usize, { Rules::MAX }>,
    answers: Vec<(usize, Fragment<L>)>,
}

impl<const L: usize> MoveList for Replies<L> {
    type Move = usize;
    type Result = (usize, Fragment<L>);

    fn len(&self) -> usize {
        self.moves.len()
    }

    fn pop(&mut self) -> Option<usize> {
        self.moves.pop()
    }

    fn collect(&mut self, answer: Self::Result) -> Option<Self::Result> {
        self.answers.push(answer);
        None
    }
}

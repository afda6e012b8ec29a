//! Writes out a proof that the search has found.
//!
//! This walks the nodes as [`search`](super::search) does, and turns each shortcut into a step of the certificate. It
//! asks the search only for the prover's moves. Its zones contain those that the checker works out.

use mnk_rules::variant::Properties;

use super::key::{CanonicalKey, Key};
use super::layout::Layout;
use super::moves::Moves;
use super::node::{Node, Side};
use super::open_lines::{Lines, Summary};
use super::paired_replies::PairedReply;
use super::pairing::{Pairing, Strategy};
use super::search::{SYMMETRY_PLIES, Span, Worker};
use super::shortcuts::Shortcuts;
use super::static_proof::StaticResult;
use crate::certificate::{
    Branches, CellNumber, LEMMA_BYTES, Lemma, Steps, Subproof, SymmetryNumber,
};
use crate::prove::{MoveList, Thread, root_minimax};
use crate::support::{Bits, Result, SharedMap};

/// What the threads that write one proof have in common.
pub(super) struct Job<'a, 'w, const W: usize> {
    subproof: &'a Subproof<'a, 'w>,
    prover: Side,
    numbers: Vec<CellNumber>,
    symmetries: Vec<(SymmetryNumber, Vec<u16>)>,
    lemmas: SharedMap<Key, (Lemma, Bits<W>)>,
}

impl<'a, 'w, const W: usize> Job<'a, 'w, W> {
    pub(super) fn new(subproof: &'a Subproof<'a, 'w>, layout: &Layout) -> Self {
        let numbered = |it| Some((SymmetryNumber::new(it, layout.rules), layout.images(it)?));
        Self {
            subproof,
            prover: if subproof.goal.must_win { Side::Attacker } else { Side::Defender },
            numbers: (0..layout.len()).map(|cell| subproof.number(layout.cell(cell))).collect(),
            symmetries: layout.rules.variant().symmetries().skip(1).filter_map(numbered).collect(),
            lemmas: SharedMap::new(subproof.certificate.memory, 0),
        }
    }

    /// Proves the goal at `root`, which is not simplified yet.
    pub(super) fn run(&self, worker: Worker<'_, W>, root: &mut Node<W>) -> Result<Steps> {
        let path =
            Path { span: Span::WHOLE, stones: Default::default(), granted: None, choices: 0 };
        Ok(Certifier { job: self, worker }.simplify(root, &Side::BOTH, path, false)?.steps)
    }

    /// The steps of a pairing of `lines`, if it is whole.
    fn paired(&self, pairing: &Pairing<W>, lines: &Lines<W>) -> Option<Fragment<W>> {
        let Strategy { cycles, pairs, zone } = pairing.strategy(lines)?;
        let pairs: Vec<_> = pairs.into_iter().map(|pair| self.pair(pair)).collect();
        let mut steps = Steps::pairs(&pairs, &Steps::no_lines());
        for cycle in cycles {
            steps = Steps::cycle(&Vec::from_iter(cycle.cells().map(|it| self.numbers[it])), &steps);
        }
        Some(Fragment { steps, zone })
    }

    /// Adds the branch for a [paired reply](super::paired_replies) at `node`, and returns its pairing's zone.
    fn add_paired_reply(
        &self,
        node: &Node<W>,
        answer: PairedReply<W>,
        branches: &mut Branches,
    ) -> Bits<W> {
        let mut lines = Lines::default();
        lines.copy_from(node.attack());
        lines.claim(answer.attack.into_iter().collect());
        lines.block(Bits::single(answer.reply));
        lines.drop_supersets();
        let Fragment { steps, zone } = self.paired(answer.pairing, &lines).expect("it is whole");
        let steps = Steps::play(self.numbers[answer.reply], &steps);
        match answer.attack {
            Some(cell) => branches.reply_with_zone(self.numbers[cell], &steps),
            None => branches.pass(&steps),
        }
        zone
    }

    /// The prover's move that completes a line.
    fn finish(&self, cell: usize) -> Fragment<W> {
        Fragment { steps: Steps::finish(self.numbers[cell]), zone: Bits::single(cell) }
    }

    fn pair(&self, cells: Bits<W>) -> [CellNumber; 2] {
        [cells, cells.without_first()].map(|cells| self.numbers[cells.lowest()])
    }
}

/// How a node was reached.
#[derive(Clone, Copy)]
struct Path<const W: usize> {
    span: Span,
    /// Each side's new stones. Those of the attacker in the blocking game are kept apart, since they spoil no line.
    stones: [Bits<W>; 2],
    granted: Option<Bits<W>>,
    /// The moves that were not forced.
    choices: usize,
}

impl<const W: usize> Path<W> {
    fn with(mut self, side: Side, cells: Bits<W>) -> Self {
        match &mut self.granted {
            Some(granted) if side == Side::Attacker => *granted |= cells,
            _ => self.stones[side] |= cells,
        }
        self
    }

    fn relaxed(self) -> Self {
        Self { granted: self.granted.or(Some(Bits::EMPTY)), ..self }
    }

    /// Whether the search may have taken the node for the mirror image of another.
    fn is_near_root(&self) -> bool {
        self.choices <= SYMMETRY_PLIES + 1
    }
}

/// Steps, and the cells outside which one more stone of the opponent does not spoil them.
struct Fragment<const W: usize> {
    steps: Steps,
    zone: Bits<W>,
}

struct Certifier<'a, 'w, const W: usize> {
    job: &'a Job<'a, 'w, W>,
    worker: Worker<'a, W>,
}

impl<const W: usize> root_minimax::Worker for Certifier<'_, '_, W> {
    const NODES_BEFORE_SPLIT: u64 = Worker::<W>::NODES_BEFORE_SPLIT;

    fn thread(&mut self) -> &mut Thread {
        self.worker.thread()
    }

    fn fork(&mut self, thread: Thread) -> Self {
        Self { job: self.job, worker: self.worker.fork(thread) }
    }
}

impl<const W: usize> Certifier<'_, '_, W> {
    /// Simplifies `node` and proves it. Peeled lines are blocked by pairs, and so is nothing if the node only `relaxes`.
    fn simplify(
        &mut self,
        node: &mut Node<W>,
        gained: &[Side],
        path: Path<W>,
        relaxes: bool,
    ) -> Result<Fragment<W>> {
        let (mut pairs, mut cells) = (vec![], Bits::EMPTY);
        node.simplify_with(gained, |pair| {
            pairs.push(self.job.pair(pair));
            cells |= pair;
        });
        node.pairing.polish();
        if pairs.is_empty() && !relaxes {
            return self.prove(node, path);
        }
        node.free -= cells;
        let rest = self.prove(node, path.relaxed().with(Side::Defender, cells))?;
        Ok(Fragment { steps: Steps::pairs(&pairs, &rest.steps), zone: rest.zone | cells })
    }

    /// Cites a lemma about `node`, or proves it and makes one if that is worth it.
    fn prove(&mut self, node: &Node<W>, path: Path<W>) -> Result<Fragment<W>> {
        self.worker.count_node(path.span)?;
        let summaries = node.summary();
        let result = node.static_result(&summaries);
        // A forced line is derived again sooner than it is looked up.
        let key = matches!(result, StaticResult::Open).then(|| Key::of(node, |cells| cells));
        if let Some(fragment) = key.and_then(|key| self.cite(node, key, path)) {
            return Ok(fragment);
        }
        let first_node = self.worker.nodes();
        let fragment = self.derive(node, &summaries, result, path)?;
        let work = self.worker.nodes() - first_node;
        let may_be_mirrored = key.is_some() && path.is_near_root() && work > 2;
        if fragment.steps.len() < LEMMA_BYTES && !may_be_mirrored {
            return Ok(fragment);
        }
        let Job { subproof, prover, ref numbers, ref lemmas, .. } = *self.job;
        let list = |cells: Bits<W>| cells.iter().map(|cell| numbers[cell]).collect::<Vec<_>>();
        let mover = if node.mover == prover { subproof.goal.prover } else { !subproof.goal.prover };
        let (stones, granted) = ([prover, !prover].map(|it| list(path.stones[it])), path.granted);
        let granted = granted.map(list);
        let lemma =
            subproof.lemma(mover, [&stones[0], &stones[1]], granted.as_deref(), &fragment.steps)?;
        key.into_iter().for_each(|key| lemmas.insert(key, (lemma, fragment.zone), work));
        Ok(Fragment { steps: Steps::cite(lemma), ..fragment })
    }

    fn cite(&self, node: &Node<W>, key: Key, path: Path<W>) -> Option<Fragment<W>> {
        let find = |key| self.job.lemmas.get(&key, |&found| found);
        let fragment = |lemma, symmetry, zone: Bits<W>| {
            // Without zones, the checker may have to match the lemma in a way that keeps none.
            let zone = zone | Bits::ALL.only_if(!node.allows(Shortcuts::ZONES));
            Fragment { steps: Steps::cite_image(lemma, symmetry), zone }
        };
        if let Some((lemma, zone)) = find(key) {
            return Some(fragment(lemma, SymmetryNumber::default(), zone));
        }
        self.job.symmetries.iter().filter(|_| path.is_near_root()).find_map(|(number, images)| {
            let (lemma, zone) = find(Key::of(node, |cells| cells.image(images)))?;
            let zone = node.free.iter().filter(|&cell| zone.contains(images[cell].into()));
            Some(fragment(lemma, *number, zone.collect()))
        })
    }

    fn derive(
        &mut self,
        node: &Node<W>,
        summaries: &[Summary<W>; 2],
        result: StaticResult<W>,
        path: Path<W>,
    ) -> Result<Fragment<W>> {
        let prover = self.job.prover;
        let (own, other) = (&summaries[prover], &summaries[!prover]);
        let mut fragment = match result {
            StaticResult::Settled(proof) if proof.winner != prover => {
                return Err(self.job.subproof.certificate.contradiction());
            }
            _ if node.is_beyond_winning() => {
                Fragment { steps: Steps::no_lines(), zone: Bits::EMPTY }
            }
            StaticResult::Settled(proof) if node.mover == prover => match node.move_of(proof) {
                cell if own.wins.contains(cell) => self.job.finish(cell),
                cell => self.play(node, cell, path)?,
            },
            StaticResult::Forced(cell) if node.mover == prover => self.play(node, cell, path)?,
            _ if node.mover != prover
                && node.has(Properties::LINE_WINS)
                && !own.wins.is_empty() =>
            {
                self.force(node, own.wins, other, path)?
            }
            StaticResult::Forced(cell) => self.pair_free_threat(node, cell, other, path)?,
            _ => self.derive_open(node, summaries, Path { choices: path.choices + 1, ..path })?,
        };
        fragment.zone |= other.wins;
        Ok(fragment)
    }

    fn derive_open(
        &mut self,
        node: &Node<W>,
        summaries: &[Summary<W>; 2],
        path: Path<W>,
    ) -> Result<Fragment<W>> {
        let prover = self.job.prover;
        if prover == Side::Defender {
            if self.worker.relaxes(node, summaries) {
                if self.worker.search_relaxed(node, path.span)?.winner == prover {
                    let mut relaxed = Box::<Node<W>>::default();
                    relaxed.set_to_blocking_game(node);
                    let path = Path { choices: path.choices - 1, ..path };
                    return self.simplify(&mut relaxed, &[Side::Attacker], path, true);
                }
            } else if let Some(fragment) = self.static_defence(node) {
                return Ok(fragment);
            }
        }
        if node.mover != prover {
            return self.expand(node, summaries, path);
        }
        let proof = self.worker.recall_or_prove(node, summaries, path.span)?;
        if proof.winner != prover {
            return Err(self.job.subproof.certificate.contradiction());
        }
        self.play(node, node.move_of(proof), path)
    }

    fn static_defence(&self, node: &Node<W>) -> Option<Fragment<W>> {
        if node.mover != Side::Attacker {
            return None;
        }
        if node.potential_is_too_low() {
            return Some(Fragment { steps: Steps::potential(), zone: node.attack().cells() });
        }
        if let Some((number, _)) = self.job.symmetries.iter().find(|it| node.can_mirror(&it.1)) {
            return Some(Fragment { steps: Steps::mirror(*number), zone: Bits::ALL });
        }
        self.job.paired(&node.pairing, node.attack())
    }

    /// The prover's move.
    fn play(&mut self, node: &Node<W>, cell: usize, path: Path<W>) -> Result<Fragment<W>> {
        let rest = self.after(node, cell, path)?;
        let steps = Steps::play(self.job.numbers[cell], &rest.steps);
        Ok(Fragment { steps, zone: rest.zone | Bits::single(cell) })
    }

    fn after(&mut self, node: &Node<W>, cell: usize, path: Path<W>) -> Result<Fragment<W>> {
        let mut child = self.worker.enter(node, cell);
        let path = path.with(node.mover, Bits::single(cell));
        let fragment = self.simplify(&mut child, &[node.mover], path, false);
        self.worker.leave(child);
        fragment
    }

    /// The prover threatens to win on `wins`, and takes the first of them unless the opponent does.
    fn force(
        &mut self,
        node: &Node<W>,
        wins: Bits<W>,
        other: &Summary<W>,
        path: Path<W>,
    ) -> Result<Fragment<W>> {
        let (cell, number) = (wins.lowest(), self.job.numbers[wins.lowest()]);
        let blocked = match wins.without_first().first() {
            Some(second) => self.job.finish(second),
            None => self.after(node, cell, path)?,
        };
        let mut branches = Branches::new();
        branches.pass(&Steps::finish(number));
        branches.reply(number, &blocked.steps);
        let zone = blocked.zone | Bits::single(cell) | other.threats;
        Ok(Fragment { steps: branches.finish(), zone })
    }

    /// A free threat and its answer make a pair, of which the attacker is simply given the threat's cell.
    fn pair_free_threat(
        &mut self,
        node: &Node<W>,
        threat: usize,
        attack: &Summary<W>,
        path: Path<W>,
    ) -> Result<Fragment<W>> {
        let child = self.worker.enter(node, threat);
        let answer = (child.attack().summary().wins & attack.threats).lowest();
        let mut next = self.worker.enter(&child, answer);
        let (threat, answer) = (Bits::single(threat), Bits::single(answer));
        let path = path.relaxed().with(Side::Attacker, threat).with(Side::Defender, answer);
        let rest = self.simplify(&mut next, &[Side::Attacker], path, false);
        [next, child].into_iter().for_each(|node| self.worker.leave(node));
        let (Fragment { steps, zone }, pair) = (rest?, threat | answer);
        Ok(Fragment { steps: Steps::pairs(&[self.job.pair(pair)], &steps), zone: zone | pair })
    }

    /// Answers the opponent's moves. The checker sees for itself which are dominated, idle or lose at once.
    fn expand(
        &mut self,
        node: &Node<W>,
        summaries: &[Summary<W>; 2],
        path: Path<W>,
    ) -> Result<Fragment<W>> {
        let mut moves = node.moves(summaries);
        let (open, mut branches) = (moves.left - node.dominated(moves.left), Branches::new());
        let open = node.without_paired_replies(open, summaries, |answer| {
            self.job.add_paired_reply(node, answer, &mut branches)
        });
        let CanonicalKey { mirrored, .. } = self.worker.canonical_key(node);
        let mut replies = Replies { job: self.job, node, moves: &mut moves, open, path, branches };
        // The mirror images wait, so that they find their lemmas.
        for batch in [Bits::ALL - mirrored, mirrored] {
            replies.moves.left = replies.open & batch;
            root_minimax::search_moves(self, &mut replies, |certifier, (cell, path)| {
                Ok((cell, certifier.after(node, cell, path)?))
            })?;
        }
        Ok(Fragment { steps: replies.branches.finish(), zone: Bits::ALL })
    }
}

/// The opponent's moves, as the root minimax deals them out.
struct Replies<'a, 'w, const W: usize> {
    job: &'a Job<'a, 'w, W>,
    node: &'a Node<W>,
    moves: &'a mut Moves<W>,
    /// The moves that are not dealt out yet, in this batch or the next.
    open: Bits<W>,
    path: Path<W>,
    branches: Branches,
}

impl<const W: usize> MoveList for Replies<'_, '_, W> {
    type Move = (usize, Path<W>);
    type Result = (usize, Fragment<W>);

    fn len(&self) -> usize {
        self.moves.left.len() as usize
    }

    fn pop(&mut self) -> Option<Self::Move> {
        let cell = self.moves.next()?;
        self.open -= Bits::single(cell);
        let span = self.path.span.take(Side::Attacker, self.moves.left.len());
        Some((cell, Path { span, ..self.path }))
    }

    fn collect(&mut self, (cell, Fragment { steps, zone }): Self::Result) -> Option<Self::Result> {
        if self.node.allows(Shortcuts::ZONES) && !self.open.is_subset(zone) {
            self.open &= zone;
            self.moves.left &= zone;
            self.branches.reply_with_zone(self.job.numbers[cell], &steps);
        } else {
            self.branches.reply(self.job.numbers[cell], &steps);
        }
        None
    }
}

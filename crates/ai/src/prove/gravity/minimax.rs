//! The search: does the mover score `beta` or more? This is fail-soft alpha-beta with a null window.

use super::bound::{Bound, Score};
use super::history::{Approach, Key};
use super::look_ahead::look_ahead;
use super::plan::Plan;
use super::scout;
use super::worker::{Outcome, Search, Worker};
use crate::board::gravity::{MOVER, Node, WAITER};
use crate::prove::{MoveList, Thread, checkpoint, root_minimax};
use crate::support::{Bits, Result};

const NODES_BETWEEN_POLLS: u64 = if cfg!(test) { 16 } else { 512 };

/// A first move that fails after so many nodes makes it likely that the others do, and shows by which lines.
const NODES_BEFORE_A_NEW_PLAN: u64 = 32;

/// The moves of a node that are still to be searched, and the upper bound from those that have failed.
struct Moves<'a, const W: usize, const L: usize> {
    plan: &'a mut Plan<W>,
    tried: usize,
    beta: Score,
    failure: Bound<L>,
}

impl<const W: usize, const L: usize> MoveList for Moves<'_, W, L> {
    /// A cell, and how many were tried before it.
    type Move = (usize, usize);
    type Result = (usize, Bound<L>);

    fn len(&self) -> usize {
        self.plan.moves.len()
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Self::Move> {
        self.tried += 1;
        Some((self.plan.moves.pop()?, self.tried - 1))
    }

    #[inline(always)]
    fn collect(&mut self, (cell, bound): Self::Result) -> Option<Self::Result> {
        self.failure = self.failure.or(bound);
        (bound.score >= self.beta).then_some((cell, bound))
    }
}

impl<const W: usize, const L: usize> Search<'_, W, L> {
    /// The outcome at the root, which has a safe move.
    pub(super) fn run(&self, beta: Score, thread: Thread) -> (Result<Outcome<L>>, Thread) {
        let mut worker = Worker::new(self, thread);
        let result = match self.recall(&[], self.root, beta) {
            Some(known) => Ok(known),
            None => worker.solve_within(self.root, beta, u64::MAX),
        };
        (result, worker.thread)
    }
}

impl<const W: usize, const L: usize> Worker<'_, W, L> {
    /// The outcome at the root or a later node that has a safe move, unless it takes this thread more than `nodes`.
    pub(super) fn solve_within(
        &mut self,
        node: &Node<W, L>,
        beta: Score,
        nodes: u64,
    ) -> Result<Outcome<L>> {
        let Search { board, table, .. } = self.search;
        // A search would find again the moves of an archived proof, but not its peel.
        if let Some(bound) = table.archive.get(board, node, beta, WAITER) {
            return Ok((None, bound));
        }
        self.last_node = self.thread.nodes.saturating_add(nodes);
        self.search_node(node, node.safe_moves(board), beta, Approach::default())
    }

    /// Searches a node that has safe `moves`, and stores the result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search_node(
        &mut self,
        node: &Node<W, L>,
        moves: Bits<W>,
        beta: Score,
        approach: Approach,
    ) -> Result<Outcome<L>> {
        let (Search { board, table, .. }, first_node) = (self.search, self.thread.nodes);
        let (moves, failure) = self.search.distinct_moves(node, moves);
        let plan = &mut Plan { approach, ..Plan::default() };
        let (cell, bound) = match self.plan_and_peel(node, moves, beta, plan)? {
            Some(outcome) => outcome,
            None => {
                self.search_moves(node, moves, Moves { plan, tried: 0, beta, failure }, first_node)?
            }
        };
        let nodes = self.thread.nodes - first_node;
        table.put(board, node, beta, bound, nodes);
        self.history.note_proof(node.empty_count, bound.winner(beta), bound.zone, nodes);
        if self.is_scout {
            return Ok((cell, bound));
        }
        debug_assert!(!bound.is_guess);
        self.history.note_size(node.empty_count, nodes);
        if let Some(path) = self.path(node) {
            self.search.record(path, beta, bound, nodes);
        }
        Ok((cell, bound))
    }

    /// Ranks `moves` in `plan`, unless one succeeds at once or a peel shows that all fail.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plan_and_peel(
        &mut self,
        node: &Node<W, L>,
        moves: Bits<W>,
        beta: Score,
        plan: &mut Plan<W>,
    ) -> Result<Option<Outcome<L>>> {
        if let Some((cell, bound)) = look_ahead(self, node, moves, beta, plan) {
            return Ok(Some((Some(cell), bound)));
        }
        let sends_scouts = self.sends_scouts(node);
        while let Some(cells) = plan.next_peel(self.search.board.upper_cells()) {
            if sends_scouts && !self.scout_peel(node, cells, beta, plan)? {
                continue;
            }
            if let Some(bound) = search_peeled(self, node, cells, beta, plan.approach)? {
                return Ok(Some((None, bound)));
            }
        }
        if sends_scouts {
            self.scout_moves(node, beta, plan)?;
        }
        Ok(None)
    }

    /// Searches the `list` that ranks the `moves` of a node, which was entered at `first_node`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search_moves(
        &mut self,
        node: &Node<W, L>,
        mut moves: Bits<W>,
        mut list: Moves<W, L>,
        first_node: u64,
    ) -> Result<Outcome<L>> {
        let (board, beta, approach) = (self.search.board, list.beta, list.plan.approach);
        if self.is_scout && list.len() > scout::WIDTH {
            list.plan.moves.keep(scout::WIDTH);
            (moves, list.failure.is_guess) = (list.plan.moves.cells().collect(), true);
        }
        let (first, before) = (list.pop().expect("there is a safe move"), self.thread.nodes);
        let mut cutoff = list.collect(self.search_choice(node, first, beta, approach)?);
        if cutoff.is_none() {
            let nodes = self.thread.nodes - before;
            if nodes >= NODES_BEFORE_A_NEW_PLAN && list.len() > 1 && board.may_peel(beta) {
                let left = std::mem::take(&mut list.plan.moves).cells().collect();
                list.plan.failure_nodes = nodes;
                if let Some(outcome) = self.plan_and_peel(node, left, beta, list.plan)? {
                    return Ok(outcome);
                }
            }
            // One failure often only means a wrong guess, so other threads join in only after the next.
            cutoff = root_minimax::search_moves(
                self,
                &mut list,
                #[inline(always)]
                |worker, next| worker.search_choice(node, next, beta, approach),
            )?;
        }
        let Some((cell, bound)) = cutoff else {
            return Ok((None, list.failure.or(board.unsafe_moves(node))));
        };
        let nodes = self.thread.nodes - first_node;
        for tried in (moves - list.plan.moves.cells().collect()).iter() {
            self.history.note(Key::of_move(node, tried), tried == cell, nodes);
        }
        Ok((Some(cell), bound))
    }

    /// The bound of `node` for one of its moves, before which so many were `tried`.
    #[inline(always)]
    fn search_choice(
        &mut self,
        node: &Node<W, L>,
        (cell, tried): (usize, usize),
        beta: Score,
        approach: Approach,
    ) -> Result<(usize, Bound<L>)> {
        let bound = self.search_move(node, cell, beta, MOVER, approach.after(cell, tried))?;
        Ok((cell, bound.before(self.search.board, cell, beta)))
    }

    /// The bound of the node after the move on `cell`, for the side that moves there.
    #[inline(always)]
    fn search_move(
        &mut self,
        node: &Node<W, L>,
        cell: usize,
        beta: Score,
        hopeful: usize,
        approach: Approach,
    ) -> Result<Bound<L>> {
        let ply = (self.search.root.empty_count - node.empty_count) as usize;
        self.path[ply.min(checkpoint::PLIES)] = cell;
        search(self, &node.after(self.search.board, cell), 1 - beta, hopeful, approach)
    }

    /// Whether peeling off the columns of `cells` seems to succeed.
    fn scout_peel(
        &mut self,
        node: &Node<W, L>,
        cells: Bits<W>,
        beta: Score,
        plan: &Plan<W>,
    ) -> Result<bool> {
        Ok(self.as_scout(|it| search_peeled(it, node, cells, beta, plan.approach))?.is_some())
    }

    /// Puts in front the first of the best moves that seems to succeed.
    fn scout_moves(&mut self, node: &Node<W, L>, beta: Score, plan: &mut Plan<W>) -> Result<()> {
        let mut moves = plan.moves.clone();
        for (cell, tried) in std::iter::from_fn(|| moves.pop()).zip(0..scout::WIDTH) {
            let scout = |it: &mut Self| it.search_choice(node, (cell, tried), beta, plan.approach);
            if self.as_scout(scout)?.1.score >= beta {
                plan.moves.promote(cell);
                break;
            }
        }
        Ok(())
    }
}

/// The bound of `node`. [`look_ahead`] has found nothing in favour of one side, and `hopeful` is the other.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))
)]
fn search<const W: usize, const L: usize>(
    worker: &mut Worker<W, L>,
    node: &Node<W, L>,
    beta: Score,
    hopeful: usize,
    approach: Approach,
) -> Result<Bound<L>> {
    worker.thread.count_node();
    if worker.thread.unreported >= NODES_BETWEEN_POLLS / W as u64 {
        worker.poll()?;
    }
    let Search { board, table, .. } = worker.search;
    let moves = node.safe_moves(board);
    if let Some(bound) = board.end_of_game(node, moves, beta) {
        return Ok(bound);
    }
    if let Some((_, bound)) = worker.path(node).and_then(|it| worker.search.recall(it, node, beta))
    {
        return Ok(bound);
    }
    if !moves.has_two() {
        let bound = worker.search_move(
            node,
            moves.lowest(),
            beta,
            1 - hopeful,
            approach.after(moves.lowest(), 0),
        )?;
        return Ok(board.before_forced_move(node, moves.lowest(), beta, bound));
    }
    let strategy = if hopeful == WAITER { board.strategy(node, beta) } else { None };
    let index = table.index(node, hopeful);
    match strategy.or_else(|| table.get(board, node, beta, hopeful, index, worker.is_scout)) {
        Some(bound) => Ok(bound),
        None => Ok(worker.search_node(node, moves, beta, approach)?.1),
    }
}

/// A bound below `beta`, if peeling off the columns of some playable `cells` gives one.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))
)]
fn search_peeled<const W: usize, const L: usize>(
    worker: &mut Worker<W, L>,
    node: &Node<W, L>,
    cells: Bits<W>,
    beta: Score,
    approach: Approach,
) -> Result<Option<Bound<L>>> {
    let (Search { board, table, .. }, first_node) = (worker.search, worker.thread.nodes);
    let Some(peeled) = board.peel_inline(node, cells, beta) else { return Ok(None) };
    let index = table.index(&peeled.node, MOVER);
    let bound = match table.get(board, &peeled.node, beta, MOVER, index, worker.is_scout) {
        Some(bound) => {
            worker.thread.count_node();
            Ok(bound)
        }
        None => {
            let was_peeled = std::mem::replace(&mut worker.is_peeled, true);
            let bound = search(worker, &peeled.node, beta, WAITER, approach.peeled());
            worker.is_peeled = was_peeled;
            bound
        }
    };
    let (bound, nodes) = (bound?, worker.thread.nodes - first_node);
    // A win of the waiting side leaves at least as many cells empty in the whole game, so the score holds there.
    let bound =
        (bound.score < beta).then(|| Bound { zone: peeled.zone(board, bound.zone), ..bound });
    for key in cells.iter().flat_map(|cell| Key::of_peel(board, node, cell)) {
        worker.history.note(key, bound.is_some(), nodes);
    }
    Ok(bound)
}

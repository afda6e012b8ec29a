//! The search: does the mover score `beta` or more? This is fail-soft alpha-beta with a null window.

use arrayvec::ArrayVec;
use mnk_rules::Rules;
use multiversion::multiversion;

use super::bound::{Bound, Score, Zone, win_leaving};
use super::ordering::{Ordering, Sequel};
use super::shortcuts::{Board, Shortcuts};
use super::table::Table;
use crate::board::gravity::{MOVER, Node, WAITER};
use crate::journal::Fact;
use crate::prove::{Checkpoint, MoveList, Thread, checkpoint, root_minimax};
use crate::support::{Bits, Result};

const NODES_BETWEEN_POLLS: u64 = 512;

/// What the threads of one search have in common.
pub(super) struct Search<'a, const W: usize, const L: usize> {
    pub(super) board: &'a Board<W, L>,
    pub(super) table: &'a Table<W, L>,
    pub(super) root: &'a Node<W, L>,
    /// If the root is its own mirror image, so is each node that fills no more than these cells. Otherwise none.
    pub(super) symmetric_cells: Bits<W>,
    pub(super) checkpoint: Option<Checkpoint<'a>>,
}

/// One thread's part of a search.
pub(super) struct Worker<'a, const W: usize, const L: usize> {
    search: &'a Search<'a, W, L>,
    thread: Thread,
    /// The first moves from the root, for the checkpoint. All later ones share the last place.
    path: [usize; checkpoint::PLIES + 1],
}

impl<const W: usize, const L: usize> root_minimax::Worker for Worker<'_, W, L> {
    const NODES_BEFORE_SPLIT: u64 = if cfg!(test) { 4 } else { 2_000 };

    fn thread(&mut self) -> &mut Thread {
        &mut self.thread
    }

    fn fork(&mut self, thread: Thread) -> Self {
        Self { thread, ..*self }
    }
}

/// The moves of a node that are still to be searched, and the upper bound from those that have failed.
struct Moves<const L: usize> {
    /// Each move's merit, above its cell in the low ten bits.
    left: ArrayVec<i32, { Rules::MAX }>,
    beta: Score,
    failure: Bound<L>,
}

impl<const L: usize> MoveList for Moves<L> {
    type Move = usize;
    type Result = (usize, Bound<L>);

    fn len(&self) -> usize {
        self.left.len()
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let mut best = self.left.pop()?;
        for other in &mut self.left {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Some(best as usize % 1024)
    }

    #[inline(always)]
    fn collect(&mut self, (cell, bound): Self::Result) -> Option<Self::Result> {
        self.failure = self.failure.or(bound);
        (bound.score >= self.beta).then_some((cell, bound))
    }
}

impl<const W: usize, const L: usize> Search<'_, W, L> {
    /// A bound on the root's score, and a move that reaches it if it is `beta` or more. The root has a safe move.
    pub(super) fn run(
        &self,
        beta: Score,
        thread: Thread,
    ) -> (Result<(Option<usize>, Score)>, Thread) {
        let mut worker = Worker { search: self, thread, path: Default::default() };
        let result = match worker.recall(self.root, beta) {
            Some(known) => Ok(known),
            None => worker.search_moves(self.root, self.root.safe_moves(self.board), beta),
        };
        (result.map(|(cell, bound)| (cell, bound.score)), worker.thread)
    }
}

impl<const W: usize, const L: usize> Worker<'_, W, L> {
    /// Searches the safe `moves` of a node that has some, and stores the result. A lower bound comes with its move.
    #[inline(always)]
    fn search_moves(
        &mut self,
        node: &Node<W, L>,
        mut moves: Bits<W>,
        beta: Score,
    ) -> Result<(Option<usize>, Bound<L>)> {
        let (Search { board, table, .. }, first_node) = (self.search, self.thread.nodes);
        let failure = Bound { score: Score::MIN, zone: Zone::default() };
        let mut list = Moves { left: ArrayVec::new(), beta, failure };
        if board.may(Shortcuts::SYMMETRY) && node.filled().is_subset(self.search.symmetric_cells) {
            moves =
                moves.iter().filter(|&cell| 2 * board.column_of(cell) < board.width()).collect();
            list.failure.zone = board.whole_zone(node, WAITER);
        }
        let cutoff = match look_ahead(self.search, node, moves, beta, &mut list.left) {
            Some(cutoff) => Some(cutoff),
            None => root_minimax::search_moves(
                self,
                &mut list,
                #[inline(always)]
                |worker, cell| {
                    let bound = worker.search_move(node, cell, beta, MOVER)?;
                    Ok((cell, bound.before(board, cell, beta)))
                },
            )?,
        };
        let (cell, bound) = match cutoff {
            Some((cell, bound)) => (Some(cell), bound),
            None => (None, list.failure.or(board.unsafe_moves(node))),
        };
        let nodes = self.thread.nodes - first_node;
        table.put(board, node, beta, bound, nodes);
        if let (Some(checkpoint), Some(path)) = (&self.search.checkpoint, self.path(node)) {
            let attacker_wins = (bound.score >= beta) == (beta > 0);
            checkpoint.record(path, Fact::of(attacker_wins), nodes);
        }
        Ok((cell, bound))
    }

    /// The bound of the node after the move on `cell`, for the side that moves there.
    #[inline(always)]
    fn search_move(
        &mut self,
        node: &Node<W, L>,
        cell: usize,
        beta: Score,
        hopeful: usize,
    ) -> Result<Bound<L>> {
        let ply = (self.search.root.empty_count - node.empty_count) as usize;
        self.path[ply.min(checkpoint::PLIES)] = cell;
        search(self, &node.after(self.search.board, cell), 1 - beta, hopeful)
    }

    fn path(&self, node: &Node<W, L>) -> Option<&[usize]> {
        self.path[..checkpoint::PLIES]
            .get(..(self.search.root.empty_count - node.empty_count) as usize)
    }

    /// What the journal knows. A search with a checkpoint asks whether its attacker wins, so `beta` is 1 or 0.
    #[inline(always)]
    fn recall(&self, node: &Node<W, L>, beta: Score) -> Option<(Option<usize>, Bound<L>)> {
        let (checkpoint, board) = (self.search.checkpoint.as_ref()?, self.search.board);
        let (wins, moves) = (|fact| Some(fact == Fact::Wins), || node.safe_moves(board).iter());
        let (attacker_wins, cell) = checkpoint.recall(self.path(node)?, wins, moves)?;
        let (winner, score) =
            if attacker_wins == (beta > 0) { (MOVER, beta) } else { (WAITER, beta - 1) };
        Some((cell, Bound { score, zone: board.whole_zone(node, winner) }))
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        let table = self.search.table;
        self.thread.budget.report_proof(|| (None, table.usage()));
        self.thread.poll()
    }
}

/// The bound of `node`. [`look_ahead`] has found nothing in favour of one side, and `hopeful` is the other.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn search<const W: usize, const L: usize>(
    worker: &mut Worker<W, L>,
    node: &Node<W, L>,
    beta: Score,
    hopeful: usize,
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
    if let Some((_, bound)) = worker.recall(node, beta) {
        return Ok(bound);
    }
    if !moves.has_two() {
        let bound = worker.search_move(node, moves.lowest(), beta, 1 - hopeful)?;
        return Ok(board.before_forced_move(node, moves.lowest(), beta, bound));
    }
    let strategy = if hopeful == WAITER { board.strategy(node, beta) } else { None };
    let index = table.index(node, hopeful);
    match strategy.or_else(|| table.get(board, node, beta, hopeful, index)) {
        Some(bound) => Ok(bound),
        None => Ok(worker.search_moves(node, moves, beta)?.1),
    }
}

/// A move, and the node that it leads to once the forced moves after it are played.
struct Child<const W: usize, const L: usize> {
    cell: usize,
    threats: Bits<W>,
    quiet: Node<W, L>,
    /// The side that made the move, as an index of the quiet node's pairs.
    owner: usize,
    replies: u32,
    /// The table's buckets for the owner and for the other side.
    buckets: [usize; 2],
}

/// Looks for a move that succeeds without a search. If there is none, ranks the moves.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn look_ahead<const W: usize, const L: usize>(
    search: &Search<W, L>,
    node: &Node<W, L>,
    moves: Bits<W>,
    beta: Score,
    ranked: &mut ArrayVec<i32, { Rules::MAX }>,
) -> Option<(usize, Bound<L>)> {
    let Search { board, table, .. } = *search;
    let mut children = ArrayVec::<Child<W, L>, { Rules::MAX }>::new();
    let cutoff = |cell, bound| Some((cell, board.before_forced_line(node, cell, beta, bound)));
    'moves: for cell in moves.iter() {
        let (mut quiet, mut owner, mut wanted) = (node.after(board, cell), WAITER, 1 - beta);
        let threats = quiet.threats[WAITER];
        let replies = loop {
            let replies = quiet.safe_moves(board);
            if let Some(bound) = board.end_of_game(&quiet, replies, wanted) {
                if bound.winner(wanted) == owner {
                    return cutoff(cell, (quiet.empty_count, bound));
                }
                ranked.push(i32::MIN + cell as i32);
                continue 'moves;
            }
            if replies.has_two() {
                break replies.len();
            }
            (quiet, owner, wanted) = (quiet.after(board, replies.lowest()), 1 - owner, 1 - wanted);
        };
        table.prefetch_index(&quiet);
        if owner == WAITER
            && let Some(bound) = board.strategy(&quiet, wanted)
        {
            return cutoff(cell, (quiet.empty_count, bound));
        }
        children.push(Child { cell, threats, quiet, owner, replies, buckets: [0; 2] });
    }
    for child in &mut children {
        child.buckets = [child.owner, 1 - child.owner].map(|side| table.index(&child.quiet, side));
        table.prefetch(child.buckets[0]);
    }
    for child in &children {
        let wanted = if child.owner == MOVER { beta } else { 1 - beta };
        if let Some(bound) = table.get(board, &child.quiet, wanted, child.owner, child.buckets[0]) {
            return cutoff(child.cell, (child.quiet.empty_count, bound));
        }
        table.prefetch(child.buckets[1]);
    }
    let ordering = Ordering::new(board, node, beta);
    for &Child { cell, threats, ref quiet, replies, buckets, .. } in &children {
        let forced = node.empty_count - 1 - quiet.empty_count;
        let sequel = Sequel { forced, replies, has_proofs: buckets.map(|index| index != 0) };
        ranked.push(ordering.merit(cell, threats, sequel) * 1024 + cell as i32);
    }
    None
}

impl<const W: usize, const L: usize> Board<W, L> {
    /// The bound of a node whose game ends with the next moves, or too late for the mover to score `beta`.
    #[inline(always)]
    pub(super) fn end_of_game(
        &self,
        node: &Node<W, L>,
        safe_moves: Bits<W>,
        beta: Score,
    ) -> Option<Bound<L>> {
        // With forced moves, no move that is searched leaves the other side a win.
        if !self.may(Shortcuts::FORCED_MOVES) && !node.winning_moves(self).is_empty() {
            Some(Bound { score: win_leaving(node.empty_count - 1), zone: Zone::default() })
        } else if safe_moves.is_empty() {
            Some(self.unsafe_moves(node))
        } else if node.best_score(self) < beta {
            Some(Bound { score: node.best_score(self), zone: self.zone_of_no_win(node) })
        } else {
            None
        }
    }

    /// The bound from the moves that are not safe.
    #[inline(always)]
    fn unsafe_moves(&self, node: &Node<W, L>) -> Bound<L> {
        Bound { score: node.worst_score(self), zone: self.zone_of_unsafe_moves(node) }
    }

    /// A bound below `beta` from a whole strategy of the waiting side, where the mover has a choice of safe moves.
    #[inline(always)]
    fn strategy(&self, node: &Node<W, L>, beta: Score) -> Option<Bound<L>> {
        if self.may(Shortcuts::FOLLOW_UP)
            && let Some(bound) = self.follow_up_bound(node, beta)
        {
            return Some(bound);
        }
        if self.may(Shortcuts::VERTICAL_PAIRS) {
            self.vertical_pairs_bound(node, beta)
        } else {
            None
        }
    }

    /// The bound of a node whose only safe move, on `cell`, leads to `next`.
    #[inline(always)]
    fn before_forced_move(
        &self,
        node: &Node<W, L>,
        cell: usize,
        beta: Score,
        next: Bound<L>,
    ) -> Bound<L> {
        let bound = next.before(self, cell, beta);
        if bound.score >= beta { bound } else { bound.or(self.unsafe_moves(node)) }
    }

    /// The bound for the move on `cell`, if forced moves then lead to a node with this many empty cells and this bound.
    fn before_forced_line(
        &self,
        node: &Node<W, L>,
        cell: usize,
        beta: Score,
        end @ (empty_count, bound): (i32, Bound<L>),
    ) -> Bound<L> {
        if node.empty_count - 1 == empty_count {
            return bound.before(self, cell, beta);
        }
        let next = node.after(self, cell);
        let reply = self.before_forced_line(&next, next.safe_moves(self).lowest(), 1 - beta, end);
        let reply = if reply.score > -beta { reply } else { reply.or(self.unsafe_moves(&next)) };
        reply.before(self, cell, beta)
    }
}

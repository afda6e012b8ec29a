//! What the threads of a search share, and what each owns.

use super::board::Board;
use super::bound::{Bound, Score, Zone};
use super::history::History;
use super::shortcuts::Shortcuts;
use super::table::Table;
use super::weights::Weights;
use crate::board::gravity::{MOVER, Node, WAITER};
use crate::journal::Fact;
use crate::prove::{Checkpoint, Thread, checkpoint, root_minimax};
use crate::support::{Bits, Interrupted, Result};

/// What the threads of one search have in common.
pub(super) struct Search<'a, const W: usize, const L: usize> {
    pub(super) board: &'a Board<W, L>,
    pub(super) table: &'a Table<W, L>,
    pub(super) weights: &'a Weights,
    pub(super) root: &'a Node<W, L>,
    /// If the root is its own mirror image, so is each node that fills no more than these cells. Otherwise none.
    pub(super) symmetric_cells: Bits<W>,
    pub(super) checkpoint: Option<Checkpoint<'a>>,
}

/// One thread's part of a search.
pub(super) struct Worker<'a, const W: usize, const L: usize> {
    pub(super) search: &'a Search<'a, W, L>,
    pub(super) thread: Thread,
    /// The thread gives up at this count of its own nodes.
    pub(super) last_node: u64,
    /// The first moves from the root, for the checkpoint. All later ones share the last place.
    pub(super) path: [usize; checkpoint::PLIES + 1],
    /// Whether columns are peeled off, so that no moves lead to the node in hand.
    pub(super) is_peeled: bool,
    /// Whether this is a [narrow search](super::scout) for now.
    pub(super) is_scout: bool,
    pub(super) history: History<L>,
}

impl<const W: usize, const L: usize> root_minimax::Worker for Worker<'_, W, L> {
    const NODES_BEFORE_SPLIT: u64 = if cfg!(test) { 4 } else { 300 };

    fn thread(&mut self) -> &mut Thread {
        &mut self.thread
    }

    fn fork(&mut self, thread: Thread) -> Self {
        Self { thread, history: self.history.clone(), ..*self }
    }
}

/// A node's bound, and the move that reaches it if it is a lower one.
pub(super) type Outcome<const L: usize> = (Option<usize>, Bound<L>);

impl<const W: usize, const L: usize> Search<'_, W, L> {
    #[inline(always)]
    pub(super) fn is_symmetric(&self, node: &Node<W, L>) -> bool {
        self.board.may(Shortcuts::SYMMETRY) && node.filled().is_subset(self.symmetric_cells)
    }

    /// Those of `moves` that are not the mirror images of others, and the bound that leaving those out gives.
    #[inline(always)]
    pub(super) fn distinct_moves(&self, node: &Node<W, L>, moves: Bits<W>) -> (Bits<W>, Bound<L>) {
        let board = self.board;
        if !self.is_symmetric(node) {
            return (moves, Bound::proved(Score::MIN, Zone::default()));
        }
        let moves = moves.iter().filter(|&cell| 2 * board.column_of(cell) < board.width());
        (moves.collect(), Bound::proved(Score::MIN, board.whole_zone(node, WAITER)))
    }

    /// What the journal knows of the `node` after `path`. With a checkpoint the question is who wins, so `beta` is 1 or 0.
    #[inline(always)]
    pub(super) fn recall(
        &self,
        path: &[usize],
        node: &Node<W, L>,
        beta: Score,
    ) -> Option<Outcome<L>> {
        let (checkpoint, board) = (self.checkpoint.as_ref()?, self.board);
        let (wins, moves) = (|fact| Some(fact == Fact::Wins), || node.safe_moves(board).iter());
        let (attacker_wins, cell) = checkpoint.recall(path, wins, moves)?;
        let (winner, score) =
            if attacker_wins == (beta > 0) { (MOVER, beta) } else { (WAITER, beta - 1) };
        Some((cell, Bound::proved(score, board.whole_zone(node, winner))))
    }

    /// Tells the journal of a `bound` that took `nodes`.
    #[inline(always)]
    pub(super) fn record(&self, path: &[usize], beta: Score, bound: Bound<L>, nodes: u64) {
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint.record(path, Fact::of((bound.score >= beta) == (beta > 0)), nodes);
        }
    }
}

impl<'a, const W: usize, const L: usize> Worker<'a, W, L> {
    pub(super) fn new(search: &'a Search<'a, W, L>, thread: Thread) -> Self {
        let (path, history) = (Default::default(), History::new());
        Self { search, thread, last_node: 0, path, is_peeled: false, is_scout: false, history }
    }

    /// The moves that lead to `node`, if there is a journal that could name it.
    #[inline(always)]
    pub(super) fn path(&self, node: &Node<W, L>) -> Option<&[usize]> {
        self.search.checkpoint.as_ref()?;
        let plies = (self.search.root.empty_count - node.empty_count) as usize;
        self.path[..checkpoint::PLIES].get(..plies).filter(|_| !self.is_peeled)
    }

    #[cold]
    pub(super) fn poll(&mut self) -> Result<()> {
        let table = self.search.table;
        self.thread.budget.report_proof(|| (None, table.usage()));
        self.thread.poll()?;
        if self.thread.nodes < self.last_node { Ok(()) } else { Err(Interrupted) }
    }
}

//! ABDADA: each thread marks the move that it searches as busy, and the others leave that one for last.
//!
//! By then its result is usually in the table. A mark only changes the order of moves, so a lost one does no harm.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::node::Node;
use super::pruning::{Depth, NodeType, Pick};
use crate::board::patterns::Board;

/// A shallower search is over before a mark on it would pay.
const LEAST_DEPTH: Depth = 2.0;
const SLOTS: usize = 1 << 10;
const FREE: u64 = 0;

/// What the threads that search one root share besides the table.
pub(crate) struct Team {
    pub(super) busy: BusyTable,
    is_done: AtomicBool,
}

impl Team {
    pub(crate) const fn new(threads: usize) -> Self {
        Self { busy: BusyTable::new(threads), is_done: AtomicBool::new(false) }
    }

    /// Stops the helpers, once the leader has its result.
    pub(crate) fn finish(&self) {
        self.is_done.store(true, Relaxed);
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_done.load(Relaxed)
    }
}

/// The positions that some thread is searching now. One thread alone needs no slots.
pub(super) struct BusyTable(Option<[AtomicU64; SLOTS]>);

impl BusyTable {
    const fn new(threads: usize) -> Self {
        Self(if threads > 1 { Some([const { AtomicU64::new(FREE) }; SLOTS]) } else { None })
    }

    /// Tells the other threads that this one is searching a move of `node`.
    pub(super) fn mark(&self, board: &Board, node: Node, pick: Pick) -> Option<BusyGuard<'_>> {
        let (slot, tag) = self.find(board, node, pick)?;
        slot.compare_exchange(FREE, tag, Relaxed, Relaxed).ok().map(|_| BusyGuard(slot))
    }

    /// Whether another thread has the move. Unless all moves are expected to fail, the first one cannot wait, since its
    /// score decides what is asked of the others.
    pub(super) fn defers(&self, board: &Board, node: Node, pick: Pick) -> bool {
        (pick.number > 0 || node.kind == NodeType::All)
            && self.find(board, node, pick).is_some_and(|(slot, tag)| slot.load(Relaxed) == tag)
    }

    fn find(&self, board: &Board, node: Node, pick: Pick) -> Option<(&AtomicU64, u64)> {
        let slots = self.0.as_ref().filter(|_| node.depth >= LEAST_DEPTH)?;
        let key = board.key_after(pick.square);
        Some((&slots[key as usize % SLOTS], (key >> 64) as u64 | 1))
    }
}

/// Keeps a move marked until it is dropped.
pub(super) struct BusyGuard<'a>(&'a AtomicU64);

impl Drop for BusyGuard<'_> {
    fn drop(&mut self) {
        self.0.store(FREE, Relaxed);
    }
}

/// The moves of a node that one thread has left for last.
#[derive(Default)]
pub(super) struct Deferred {
    moves: VecDeque<Pick>,
    has_seen_all: bool,
}

impl Deferred {
    /// The next move from `fresh`, which also says whether to defer it, and after those the deferred ones.
    pub(super) fn next(&mut self, mut fresh: impl FnMut() -> Option<(Pick, bool)>) -> Option<Pick> {
        while !self.has_seen_all {
            match fresh() {
                Some((pick, true)) => self.moves.push_back(pick),
                Some((pick, false)) => return Some(pick),
                None => self.has_seen_all = true,
            }
        }
        self.moves.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use mnk_rules::{Cell, Position};

    use super::*;

    /// The order in which a thread takes moves 0 to 2 while `marked` is being searched, and once it no longer is.
    fn orders(marked: usize, kind: NodeType) -> [Vec<u32>; 2] {
        let position: Position = "gomoku h8".parse().unwrap();
        let (board, busy) = (Board::new(&position), BusyTable::new(2));
        let pick =
            |(cell, number): (Cell, u32)| Pick { square: cell.into(), number, logit_gap: 0.0 };
        let picks: Vec<Pick> = position.legal_moves().zip(0..3).map(pick).collect();
        let node = Node { kind, ..Node::root(0, 1, 8.0) };
        let order = || {
            let mut fresh = picks.iter().map(|&pick| (pick, busy.defers(&board, node, pick)));
            let mut deferred = Deferred::default();
            std::iter::from_fn(|| deferred.next(|| fresh.next())).map(|it| it.number).collect()
        };
        let guard = busy.mark(&board, node, picks[marked]);
        let during = order();
        drop(guard);
        [during, order()]
    }

    #[test]
    fn a_busy_move_comes_last_and_is_not_dropped() {
        assert_eq!(orders(1, NodeType::Pv), [[0, 2, 1], [0, 1, 2]]);
    }

    #[test]
    fn the_first_move_waits_only_where_all_should_fail() {
        assert_eq!(orders(0, NodeType::Cut)[0], [0, 1, 2]);
        assert_eq!(orders(0, NodeType::All)[0], [1, 2, 0]);
    }
}

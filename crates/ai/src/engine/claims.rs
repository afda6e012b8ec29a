//! How threads divide a node's moves: each claims the move that it searches, and the others leave that one for last.
//!
//! By then its result is usually in the table. A claim only changes the order of moves, so a lost one does no harm.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::node::Node;
use super::picker::Pick;
use super::pruning::{Depth, Expect};
use super::search::Searcher;
use super::square::Square;

/// A shallower search is over before a claim on it would pay.
const LEAST_DEPTH: Depth = 2.0;
const SLOTS: usize = 1 << 10;
const FREE: u64 = 0;

/// The positions that some thread is searching now.
pub(super) struct Claims([AtomicU64; SLOTS]);

impl Claims {
    pub(super) fn new() -> Self {
        Self([const { AtomicU64::new(FREE) }; SLOTS])
    }

    fn find(&self, key: u128) -> (&AtomicU64, u64) {
        (&self.0[key as usize % SLOTS], (key >> 64) as u64 | 1)
    }
}

/// Lasts until it is dropped.
pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(FREE, Relaxed);
    }
}

impl<'a> Searcher<'a> {
    /// Tells the other threads that this one is searching a move of a node with `depth` left.
    pub(super) fn claim(&self, square: Square, depth: Depth) -> Option<Claim<'a>> {
        let (slot, tag) = self.claim_slot(square, depth)?;
        slot.compare_exchange(FREE, tag, Relaxed, Relaxed).ok().map(|_| Claim(slot))
    }

    fn is_claimed(&self, square: Square, depth: Depth) -> bool {
        self.claim_slot(square, depth).is_some_and(|(slot, tag)| slot.load(Relaxed) == tag)
    }

    fn claim_slot(&self, square: Square, depth: Depth) -> Option<(&'a AtomicU64, u64)> {
        (self.threads > 1 && depth >= LEAST_DEPTH)
            .then(|| self.claims.find(self.worker.board.key_after(square)))
    }
}

/// The order in which one thread searches a node's moves.
#[derive(Default)]
pub(super) struct Agenda {
    postponed: VecDeque<Pick>,
    has_seen_all: bool,
}

impl Agenda {
    /// The next move from `fresh` that no thread has claimed, and after those the claimed ones.
    pub(super) fn next(
        &mut self,
        searcher: &mut Searcher,
        node: Node,
        mut fresh: impl FnMut(&mut Searcher) -> Option<Pick>,
    ) -> Option<Pick> {
        // Unless all moves are expected to fail, the first one's score decides what is asked of the others.
        let can_wait = |pick: Pick| pick.number > 0 || node.expect == Expect::Failure;
        while !self.has_seen_all {
            match fresh(searcher) {
                Some(pick) if can_wait(pick) && searcher.is_claimed(pick.square, node.depth) => {
                    self.postponed.push_back(pick);
                }
                Some(pick) => return Some(pick),
                None => self.has_seen_all = true,
            }
        }
        self.postponed.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use mnk_rules::Position;

    use super::*;
    use crate::Limits;
    use crate::budget::Budget;
    use crate::engine::PatternEngine;

    /// The order in which a thread takes moves 0 to 2 while `claimed` is being searched, and once it no longer is.
    fn orders(claimed: usize, expect: Expect) -> [Vec<u32>; 2] {
        let position: Position = "gomoku h8".parse().unwrap();
        let squares: Vec<Square> = position.legal_moves().take(3).map(Square::from).collect();
        let node = Node { expect, ..Node::root(0, 1, 8.0) };
        let order = |searcher: &mut Searcher| {
            let pick = |(&square, number)| Pick { square, number, doubt: 0.0 };
            let (mut picks, mut agenda) = (squares.iter().zip(0..).map(pick), Agenda::default());
            std::iter::from_fn(|| agenda.next(searcher, node, |_| picks.next()))
                .map(|pick| pick.number)
                .collect()
        };
        let lead = |searcher: &mut Searcher| {
            let claim = searcher.claim(squares[claimed], node.depth);
            let during = order(searcher);
            drop(claim);
            [during, order(searcher)]
        };
        let budget = Budget::new(&Limits::none());
        let mut engine =
            PatternEngine { threads: 2, ..PatternEngine::new(position.rules(), 1 << 20) };
        engine.prepare(&position, &budget, 8);
        engine.run(&budget, lead, |_| {})
    }

    #[test]
    fn a_claimed_move_comes_last_and_is_not_dropped() {
        assert_eq!(orders(1, Expect::Exact), [[0, 2, 1], [0, 1, 2]]);
    }

    #[test]
    fn the_first_move_waits_only_where_all_should_fail() {
        assert_eq!(orders(0, Expect::Cutoff)[0], [0, 1, 2]);
        assert_eq!(orders(0, Expect::Failure)[0], [1, 2, 0]);
    }
}

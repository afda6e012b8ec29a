//! Scouts: narrow searches that guess which move or peel of a large node will succeed.
//!
//! Most of a proof's nodes go to first choices that fail, and a failure costs as much as a success. A scout plays the
//! game out with only the best two moves of each side, which takes a small share of that. A bound for which it left
//! moves out is marked as a [guess](super::bound::Bound::is_guess), and so is any that follows from one. Only scouts
//! believe those.

use super::shortcuts::Shortcuts;
use super::worker::Worker;
use crate::board::gravity::Node;

/// The moves that a scout tries at each node.
pub(super) const WIDTH: usize = 2;

impl<const W: usize, const L: usize> Worker<'_, W, L> {
    #[inline(always)]
    pub(super) fn sends_scouts(&self, node: &Node<W, L>) -> bool {
        !self.is_scout && self.search.board.may(Shortcuts::SCOUTS) && self.is_large(node)
    }

    /// Whether the latest searches with as many empty cells were worth some care.
    #[inline(always)]
    pub(super) fn is_large(&self, node: &Node<W, L>) -> bool {
        self.history.doublings(node.empty_count) >= self.search.weights.doublings_worth_a_scout
    }

    pub(super) fn as_scout<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.is_scout = true;
        let result = search(self);
        self.is_scout = false;
        result
    }
}

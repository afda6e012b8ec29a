//! Scouts: narrow searches that guess which move or peel of a large node will succeed.
//!
//! Most of a proof's nodes go to first choices that fail, and a failure costs as much as a success. A scout plays the
//! game out with only the best two moves of each side, which takes a small share of that. A bound for which it left
//! moves out is marked as a [guess](super::bound::Bound::is_guess), and so is any that follows from one. Only scouts
//! believe those.

use super::bound::Score;
use super::minimax::{Worker, search_peeled};
use super::plan::Plan;
use super::shortcuts::Shortcuts;
use crate::board::gravity::Node;
use crate::support::{Bits, Result};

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

    /// Whether peeling off the columns of `cells` seems to succeed.
    pub(super) fn scout_peel(
        &mut self,
        node: &Node<W, L>,
        cells: Bits<W>,
        beta: Score,
        plan: &Plan<W>,
    ) -> Result<bool> {
        Ok(self.as_scout(|it| search_peeled(it, node, cells, beta, plan.approach))?.is_some())
    }

    /// Puts in front the first of the best moves that seems to succeed.
    pub(super) fn scout_moves(
        &mut self,
        node: &Node<W, L>,
        beta: Score,
        plan: &mut Plan<W>,
    ) -> Result<()> {
        let mut moves = plan.moves.clone();
        for (cell, tried) in std::iter::from_fn(|| moves.pop()).zip(0..WIDTH) {
            let scout = |it: &mut Self| it.search_choice(node, (cell, tried), beta, plan.approach);
            if self.as_scout(scout)?.1.score >= beta {
                plan.moves.promote(cell);
                break;
            }
        }
        Ok(())
    }

    fn as_scout<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.is_scout = true;
        let result = search(self);
        self.is_scout = false;
        result
    }
}

//! What is still to be tried at a node.

use arrayvec::ArrayVec;
use mnk_rules::Rules;

use super::history::Approach;
use crate::support::Bits;

/// Cells, each with its merit in the bits above it.
#[derive(Clone, Default)]
pub(super) struct Ranking(ArrayVec<i32, { Rules::MAX }>);

impl Ranking {
    const CELLS: i32 = 1024;
    pub(super) const LAST: i32 = i32::MIN / Self::CELLS;

    #[inline(always)]
    pub(super) fn push(&mut self, cell: usize, merit: i32) {
        self.0.push(merit.clamp(Self::LAST, !Self::LAST) * Self::CELLS + cell as i32);
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes out the best cell.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<usize> {
        self.pop_ranked().map(Self::cell)
    }

    #[inline(always)]
    fn pop_ranked(&mut self) -> Option<i32> {
        let mut best = self.0.pop()?;
        for other in &mut self.0 {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Some(best)
    }

    /// Makes `cell` the best.
    pub(super) fn promote(&mut self, cell: usize) {
        self.0.retain(|&mut it| Self::cell(it) != cell);
        self.push(cell, i32::MAX);
    }

    /// Drops all but the best cells.
    pub(super) fn keep(&mut self, count: usize) {
        self.0 = std::iter::from_fn(|| self.pop_ranked()).take(count).collect();
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&it| Self::cell(it))
    }

    fn cell(ranked: i32) -> usize {
        ranked.rem_euclid(Self::CELLS) as usize
    }
}

/// The columns that are worth peeling off, by their playable cells, and the moves for when that fails.
#[derive(Default)]
pub(super) struct Plan<const W: usize> {
    pub(super) peels: Ranking,
    /// The odd column that goes with an odd one among the peels.
    pub(super) partner: usize,
    /// The cells of the peels that were tried, without their partners.
    pub(super) peeled: Bits<W>,
    pub(super) moves: Ranking,
    pub(super) approach: Approach,
    /// Whether some move leaves the other side no choice.
    pub(super) has_forcing_move: bool,
    /// What it took to refute the first move, once that is done.
    pub(super) failure_nodes: u64,
}

impl<const W: usize> Plan<W> {
    /// The playable cells of the next columns to peel off.
    #[inline(always)]
    pub(super) fn next_peel(&mut self, upper_cells: Bits<W>) -> Option<Bits<W>> {
        let cell = Bits::single(self.peels.pop()?);
        self.peeled |= cell;
        Some(cell | Bits::single(self.partner).only_if(cell.meets(upper_cells)))
    }
}

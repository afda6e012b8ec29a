//! One item for each square, with a margin, so that the squares in reach of any square lie at fixed offsets from it.

use super::REACH;
use crate::board::patterns::{DIRECTIONS, SQUARES, Square};

/// The longest side of a board.
const SIDE: usize = 26;
/// One margin serves the end of a row and the start of the next. An odd stride also spreads a column over the cache's sets.
const STRIDE: usize = SIDE + REACH;
const STEPS: [usize; DIRECTIONS] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

/// Where a square lies in its own [`Vicinity`].
pub(crate) const CENTRE: usize = REACH * (STRIDE + 1);
/// The items around a square.
pub(crate) type Vicinity<T> = [T; 2 * CENTRE + 1];

/// The places in a [`Vicinity`] of the squares in reach, for each direction.
pub(crate) const IN_REACH: [[usize; 2 * REACH]; DIRECTIONS] = {
    let (mut places, mut at) = ([[0; 2 * REACH]; DIRECTIONS], 0);
    while at < DIRECTIONS * REACH {
        let (direction, ring) = (at / REACH, at % REACH);
        places[direction][2 * ring] = CENTRE - (ring + 1) * STEPS[direction];
        places[direction][2 * ring + 1] = CENTRE + (ring + 1) * STEPS[direction];
        at += 1;
    }
    places
};

/// Enough for any [`Square`], even beyond the largest board, so that no index has to be checked.
const ITEMS: usize = start(Square::from_index(SQUARES - 1)) + 2 * CENTRE + 1;

pub(crate) struct Grid<T>(Box<[T; ITEMS]>);

impl<T: Copy> Grid<T> {
    pub(crate) fn filled_with(item: T) -> Self {
        Self(vec![item; ITEMS].try_into().ok().expect("the length is right"))
    }

    #[inline(always)]
    pub(crate) fn at(&self, square: Square) -> &T {
        &self.0[start(square) + CENTRE]
    }

    #[inline(always)]
    pub(crate) fn at_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[start(square) + CENTRE]
    }

    #[inline(always)]
    pub(crate) fn around(&self, square: Square) -> &Vicinity<T> {
        self.0[start(square)..].first_chunk().expect("the margin is wide enough")
    }

    #[cfg(feature = "training")]
    #[inline(always)]
    pub(crate) fn around_mut(&mut self, square: Square) -> &mut Vicinity<T> {
        self.0[start(square)..].first_chunk_mut().expect("the margin is wide enough")
    }
}

#[inline(always)]
const fn start(square: Square) -> usize {
    square.row() * STRIDE + square.column()
}

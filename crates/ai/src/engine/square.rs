//! The engine's names for cells: one layout, 32 squares to a row, serves every board.

use std::ops::{BitAndAssign, BitOrAssign};

use mnk_rules::Cell;

const STRIDE: usize = 32;
/// One more than the greatest [`Square::index`].
pub(super) const SQUARES: usize = 1 << 10;
/// The words of a [`SquareSet`]: two rows to a word, for the 26 rows of the tallest board.
const WORDS: usize = 13;

/// A cell of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square(u16);

impl Square {
    pub(super) fn new(column: usize, row: usize) -> Self {
        Self::from_index(row * STRIDE + column)
    }

    /// The square named by the low ten bits of `index`.
    pub(super) const fn from_index(index: usize) -> Self {
        Self((index % SQUARES) as u16)
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0) % SQUARES
    }

    pub(super) fn column(self) -> usize {
        self.index() % STRIDE
    }

    pub(super) fn row(self) -> usize {
        self.index() / STRIDE
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.column(), self.row()).expect("every square comes from a board")
    }
}

impl From<Cell> for Square {
    fn from(cell: Cell) -> Self {
        Self::new(cell.column(), cell.row())
    }
}

/// The positions of the set bits of a word, lowest first.
pub(super) struct Ones(pub(super) u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        (self.0 != 0).then(|| {
            let lowest = self.0.trailing_zeros() as usize;
            self.0 &= self.0 - 1;
            lowest
        })
    }
}

/// A set of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SquareSet([u64; WORDS]);

impl SquareSet {
    pub(super) const NONE: Self = Self([0; WORDS]);
    /// Every square, on the board or off it.
    pub(super) const ALL: Self = Self([u64::MAX; WORDS]);

    pub(super) fn contains(&self, square: Square) -> bool {
        self.0.get(square.index() / 64).is_some_and(|word| word >> (square.index() % 64) & 1 != 0)
    }

    pub(super) fn insert(&mut self, square: Square) {
        self.0[square.index() / 64] |= 1 << (square.index() % 64);
    }

    pub(super) fn remove(&mut self, square: Square) {
        self.set(square, false);
    }

    #[inline]
    pub(super) fn set(&mut self, square: Square, present: bool) {
        let (word, bit) = (&mut self.0[square.index() / 64], square.index() % 64);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = Square> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| {
            Ones(word).map(move |bit| Square::from_index(index * 64 + bit))
        })
    }
}

impl Extend<Square> for SquareSet {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| self.insert(square));
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::NONE;
        set.extend(squares);
        set
    }
}

impl BitOrAssign<&SquareSet> for SquareSet {
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }
}

impl BitAndAssign<&SquareSet> for SquareSet {
    fn bitand_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
    }
}

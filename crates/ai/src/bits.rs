//! Sets of cells, and arrays with one item a cell, in `W` machine words.

use std::array;
use std::ops::{
    AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Not, Sub, SubAssign,
};

/// A set of cell numbers below `64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub(crate) const EMPTY: Self = Self([0; W]);
    pub(crate) const ALL: Self = Self([!0; W]);

    pub(crate) fn single(cell: usize) -> Self {
        let mut words = [0; W];
        words[cell / 64 % W] = 1 << (cell % 64);
        Self(words)
    }

    /// The cells of `word`, and every cell from 64 on.
    pub(crate) fn widened(word: u64) -> Self {
        Self(array::from_fn(|index| if index == 0 { word } else { !0 }))
    }

    pub(crate) fn words(self) -> [u64; W] {
        self.0
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(crate) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(crate) fn has_two(self) -> bool {
        !self.without_first().is_empty()
    }

    pub(crate) fn contains(self, cell: usize) -> bool {
        self.0[cell / 64 % W] >> (cell % 64) & 1 == 1
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn first(self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(index * 64 + self.0[index].trailing_zeros() as usize)
    }

    pub(crate) fn without_first(self) -> Self {
        let mut borrow = true;
        Self(self.0.map(|word| {
            let rest = word & word.wrapping_sub(borrow.into());
            borrow &= word == 0;
            rest
        }))
    }

    pub(crate) fn first_two(self) -> Self {
        self - self.without_first().without_first()
    }

    /// This set if `condition` holds, else the empty set, without a branch.
    pub(crate) fn only_if(self, condition: bool) -> Self {
        Self(self.0.map(|word| word & u64::from(condition).wrapping_neg()))
    }

    /// The set with each cell replaced by its entry in `images`.
    pub(crate) fn image(self, images: &[u16]) -> Self {
        self.iter().map(|cell| usize::from(images[cell])).collect()
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self = self.without_first();
            Some(cell)
        })
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::single(cell))
    }
}

impl<const W: usize> Not for Bits<W> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl<const W: usize> $Op for Bits<W> {
            type Output = Self;

            fn $op(self, other: Self) -> Self {
                Self(array::from_fn(|index| $combine(self.0[index], other.0[index])))
            }
        }

        impl<const W: usize> $Assign for Bits<W> {
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
set_operator!(Sub sub, SubAssign sub_assign, |own: u64, other: u64| own & !other);

/// One `T` for each cell number below `64 * W`.
#[derive(Clone)]
pub(crate) struct PerCell<T, const W: usize>([[T; 64]; W]);

impl<T: Copy, const W: usize> PerCell<T, W> {
    pub(crate) fn filled(item: T) -> Self {
        Self([[item; 64]; W])
    }
}

impl<T: Copy + AddAssign, const W: usize> PerCell<T, W> {
    /// Adds `amount` at each of `cells`.
    pub(crate) fn add(&mut self, cells: Bits<W>, amount: T) {
        cells.iter().for_each(|cell| self[cell] += amount);
    }
}

impl<T, const W: usize> Index<usize> for PerCell<T, W> {
    type Output = T;

    fn index(&self, cell: usize) -> &T {
        &self.0[cell / 64 % W][cell % 64]
    }
}

impl<T, const W: usize> IndexMut<usize> for PerCell<T, W> {
    fn index_mut(&mut self, cell: usize) -> &mut T {
        &mut self.0[cell / 64 % W][cell % 64]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_work_across_word_boundaries() {
        let set: Bits<3> = [63, 64, 128, 191].into_iter().collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), [63, 64, 128, 191]);
        assert_eq!(set.first_two().iter().collect::<Vec<_>>(), [63, 64]);
        assert_eq!(set.len(), 4);
        assert!(set.first_two().has_two());
        assert!(!Bits::<3>::single(128).has_two());
    }
}

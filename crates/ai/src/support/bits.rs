//! Sets of cells, and arrays with one item a cell, in `W` machine words.

use std::marker::PhantomData;
use std::ops::{
    AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Shl, Shr, Sub, SubAssign,
};

/// Inlining the operations on larger sets gains little, and takes minutes to compile.
const MOST_INLINED_WORDS: usize = 16;

/// What a set holds: a cell's number, or a type that wraps one.
pub(crate) trait Member: Copy + Eq + From<usize> + Into<usize> {}

impl<T: Copy + Eq + From<usize> + Into<usize>> Member for T {}

/// A set of cells whose numbers are below `64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bits<const W: usize, T = usize>([u64; W], PhantomData<T>);

impl<const W: usize, T: Member> Bits<W, T> {
    pub(crate) const EMPTY: Self = Self([0; W], PhantomData);
    pub(crate) const ALL: Self = Self([!0; W], PhantomData);

    pub(crate) fn single(cell: T) -> Self {
        Self::from_iter([cell])
    }

    /// The cells of `word`, and every cell from 64 on.
    pub(crate) fn widened(word: u64) -> Self {
        Self::from_fn(|index| if index == 0 { word } else { !0 })
    }

    pub(crate) fn from_words(words: [u64; W]) -> Self {
        Self(words, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn from_fn(mut word: impl FnMut(usize) -> u64) -> Self {
        // The loop would be unrolled, which on wide sets adds 100 kB to the page.
        if const { W > 4 } {
            return Self::from_words(std::array::from_fn(word));
        }
        // `array::from_fn` is not inlined across codegen units, which makes the tests three times as slow.
        let (mut words, mut index) = ([0; W], 0);
        while index < W {
            words[index] = word(index);
            index += 1;
        }
        Self::from_words(words)
    }

    pub(crate) fn words(self) -> [u64; W] {
        self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        // Comparing the arrays would call `memcmp` for the wider sets.
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub(crate) fn has_two(self) -> bool {
        !self.without_first().is_empty()
    }

    pub(crate) fn contains(&self, cell: T) -> bool {
        self.0[cell.into() / 64 % W] >> (cell.into() % 64) & 1 == 1
    }

    /// Adds or removes `cell`, without a branch.
    #[inline]
    pub(crate) fn set(&mut self, cell: T, present: bool) {
        let (word, bit) = (&mut self.0[cell.into() / 64 % W], cell.into() % 64);
        *word = *word & !(1 << bit) | u64::from(present) << bit;
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn first(self) -> Option<T> {
        self.iter().next()
    }

    /// The first member of a set that is not empty.
    #[inline]
    pub(crate) fn lowest(self) -> T {
        let index = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        (index * 64 + self.0[index].trailing_zeros() as usize).into()
    }

    pub(crate) fn without_first(mut self) -> Self {
        let mut borrow = true;
        for word in &mut self.0 {
            (*word, borrow) = (*word & word.wrapping_sub(borrow.into()), borrow & (*word == 0));
        }
        self
    }

    pub(crate) fn first_two(self) -> Self {
        self - self.without_first().without_first()
    }

    /// The difference of the two sets read as numbers.
    #[inline]
    pub(crate) fn wrapping_sub(self, other: Self) -> Self {
        let mut borrow = false;
        Self::from_fn(|index| {
            let (word, first_borrow) = self.0[index].overflowing_sub(other.0[index]);
            let (word, second_borrow) = word.overflowing_sub(borrow.into());
            borrow = first_borrow | second_borrow;
            word
        })
    }

    /// This set if `condition` holds, else the empty set, without a branch.
    pub(crate) fn only_if(self, condition: bool) -> Self {
        self & Self::from_words([u64::from(condition).wrapping_neg(); W])
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        if W > MOST_INLINED_WORDS {
            return self.zip_out_of_line(&other, combine);
        }
        Self::from_fn(|index| combine(self.0[index], other.0[index]))
    }

    #[inline(never)]
    fn zip_out_of_line(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self::from_fn(|index| combine(self.0[index], other.0[index]))
    }

    /// The set with each cell replaced by its entry in `images`.
    #[inline]
    pub(crate) fn image(self, images: &[u16]) -> Self {
        let mut image = Self::EMPTY;
        for (index, word) in self.0.into_iter().enumerate() {
            image.extend(Ones(word).map(|bit| usize::from(images[index * 64 + bit]).into()));
        }
        image
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = T> {
        let (mut index, mut ones) = (0, Ones(self.0[0]));
        std::iter::from_fn(move || {
            while ones.0 == 0 && index < W - 1 {
                index += 1;
                ones = Ones(self.0[index]);
            }
            Some((index * 64 + ones.next()?).into())
        })
    }
}

/// The positions of the set bits of a word, lowest first.
#[derive(Clone)]
pub(crate) struct Ones(pub(crate) u64);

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

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize, T: Member> Extend<T> for Bits<W, T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.set(cell, true));
    }
}

impl<const W: usize, T: Member> FromIterator<T> for Bits<W, T> {
    fn from_iter<I: IntoIterator<Item = T>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(cells);
        set
    }
}

/// Adds from 1 to 63 to every number.
impl<const W: usize, T: Member> Shl<usize> for Bits<W, T> {
    type Output = Self;

    #[inline]
    fn shl(self, by: usize) -> Self {
        let carry = |index: usize| if index == 0 { 0 } else { self.0[index - 1] >> (64 - by) };
        Self::from_fn(|index| self.0[index] << by | carry(index))
    }
}

/// Takes from 1 to 63 off every number.
impl<const W: usize, T: Member> Shr<usize> for Bits<W, T> {
    type Output = Self;

    #[inline]
    fn shr(self, by: usize) -> Self {
        let carry = |index: usize| self.0.get(index + 1).map_or(0, |next| next << (64 - by));
        Self::from_fn(|index| self.0[index] >> by | carry(index))
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl<const W: usize, T: Member> $Op for Bits<W, T> {
            type Output = Self;

            fn $op(self, other: Self) -> Self {
                self.zip(other, $combine)
            }
        }

        impl<const W: usize, T: Member> $Assign for Bits<W, T> {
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
    pub(crate) const fn filled(item: T) -> Self {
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

//! Sets of small numbers.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of numbers below `64 * N`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Set<const N: usize>([u64; N]);

impl<const N: usize> Set<N> {
    pub(crate) const EMPTY: Self = Self([0; N]);
    pub(crate) const ALL: Self = Self([u64::MAX; N]);

    pub(crate) fn from_words(words: [u64; N]) -> Self {
        Self(words)
    }

    /// The set of one member, or the empty set if it is out of range.
    pub(crate) fn of(member: usize) -> Self {
        Self(array::from_fn(|word| u64::from(word == member / 64) << (member % 64)))
    }

    pub(crate) fn contains(self, member: usize) -> bool {
        self.0.get(member / 64).is_some_and(|word| word >> (member % 64) & 1 == 1)
    }

    pub(crate) fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The members, from the lowest up.
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let member = 64 * index + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(member)
        })
    }
}

impl<const N: usize> FromIterator<usize> for Set<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

macro_rules! word_by_word {
    ($Operator:ident, $method:ident, $combine:expr) => {
        impl<const N: usize> $Operator for Set<N> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|word| $combine(self.0[word], other.0[word])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, |a, b| a & b);
word_by_word!(BitOr, bitor, |a, b| a | b);
word_by_word!(Sub, sub, |a, b: u64| a & !b);

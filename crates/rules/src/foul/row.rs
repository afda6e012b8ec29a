//! The fives, fours and threes that a stone of x makes along one line.

use mnk_grid::{Direction, Pos};

use super::Marks;
use crate::Player;

/// The cells within k of a new stone along one line, up to an o or the edge, as bits. The stone is bit k.
pub(super) struct Row {
    centre: Pos,
    direction: Direction,
    k: usize,
    own: u64,
    empty: u64,
}

impl Row {
    pub(super) fn through(marks: &impl Marks, centre: Pos, direction: Direction, k: usize) -> Self {
        let mut row = Self { centre, direction, k, own: 1 << k, empty: 0 };
        for way in [-1, 1] {
            for bit in (1..k as isize + 1).map(|steps| k.wrapping_add_signed(way * steps)) {
                match row.pos(bit).and_then(marks) {
                    Some(Some(Player::X)) => row.own |= 1 << bit,
                    Some(None) => row.empty |= 1 << bit,
                    _ => break,
                }
            }
        }
        row
    }

    #[inline]
    fn pos(&self, bit: usize) -> Option<Pos> {
        let ((down, right), steps) = (self.direction.step(), bit as isize - self.k as isize);
        let row = self.centre.row.checked_add_signed(steps * down)?;
        Some(Pos::new(row, self.centre.col.checked_add_signed(steps * right)?))
    }

    /// The length of the run through the stone, as far as it is in sight.
    #[inline]
    pub(super) fn run(&self) -> usize {
        ((self.own >> self.k).trailing_ones() + (self.own << (64 - self.k)).leading_ones()) as usize
    }

    /// The stones of x in sight, with the new one.
    pub(super) fn stones(&self) -> usize {
        self.own.count_ones() as usize
    }

    /// Each k cells through the stone that `lacking` more stones would make a five.
    fn windows(&self, lacking: u32) -> impl Iterator<Item = u64> + Clone {
        let is_promising = self.own.count_ones() + lacking >= self.k as u32;
        let starts = 1..=if is_promising { self.k } else { 0 };
        starts.map(|start| ((1 << self.k) - 1) << start).filter(move |&window: &u64| {
            let flanks = (window << 1 | window >> 1) & !window;
            window & !(self.own | self.empty) == 0
                && flanks & self.own == 0
                && (window & self.empty).count_ones() == lacking
        })
    }

    /// A straight four is in two windows, and counts once.
    pub(super) fn fours(&self) -> usize {
        self.windows(1).count() - self.straight(1).count()
    }

    /// The cells that would make a straight four with the stone.
    pub(super) fn extensions(&self) -> impl Iterator<Item = Pos> {
        self.straight(2).filter_map(|four| self.pos((four & self.empty).trailing_zeros() as usize))
    }

    /// What two neighbouring windows have in common, where that is all their stones.
    fn straight(&self, lacking: u32) -> impl Iterator<Item = u64> {
        let neighbours = self.windows(lacking).zip(self.windows(lacking).skip(1));
        neighbours
            .filter(|&(lower, upper)| upper == lower << 1 && (lower ^ upper) & self.own == 0)
            .map(|(lower, upper)| lower & upper)
    }
}

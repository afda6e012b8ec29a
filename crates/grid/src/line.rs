use std::iter::FusedIterator;
use std::ops::Range;

use crate::{Direction, Pos};

/// Consecutive positions in one direction: a row, a column, a diagonal or a part of one.
///
/// Lines come from a [`Size`](crate::Size) and hold at least one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    start: Pos,
    direction: Direction,
    len: usize,
}

#[expect(clippy::len_without_is_empty, reason = "a line is never empty")]
impl Line {
    /// The line that reaches `behind` steps back from `pos` and `ahead` steps on.
    #[inline]
    pub(crate) fn around(pos: Pos, direction: Direction, behind: usize, ahead: usize) -> Self {
        let start = advance(pos, direction, behind.wrapping_neg());
        Self { start, direction, len: behind + 1 + ahead }
    }

    /// The number of positions.
    pub const fn len(self) -> usize {
        self.len
    }

    /// The way in which the line lies.
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// The first position.
    pub const fn start(self) -> Pos {
        self.start
    }

    /// The last position.
    #[inline]
    pub fn end(self) -> Pos {
        self.at(self.len - 1)
    }

    /// Every position, from the start.
    #[inline]
    pub fn positions(self) -> Positions {
        Positions { line: self, steps: 0..self.len }
    }

    /// How many steps from the start `pos` lies, if it is on the line.
    #[inline]
    pub fn offset_of(self, pos: Pos) -> Option<usize> {
        let steps = pos.row.abs_diff(self.start.row).max(pos.col.abs_diff(self.start.col));
        (steps < self.len && self.at(steps) == pos).then_some(steps)
    }

    /// The part at the given offsets from the start; `None` if that is empty or overhangs.
    #[inline]
    pub fn part(self, offsets: Range<usize>) -> Option<Self> {
        (offsets.start < offsets.end && offsets.end <= self.len).then(|| Self {
            start: self.at(offsets.start),
            len: offsets.len(),
            ..self
        })
    }

    /// Every part of `k` positions, in order. There is none if `k` is 0 or exceeds the length.
    #[inline]
    pub fn windows(self, k: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let count = if k == 0 { 0 } else { self.len.saturating_sub(k - 1) };
        (0..count).map(move |offset| Self { start: self.at(offset), len: k, ..self })
    }

    #[inline]
    fn at(self, offset: usize) -> Pos {
        advance(self.start, self.direction, offset)
    }
}

/// Wrapping arithmetic lets one formula go up or down, forwards or (with `steps` negated) back.
#[inline]
fn advance(pos: Pos, direction: Direction, steps: usize) -> Pos {
    let (down, right) = direction.step();
    let shift = |from: usize, by: isize| from.wrapping_add(steps.wrapping_mul(by as usize));
    Pos::new(shift(pos.row, down), shift(pos.col, right))
}

impl IntoIterator for Line {
    type Item = Pos;
    type IntoIter = Positions;

    fn into_iter(self) -> Positions {
        self.positions()
    }
}

/// The positions of a [`Line`].
#[derive(Clone, Debug)]
pub struct Positions {
    line: Line,
    steps: Range<usize>,
}

impl Iterator for Positions {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.steps.next().map(|offset| self.line.at(offset))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Pos> {
        self.steps.nth(n).map(|offset| self.line.at(offset))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.steps.size_hint()
    }
}

impl DoubleEndedIterator for Positions {
    #[inline]
    fn next_back(&mut self) -> Option<Pos> {
        self.steps.next_back().map(|offset| self.line.at(offset))
    }
}

impl ExactSizeIterator for Positions {}
impl FusedIterator for Positions {}

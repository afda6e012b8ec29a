use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

use crate::{Grid, Line};

/// The contents of one [`Line`] of a [`Grid`], borrowed.
pub struct LineView<'a, T> {
    grid: &'a Grid<T>,
    line: Line,
}

impl<'a, T> LineView<'a, T> {
    /// `line` must lie inside `grid`.
    pub(crate) fn new(grid: &'a Grid<T>, line: Line) -> Self {
        Self { grid, line }
    }

    /// Where the cells are.
    pub fn line(self) -> Line {
        self.line
    }

    /// What the cells hold, from the start of the line.
    pub fn iter(self) -> Values<'a, T> {
        let (size, (down, right)) = (self.grid.size(), self.line.direction().step());
        let (first, stride) = (size.index(self.line.start()), down * size.width() as isize + right);
        Values { cells: self.grid.as_slice(), first, stride, steps: 0..self.line.len() }
    }
}

// Deriving `Clone` and `Copy` would needlessly ask the same of `T`.
impl<T> Clone for LineView<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for LineView<'_, T> {}

impl<T: fmt::Debug> fmt::Debug for LineView<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}

impl<'a, T> IntoIterator for LineView<'a, T> {
    type Item = &'a T;
    type IntoIter = Values<'a, T>;

    fn into_iter(self) -> Values<'a, T> {
        self.iter()
    }
}

/// The values of a [`LineView`].
pub struct Values<'a, T> {
    cells: &'a [T],
    first: usize,
    stride: isize,
    steps: Range<usize>,
}

impl<'a, T> Values<'a, T> {
    #[inline]
    fn at(&self, step: usize) -> &'a T {
        &self.cells[self.first.wrapping_add_signed(step as isize * self.stride)]
    }
}

impl<T> Clone for Values<'_, T> {
    fn clone(&self) -> Self {
        Self { steps: self.steps.clone(), ..*self }
    }
}

impl<T: fmt::Debug> fmt::Debug for Values<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<'a, T> Iterator for Values<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        self.steps.next().map(|step| self.at(step))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<&'a T> {
        self.steps.nth(n).map(|step| self.at(step))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.steps.size_hint()
    }
}

impl<T> DoubleEndedIterator for Values<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.steps.next_back().map(|step| self.at(step))
    }
}

impl<T> ExactSizeIterator for Values<'_, T> {}
impl<T> FusedIterator for Values<'_, T> {}

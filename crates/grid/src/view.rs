use std::fmt;
use std::iter::FusedIterator;

use crate::{Grid, Line, Positions};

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
        Values { grid: self.grid, positions: self.line.positions() }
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
    grid: &'a Grid<T>,
    positions: Positions,
}

impl<T> Clone for Values<'_, T> {
    fn clone(&self) -> Self {
        Self { grid: self.grid, positions: self.positions.clone() }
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
        self.positions.next().map(|pos| &self.grid[pos])
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<&'a T> {
        self.positions.nth(n).map(|pos| &self.grid[pos])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}

impl<T> DoubleEndedIterator for Values<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.positions.next_back().map(|pos| &self.grid[pos])
    }
}

impl<T> ExactSizeIterator for Values<'_, T> {}
impl<T> FusedIterator for Values<'_, T> {}

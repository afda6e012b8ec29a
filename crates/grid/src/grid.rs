use std::error::Error;
use std::fmt;
use std::ops::{Index, IndexMut};

use crate::{Direction, Line, LineView, Pos, Size, Symmetry};

/// A rectangle of values, stored in reading order and indexed by [`Pos`].
///
/// Indexing panics outside the grid; [`get`](Self::get) does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn new(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// A grid whose cells are computed from their positions, in reading order.
    pub fn from_fn(size: Size, value: impl FnMut(Pos) -> T) -> Self {
        Self { size, cells: size.positions().map(value).collect() }
    }

    /// A grid over `cells`, which are in reading order.
    ///
    /// # Errors
    ///
    /// If their number is not the area of `size`.
    pub fn from_vec(size: Size, cells: Vec<T>) -> Result<Self, ShapeError> {
        if cells.len() != size.area() {
            return Err(ShapeError::Area { size, found: cells.len() });
        }
        Ok(Self { size, cells })
    }

    /// A grid of the given rows, from the top.
    ///
    /// # Errors
    ///
    /// If they differ in length.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, ShapeError> {
        let (mut cells, mut width, mut height) = (Vec::new(), 0, 0);
        for row in rows {
            cells.extend(row);
            let found = cells.len() - width * height;
            if height > 0 && found != width {
                return Err(ShapeError::Ragged { row: height, expected: width, found });
            }
            (width, height) = (found, height + 1);
        }
        Ok(Self { size: Size::new(width, height), cells })
    }

    /// The shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size.height()
    }

    /// The value at `pos`; `None` outside the grid.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    /// The value at `pos`, to change; `None` outside the grid.
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.size.contains(pos).then(|| &mut self[pos])
    }

    /// Every value, in reading order.
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// Every value, in reading order, to change.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Gives up the values, in reading order.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// Every position with its value, in reading order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Pos, &T)> + ExactSizeIterator + Clone {
        self.size.positions().zip(&self.cells)
    }

    /// The rows, from the top. A grid without cells has none.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        self.cells.chunks_exact(self.width().max(1))
    }

    /// The columns, from the left.
    pub fn columns(&self) -> impl DoubleEndedIterator<Item = LineView<'_, T>> + Clone {
        self.lines(Direction::Vertical)
    }

    /// The rows, the columns or one family of diagonals, ordered as [`Size::lines`] says.
    pub fn lines(
        &self,
        direction: Direction,
    ) -> impl DoubleEndedIterator<Item = LineView<'_, T>> + Clone {
        self.size.lines(direction).map(|line| LineView::new(self, line))
    }

    /// The four lines from edge to edge that pass through `pos`; none if `pos` is outside.
    pub fn lines_through(
        &self,
        pos: Pos,
    ) -> impl DoubleEndedIterator<Item = LineView<'_, T>> + Clone {
        self.size.lines_through(pos).map(|line| LineView::new(self, line))
    }

    /// Every line of `k` cells in all four directions, each set of cells once.
    pub fn windows(&self, k: usize) -> impl Iterator<Item = LineView<'_, T>> + Clone {
        self.size.windows(k).map(|line| LineView::new(self, line))
    }

    /// The contents of `line`; `None` if it leaves the grid.
    pub fn view(&self, line: Line) -> Option<LineView<'_, T>> {
        let inside = self.size.contains(line.start()) && self.size.contains(line.end());
        inside.then(|| LineView::new(self, line))
    }

    /// A grid of the same shape with `f` applied to each value.
    pub fn map<U>(&self, f: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(f).collect() }
    }

    /// A turned, flipped or transposed copy.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self
    where
        T: Clone,
    {
        let (size, back) = (symmetry.resize(self.size), symmetry.inverse());
        Self::from_fn(size, |pos| self[back.apply(pos, size)].clone())
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.size.index(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.cells[self.size.index(pos)]
    }
}

impl<T, const WIDTH: usize, const HEIGHT: usize> From<[[T; WIDTH]; HEIGHT]> for Grid<T> {
    fn from(rows: [[T; WIDTH]; HEIGHT]) -> Self {
        Self { size: Size::new(WIDTH, HEIGHT), cells: rows.into_iter().flatten().collect() }
    }
}

/// The values given for a [`Grid`] do not fill a rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// A row differs in length from those above it.
    #[non_exhaustive]
    Ragged {
        /// The row, from 0.
        row: usize,
        /// The length of the rows above.
        expected: usize,
        /// Its own length.
        found: usize,
    },
    /// The number of values is not the area.
    #[non_exhaustive]
    Area {
        /// The shape that was asked for.
        size: Size,
        /// The number of values.
        found: usize,
    },
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ragged { row, expected, found } => {
                write!(f, "row {} has length {found}, but those above have {expected}", row + 1)
            }
            Self::Area { size, found } => {
                write!(f, "a {size} grid needs {} values, not {found}", size.area())
            }
        }
    }
}

impl Error for ShapeError {}

//! The pattern board's names for cells: one layout, 32 squares to a row, serves every board.

use mnk_grid::Symmetry;
use mnk_rules::{Cell, Rules};

use crate::support::Bits;

pub(crate) const STRIDE: usize = 32;
/// One more than the greatest [`Square::index`].
pub(crate) const SQUARES: usize = 1 << 10;

/// Two rows to a word, for the 26 rows of the tallest board.
pub(crate) type SquareSet = Bits<13, Square>;

/// A cell of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square(u16);

impl Square {
    pub(crate) fn new(column: usize, row: usize) -> Self {
        Self::from_index(row * STRIDE + column)
    }

    /// The square named by the low ten bits of `index`.
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % SQUARES) as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize % SQUARES
    }

    pub(crate) const fn column(self) -> usize {
        self.index() % STRIDE
    }

    pub(crate) const fn row(self) -> usize {
        self.index() / STRIDE
    }

    /// Where a symmetry of the board takes this square.
    pub(crate) fn image(self, symmetry: Symmetry, rules: Rules) -> Self {
        rules.transform(self.cell(), symmetry).expect("every square comes from the board").into()
    }

    /// The [image](Self::image) of each square, by its index. Those off the board stay where they are.
    pub(crate) fn images(symmetry: Symmetry, rules: Rules) -> [Self; SQUARES] {
        let mut images = std::array::from_fn(Self::from_index);
        for square in rules.cells().map(Self::from) {
            images[square.index()] = square.image(symmetry, rules);
        }
        images
    }

    pub(crate) fn cell(self) -> Cell {
        Cell::new(self.column(), self.row()).expect("every square comes from a board")
    }
}

impl From<Cell> for Square {
    fn from(cell: Cell) -> Self {
        Self::new(cell.column(), cell.row())
    }
}

impl From<usize> for Square {
    fn from(index: usize) -> Self {
        Self::from_index(index)
    }
}

impl From<Square> for usize {
    fn from(square: Square) -> Self {
        square.index()
    }
}

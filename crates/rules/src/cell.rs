use std::fmt;

use crate::Rules;

/// A cell as players name it: a column letter and a row number, with `a1` at the bottom left.
///
/// A cell belongs to no particular board; [`Rules::pos`] finds it on one. Cells sort by column,
/// then by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    column: u8,
    row: u8,
}

impl Cell {
    /// The cell in `column` and `row`, both from 0 at the bottom left; `None` beyond `z26`.
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        if column < Rules::MAX && row < Rules::MAX {
            Some(Self { column: column as u8, row: row as u8 })
        } else {
            None
        }
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The row, from 0 at the bottom.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The letter of the column, in lower case.
    pub const fn letter(self) -> char {
        letter(self.column())
    }
}

/// The letter for a coordinate below [`Rules::MAX`].
pub(crate) const fn letter(coordinate: usize) -> char {
    (b'a' + coordinate as u8) as char
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = format_args!("{}{}", self.letter(), self.row + 1);
        // Only padding needs the name in one piece, and a batch writes thousands without any.
        match f.width().or(f.precision()) {
            Some(_) => f.pad(&name.to_string()),
            None => f.write_fmt(name),
        }
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

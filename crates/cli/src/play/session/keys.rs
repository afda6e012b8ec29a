//! The single keys that name a cell or a column.

use mnk_rules::{Cell, Position, Rules};

use crate::output::drawing::column_digit;

/// The digits that name cells on a 3x3 board, counted as one reads. Other boards have none, and
/// under gravity digits name columns.
pub(crate) fn numbered_cells(rules: Rules) -> impl Iterator<Item = (char, Cell)> {
    ('1'..='9')
        .zip(rules.cells())
        .filter(move |_| (rules.width(), rules.height()) == (3, 3) && !rules.has_gravity())
}

/// The column that a letter or a digit names, under gravity.
pub(crate) fn column_named(rules: Rules, key: char) -> Option<usize> {
    let mut columns = (0..rules.width()).zip('a'..='z').filter(|_| rules.has_gravity());
    let names = |&(column, letter): &(usize, char)| {
        key.to_ascii_lowercase() == letter || column_digit(rules, column) == Some(key)
    };
    columns.find(names).map(|(column, _)| column)
}

/// Where a disc in `column` lands, or the top cell of a full column, which is then refused as such.
pub(crate) fn drop_cell(position: &Position, column: usize) -> Cell {
    let top = Cell::new(column, position.rules().height() - 1);
    position.landing(column).or(top).expect("the column is on the board")
}

//! The single keys that name a cell or a column.

use mnk_rules::{Cell, Position, Rules};

/// The digit that names a column, under gravity on a board of up to nine.
pub fn column_digit(rules: Rules, column: usize) -> Option<char> {
    ('1'..='9').nth(column).filter(|_| rules.has_gravity() && rules.width() <= 9)
}

/// The digits that name cells on a 3x3 board, counted as one reads. Other boards have none, and
/// under gravity digits name columns.
pub(crate) fn numbered_cells(rules: Rules) -> impl Iterator<Item = (char, Cell)> {
    ('1'..='9')
        .zip(rules.cells())
        .filter(move |_| (rules.width(), rules.height()) == (3, 3) && !rules.has_gravity())
}

/// The column that a letter or a digit names, under gravity.
pub fn column_named(rules: Rules, key: char) -> Option<usize> {
    let mut columns = (0..rules.width()).zip('a'..='z').filter(|_| rules.has_gravity());
    let names = |&(column, letter): &(usize, char)| {
        key.to_ascii_lowercase() == letter || column_digit(rules, column) == Some(key)
    };
    columns.find(names).map(|(column, _)| column)
}

/// Where a disc in `column` lands, or the top cell of a full column, which is then refused as such.
///
/// # Panics
///
/// If no board has that column.
pub fn drop_cell(position: &Position, column: usize) -> Cell {
    let top = Cell::new(column, position.rules().height() - 1);
    position.landing(column).or(top).expect("the column is on the board")
}

/// The cell that a `word` names: by its own name, by its digit or, under gravity, by its column.
pub fn cell_named(position: &Position, word: &str) -> Option<Cell> {
    let Ok(key) = word.parse() else { return word.parse().ok() };
    let numbered = numbered_cells(position.rules()).find(|&(digit, _)| digit == key);
    let dropped = column_named(position.rules(), key).map(|column| drop_cell(position, column));
    dropped.or(numbered.map(|(_, cell)| cell))
}

//! Boards in plain text, in a form that `--file` reads back.

use mnk_rules::{Cell, Player, Position, Rules};

use crate::keys::column_digit;

/// The board with its coordinates, and the run that ended the game in capitals. The last line has
/// no line feed.
pub fn board(position: &Position) -> String {
    let line: Vec<Cell> = position.winning_line().collect();
    labelled(position.rules(), &[], |cell| {
        if line.contains(&cell) {
            symbol(position, cell).to_uppercase()
        } else {
            symbol(position, cell)
        }
    })
}

/// The board with the `label` of each legal move: on its cell or, under gravity, above its column.
pub fn with_moves(position: &Position, label: impl Fn(Cell) -> Option<String>) -> String {
    let rules = position.rules();
    if !rules.has_gravity() {
        return with_labels(position, label);
    }
    let columns = (0..rules.width()).map(|column| position.landing(column).and_then(&label));
    let headings: Vec<String> = columns.map(Option::unwrap_or_default).collect();
    labelled(rules, &headings, |cell| symbol(position, cell))
}

/// The board with each `label` on its cell.
pub(crate) fn with_labels(position: &Position, label: impl Fn(Cell) -> Option<String>) -> String {
    labelled(position.rules(), &[], |cell| label(cell).unwrap_or(symbol(position, cell)))
}

/// The board after `line`, whose stones have their numbers: `x1`, `o2`.
pub fn with_line(position: &Position, line: &[Cell]) -> String {
    let movers = [position.side(), !position.side()];
    labelled(position.rules(), &[], |cell| match line.iter().position(|&it| it == cell) {
        Some(index) => format!("{}{}", movers[index % 2], index + 1),
        None => symbol(position, cell),
    })
}

pub(super) fn symbol(position: &Position, cell: Cell) -> String {
    position.get(cell).map_or('.', Player::symbol).into()
}

/// A board that shows `label` of each cell below any `headings`, in columns of one width.
fn labelled(rules: Rules, headings: &[String], label: impl FnMut(Cell) -> String) -> String {
    let labels = Vec::from_iter(rules.cells().map(label));
    let width = labels.iter().chain(headings).map(|label| label.chars().count()).max().unwrap_or(0);
    let margin = rules.height().to_string().len();
    let row = |number: String, labels: &[String]| {
        let labels: String = labels.iter().map(|label| format!(" {label:>width$}")).collect();
        format!("{number:>margin$} {labels}").trim_end().to_owned()
    };
    let numbers = (1..=rules.height()).rev().map(|number| number.to_string());
    let rows =
        numbers.zip(labels.chunks(rules.width())).map(|(number, labels)| row(number, labels));
    let letters = Vec::from_iter(rules.cells().take(rules.width()).map(|it| it.letter().into()));
    let digits = (0..rules.width()).filter_map(|column| column_digit(rules, column));
    let digits = Vec::from_iter(digits.map(String::from));
    let unnumbered = |labels: &[String]| (!labels.is_empty()).then(|| row(String::new(), labels));
    let rows = unnumbered(headings).into_iter().chain(rows).chain(unnumbered(&letters));
    // A lone 1 would be read back as a move.
    rows.chain(unnumbered(&digits).filter(|_| digits.len() > 1)).collect::<Vec<_>>().join("\n")
}

//! Boards in plain text, in a form that `--file` reads back.

use mnk_rules::{Cell, Player, Position, Rules};

use crate::keys::column_digit;

/// The board with its coordinates, and the run that ended the game in capitals. The last line has
/// no line feed.
pub fn board(position: &Position) -> String {
    let line: Vec<Cell> = position.winning_line().collect();
    labelled(position.rules(), &[], |cell| {
        let symbol = position.get(cell).map_or('.', Player::symbol);
        if line.contains(&cell) { symbol.to_ascii_uppercase() } else { symbol }.to_string()
    })
}

/// The board with the `label` of each legal move: on its cell or, under gravity, above its column.
pub fn with_moves(position: &Position, label: impl Fn(Cell) -> Option<String>) -> String {
    let rules = position.rules();
    let stone = |cell| position.get(cell).map(|player| player.to_string());
    if !rules.has_gravity() {
        return with_labels(position, label);
    }
    let columns = (0..rules.width()).map(|column| position.landing(column).and_then(&label));
    let headings: Vec<String> = columns.map(Option::unwrap_or_default).collect();
    labelled(rules, &headings, |cell| stone(cell).unwrap_or(".".into()))
}

/// The board with each `label` on its cell.
pub(crate) fn with_labels(position: &Position, label: impl Fn(Cell) -> Option<String>) -> String {
    let stone = |cell| position.get(cell).map(|player| player.to_string());
    labelled(position.rules(), &[], |cell| label(cell).or(stone(cell)).unwrap_or(".".into()))
}

/// The board after `line`, whose stones have their numbers: `x1`, `o2`.
pub fn with_line(position: &Position, line: &[Cell]) -> String {
    let movers = [position.side(), !position.side()];
    labelled(position.rules(), &[], |cell| match line.iter().position(|&it| it == cell) {
        Some(index) => format!("{}{}", movers[index % 2], index + 1),
        None => position.get(cell).map_or('.', Player::symbol).to_string(),
    })
}

/// A board that shows `label` of each cell below any `headings`, in columns of one width.
fn labelled(rules: Rules, headings: &[String], label: impl FnMut(Cell) -> String) -> String {
    let cells: Vec<Cell> = rules.cells().collect();
    let labels: Vec<String> = cells.iter().copied().map(label).collect();
    let width = labels.iter().chain(headings).map(|label| label.chars().count()).max().unwrap_or(0);
    let margin = rules.height().to_string().len();
    let row = |number: String, labels: &[String]| {
        let labels: String = labels.iter().map(|label| format!(" {label:>width$}")).collect();
        format!("{number:>margin$} {labels}").trim_end().to_owned()
    };
    let numbers = (1..=rules.height()).rev().map(|number| number.to_string());
    let rows =
        numbers.zip(labels.chunks(rules.width())).map(|(number, labels)| row(number, labels));
    let top_row = &cells[..rules.width()];
    let letters: Vec<String> = top_row.iter().map(|cell| cell.letter().into()).collect();
    let digits: Vec<String> = top_row
        .iter()
        .filter_map(|cell| column_digit(rules, cell.column()))
        .map(String::from)
        .collect();
    let unnumbered = |labels: &[String]| (!labels.is_empty()).then(|| row(String::new(), labels));
    let rows = unnumbered(headings).into_iter().chain(rows).chain(unnumbered(&letters));
    // A lone 1 would be read back as a move.
    rows.chain(unnumbered(&digits).filter(|_| digits.len() > 1)).collect::<Vec<_>>().join("\n")
}

//! Boards in plain text, in a form that `--file` reads back.

use mnk_rules::{Cell, Outcome, Player, Position, Rules};

/// The board with its coordinates, and the run that ended the game in capitals. The last line has
/// no line feed.
pub(crate) fn board(position: &Position) -> String {
    let line: Vec<Cell> = position.winning_line().collect();
    labelled(position.rules(), |cell| {
        let symbol = position.get(cell).map_or('.', Player::symbol);
        if line.contains(&cell) { symbol.to_ascii_uppercase() } else { symbol }.to_string()
    })
}

/// A board that shows `label` of each cell, in columns as wide as the widest label.
pub(crate) fn labelled(rules: Rules, label: impl FnMut(Cell) -> String) -> String {
    let cells: Vec<Cell> = rules.cells().collect();
    let labels: Vec<String> = cells.iter().copied().map(label).collect();
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let margin = rules.height().to_string().len();
    let row = |heading: String, labels: &[String]| {
        let labels: String = labels.iter().map(|label| format!(" {label:>width$}")).collect();
        format!("{heading:>margin$} {labels}")
    };
    let numbers = (1..=rules.height()).rev().map(|number| number.to_string());
    let rows =
        numbers.zip(labels.chunks(rules.width())).map(|(number, labels)| row(number, labels));
    let letters: Vec<String> =
        cells[..rules.width()].iter().map(|cell| cell.letter().into()).collect();
    rows.chain([row(String::new(), &letters)]).collect::<Vec<_>>().join("\n")
}

/// How the game stands: `x to move`, `o wins: a1 b2 c3`, `draw`.
pub(crate) fn status(position: &Position) -> String {
    let line = cells(position.winning_line());
    let owner = position.winning_line().next().and_then(|cell| position.get(cell));
    match position.outcome() {
        None => format!("{} to move", position.side()),
        Some(Outcome::Draw) => "draw".into(),
        Some(Outcome::Win(winner)) if owner == Some(!winner) => {
            format!("{winner} wins: {} made the line {line}", winner.opponent())
        }
        Some(Outcome::Win(winner)) => format!("{winner} wins: {line}"),
    }
}

/// Cells with spaces between them.
pub(crate) fn cells(cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}

//! The best few moves of an analysis, each with its line.

use mnk_ai::Analysis;
use mnk_rules::{Cell, Position, Rules};

use super::phrases;

/// The lines that are shown unless another number is asked for.
pub const BEST_LINES: usize = 5;

/// The moves of a line that fit a row of text.
const LINE_LENGTH: usize = 15;

/// Whether a board has too many cells for a value on each to be read.
pub fn is_large(rules: Rules) -> bool {
    !rules.has_gravity() && rules.size().area() > Analysis::FEW_MOVES
}

/// The place of the move on `cell` among the lines, from 1.
pub fn rank(analysis: &Analysis, cell: Cell) -> Option<usize> {
    analysis.lines().iter().position(|line| line.move_value().cell() == cell).map(|index| index + 1)
}

/// The position at the end of a line of legal moves.
pub(crate) fn end(position: &Position, line: &[Cell]) -> Position {
    line.iter().fold(position.clone(), |end, &cell| end.after(cell).expect("the line is legal"))
}

/// What the percentages of an analysis mean.
pub fn scale(mover: &str, depth: u32) -> String {
    format!("A percentage is not proved: it is what {mover} may score, as seen at depth {depth}.")
}

/// A row for each line, such as `1. 54%  j9 k8 j10`. The last has no line feed.
pub fn table(analysis: &Analysis) -> String {
    let worths =
        Vec::from_iter(analysis.lines().iter().map(|line| phrases::worth(line.move_value())));
    let width = worths.iter().map(String::len).max().unwrap_or(0);
    let margin = worths.len().to_string().len();
    let rows = (1..).zip(analysis.lines()).zip(worths).map(|((rank, line), worth)| {
        let cells = phrases::cells(line.pv().iter().copied().take(LINE_LENGTH));
        let more = if line.pv().len() > LINE_LENGTH { " ..." } else { "" };
        format!("{rank:>margin$}. {worth:>width$}  {cells}{more}")
    });
    rows.collect::<Vec<_>>().join("\n")
}

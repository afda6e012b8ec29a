//! A board drawn as a grid with the stones on its crossings: `├┼●○┼┤`.

use crate::notation::mark;

/// Whether `c` shows an empty point: a crossing, an edge or a corner.
fn is_crossing(c: char) -> bool {
    matches!(c, '+' | '十' | '┌'..='╋' | '╒'..='╰')
}

/// The points of `cells`, which are in plain characters and without labels, with `.` for each
/// crossing. `None` if there is no crossing, or anything but points and the lines between them.
pub(super) fn points(cells: &str) -> Option<String> {
    let is_between = |c: char| c.is_whitespace() || "─━═-|()[]".contains(c);
    let point = |c| if is_crossing(c) { Some('.') } else { mark(c).map(|_| c) };
    cells
        .contains(is_crossing)
        .then(|| cells.chars().filter(|&c| !is_between(c)).map(point).collect())?
}

/// Whether a line must be a row of such a board. Without a stone or a label it may be a table's ruling.
pub(super) fn is_row((label, cells): (Option<usize>, &str)) -> bool {
    points(cells).is_some_and(|points| label.is_some() || points.contains(['x', 'o']))
}

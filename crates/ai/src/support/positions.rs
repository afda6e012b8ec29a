//! Small facts about cells and positions.

use mnk_grid::{Direction, Symmetry};
use mnk_rules::{Cell, Player, Position, Rules};

/// The Chebyshev distance: how many steps in the eight directions lead from `a` to `b`.
pub(crate) fn distance(a: Cell, b: Cell) -> usize {
    a.column().abs_diff(b.column()).max(a.row().abs_diff(b.row()))
}

/// `position` after a move that a search gave, and that is therefore legal.
pub(crate) fn after(position: &Position, cell: Cell) -> Position {
    position.after(cell).expect("searches give legal moves")
}

pub(crate) fn end_of(position: &Position, line: &[Cell]) -> Position {
    line.iter().fold(position.clone(), |end, &cell| after(&end, cell))
}

/// Whether so few cells are empty that the whole game tree is searched in about a millisecond.
pub(crate) fn is_tiny(position: &Position) -> bool {
    position.empty_count() <= 9
}

pub(crate) fn is_empty_board(position: &Position) -> bool {
    position.empty_count() == position.rules().size().area()
}

/// Each window's cells. The book of gomoku depends on this order.
pub(crate) fn windows(rules: Rules) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
    let rows = Direction::ALL.into_iter().flat_map(move |direction| rules.size().lines(direction));
    let windows = rows.flat_map(move |row| row.windows(rules.k()));
    windows.map(move |window| window.positions().filter_map(move |pos| rules.cell(pos)))
}

/// Whether `b` lies along a line from `a`, at most `reach` steps away.
pub(crate) fn are_in_line(a: Cell, b: Cell, reach: usize) -> bool {
    let (columns, rows) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
    columns.max(rows) <= reach && (columns == 0 || rows == 0 || columns == rows)
}

/// The symmetries that leave `position` as it is, the identity first.
pub(crate) fn symmetries_of(position: &Position) -> impl Iterator<Item = Symmetry> {
    let (marks, size) = (position.marks(), position.rules().size());
    let keeps =
        move |it: &Symmetry| size.positions().all(|pos| marks[pos] == marks[it.apply(pos, size)]);
    position.rules().variant().symmetries().filter(keeps)
}

/// The marks of the least of a position's images, in reading order. It costs less than [`Position::canonical`].
pub(crate) fn least_marks(position: &Position) -> Vec<Option<Player>> {
    let (marks, size) = (position.marks(), position.rules().size());
    let image = |it: Symmetry| size.positions().map(|pos| marks[it.apply(pos, size)]).collect();
    position.rules().variant().symmetries().map(image).min().unwrap_or_default()
}

//! Small facts about cells and positions.

use mnk_grid::Direction;
use mnk_rules::{Cell, Position, Rules};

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

//! The runs of k cells in which a game can be won.

use mnk_grid::Direction;
use mnk_rules::{Cell, Rules};

/// Each window's cells. The book of gomoku depends on this order.
pub(crate) fn windows(rules: Rules) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
    let rows = Direction::ALL.into_iter().flat_map(move |direction| rules.size().lines(direction));
    let windows = rows.flat_map(move |row| row.windows(rules.k()));
    windows.map(move |window| window.positions().filter_map(move |pos| rules.cell(pos)))
}

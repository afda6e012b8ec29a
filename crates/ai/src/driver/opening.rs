//! Play and analysis from the opening book.

use mnk_rules::{Cell, Position};

use super::after;
use crate::{MoveValue, book};

/// The value of the move on `cell`, if the book has the position after it.
pub(super) fn move_value(position: &Position, cell: Cell) -> Option<MoveValue> {
    let (value, plies) = book::look_up(&after(position, cell))?;
    Some(MoveValue { cell, value: Some(!value), plies: plies.map(|plies| plies + 1), score: None })
}

/// The moves that the book shows to be best. It may know a position and none of those after it.
pub(super) fn best_moves(position: &Position) -> Vec<Cell> {
    let Some((value, plies)) = book::look_up(position) else { return vec![] };
    let moves = position.legal_moves().filter_map(|cell| move_value(position, cell));
    moves.filter(|it| (it.value, it.plies) == (Some(value), plies)).map(|it| it.cell).collect()
}

/// Continues a line for as long as the book goes, along the best moves that lie nearest the middle.
pub(super) fn extend_line(position: &Position, line: &mut Vec<Cell>) {
    let off_centre = |cell: &Cell| (2 * cell.column() + 1).abs_diff(position.rules().width());
    let mut end = line.iter().fold(position.clone(), |end, &cell| after(&end, cell));
    while let Some(cell) = best_moves(&end).into_iter().min_by_key(off_centre) {
        line.push(cell);
        end = after(&end, cell);
    }
}

//! Play and analysis from the opening book.

use mnk_rules::{Cell, Position};

use super::after;
use crate::budget::Budget;
use crate::{MoveValue, Source, Value, book};

/// The value of the move on `cell`, if it ends the game or the book has the position after it.
pub(super) fn move_value(position: &Position, cell: Cell, budget: &Budget) -> Option<MoveValue> {
    let next = after(position, cell);
    let (value, plies) = match next.outcome() {
        Some(outcome) => (Value::of(outcome, next.side()), outcome.winner().map(|_| 0)),
        None => book::look_up(&next).inspect(|_| budget.note_source(Source::Book))?,
    };
    Some(MoveValue { cell, value: Some(!value), plies: plies.map(|plies| plies + 1), score: None })
}

/// All the best moves of a position in the book, if the book has the positions after them too.
pub(super) fn best_moves(position: &Position, budget: &Budget) -> Option<Vec<MoveValue>> {
    let (value, plies) = book::look_up(position)?;
    let moves = position.legal_moves().filter_map(|cell| move_value(position, cell, budget));
    let best: Vec<_> = moves.filter(|it| (it.value, it.plies) == (Some(value), plies)).collect();
    (!best.is_empty()).then_some(best).inspect(|_| budget.note_source(Source::Book))
}

/// Continues a line for as long as the book goes, along the best moves that lie nearest the middle.
pub(super) fn extend_line(position: &Position, line: &mut Vec<Cell>, budget: &Budget) {
    let off_centre = |it: &MoveValue| (2 * it.cell.column() + 1).abs_diff(position.rules().width());
    let mut end = line.iter().fold(position.clone(), |end, &cell| after(&end, cell));
    while let Some(best) =
        best_moves(&end, budget).and_then(|all| all.into_iter().min_by_key(off_centre))
    {
        line.push(best.cell);
        end = after(&end, best.cell);
    }
}

//! Play and analysis from the opening book.

use mnk_rules::{Cell, Position};

use super::{Driver, after, end_of};
use crate::book::{self, Entry};
use crate::budget::Budget;
use crate::{MoveValue, Source, Verdict};

const NODES_FOR_A_QUICK_WIN: u64 = 1_000;

impl Driver {
    /// The line of a quick win in a position of a strategy, which takes no notice of the stones that it does not need.
    pub(super) fn win_before_the_book(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Option<Vec<Cell>> {
        book::look_up(position).filter(|entry| !entry.moves.is_empty())?;
        self.threat_line(position, position.side(), &budget.at_most(NODES_FOR_A_QUICK_WIN))
    }
}

/// The value that the book has for a position, and as much of the best line.
pub(crate) fn verdict(position: &Position) -> Option<Verdict> {
    let Entry { value, plies, .. } = book::look_up_either_side(position)?;
    let mut pv = vec![];
    extend_line(position, &mut pv);
    Some(Verdict { plies, source: Some(Source::Book), ..Verdict::proved(value, pv) })
}

/// The moves whose values the book has.
pub(super) fn move_values(position: &Position) -> Vec<MoveValue> {
    let named = book::look_up(position).filter(|entry| !entry.moves.is_empty());
    if let Some(Entry { value, plies, moves }) = named {
        let named = |cell| MoveValue { cell, value: Some(value), plies, score: None };
        return moves.into_iter().map(named).collect();
    }
    let by_next = |cell| {
        let Entry { value, plies, .. } = book::exact(&after(position, cell))?;
        Some(MoveValue { cell, value: Some(!value), plies: plies.map(|it| it + 1), score: None })
    };
    position.legal_moves().filter_map(by_next).collect()
}

/// The moves that the book shows to be best. It may know a position and none of those after it.
pub(super) fn best_moves(position: &Position) -> Vec<Cell> {
    let Some(Entry { value, plies, .. }) = book::look_up(position) else { return vec![] };
    let moves = move_values(position).into_iter();
    moves.filter(|it| (it.value, it.plies) == (Some(value), plies)).map(|it| it.cell).collect()
}

/// Continues a line for as long as the book goes, along the best moves that lie nearest the middle.
pub(super) fn extend_line(position: &Position, line: &mut Vec<Cell>) {
    let off_centre = |cell: &Cell| (2 * cell.column() + 1).abs_diff(position.rules().width());
    let mut end = end_of(position, line);
    while let Some(cell) = best_moves(&end).into_iter().min_by_key(off_centre) {
        line.push(cell);
        end = after(&end, cell);
    }
}

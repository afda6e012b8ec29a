//! The opening books: results that `cargo xtask book` has computed with our own provers.
//!
//! Play and analysis read them, and say so. A proof never does.

pub(crate) mod connect4;
#[cfg_attr(not(feature = "training"), expect(unreachable_pub))]
pub(crate) mod strategy;

use mnk_rules::{Cell, Position};

use crate::answer::{MoveValue, Source, Value, Verdict};
use crate::support::{after, end_of};

/// What a book knows of a position.
#[derive(Debug, PartialEq)]
pub(crate) struct Entry {
    /// For the side to move.
    pub(crate) value: Value,
    pub(crate) plies: Option<u32>,
    /// Moves that keep the value. A book that has the length of the game names none, and has the next positions instead.
    pub(crate) moves: Vec<Cell>,
}

pub(crate) fn look_up(position: &Position) -> Option<Entry> {
    let Some(book) = strategy::book(position.rules()) else { return exact(position) };
    let moves = position.to_move().map(|_| book.winning_moves(position))?;
    (!moves.is_empty()).then_some(Entry { value: Value::Win, plies: None, moves })
}

/// The same from a book of exact results, by which moves can be ranked. A strategy has only the loser's best moves, and
/// would make all its others seem better.
fn exact(position: &Position) -> Option<Entry> {
    let (value, plies) = connect4::look_up(position).filter(|_| position.outcome().is_none())?;
    Some(Entry { value, plies, moves: vec![] })
}

/// The value that the book has for a position, and as much of the best line. A position is also lost if a winning move
/// of the book leads to it.
pub(crate) fn verdict(position: &Position) -> Option<Verdict> {
    position.to_move()?;
    let was_winning = |cell| {
        let mut before = position.clone();
        before.undo(cell).is_ok() && look_up(&before).is_some_and(|it| it.moves.contains(&cell))
    };
    let (value, plies) = match look_up(position) {
        Some(entry) => (entry.value, entry.plies),
        None => position.rules().cells().any(was_winning).then_some((Value::Loss, None))?,
    };
    let mut pv = vec![];
    extend_line(position, &mut pv);
    Some(Verdict { plies, source: Some(Source::Book), ..Verdict::proved(value, pv) })
}

/// The moves whose values the book has.
pub(crate) fn move_values(position: &Position) -> Vec<MoveValue> {
    let named = look_up(position).filter(|entry| !entry.moves.is_empty());
    if let Some(Entry { value, plies, moves }) = named {
        let named = |cell| MoveValue { cell, value: Some(value), plies, score: None };
        return moves.into_iter().map(named).collect();
    }
    let by_next = |cell| {
        let Entry { value, plies, .. } = exact(&after(position, cell))?;
        Some(MoveValue { cell, value: Some(!value), plies: plies.map(|it| it + 1), score: None })
    };
    position.legal_moves().filter_map(by_next).collect()
}

/// The moves that the book shows to be best. It may know a position and none of those after it.
pub(crate) fn best_moves(position: &Position) -> Vec<Cell> {
    let Some(Entry { value, plies, .. }) = look_up(position) else { return vec![] };
    let moves = move_values(position).into_iter();
    moves.filter(|it| (it.value, it.plies) == (Some(value), plies)).map(|it| it.cell).collect()
}

/// Continues a line for as long as the book goes, along the best moves that lie nearest the middle.
pub(crate) fn extend_line(position: &Position, line: &mut Vec<Cell>) {
    let off_centre = |cell: &Cell| (2 * cell.column() + 1).abs_diff(position.rules().width());
    let mut end = end_of(position, line);
    while let Some(cell) = best_moves(&end).into_iter().min_by_key(off_centre) {
        line.push(cell);
        end = after(&end, cell);
    }
}

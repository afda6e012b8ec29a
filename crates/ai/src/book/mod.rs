//! The opening books: results that `cargo xtask book` has computed with our own provers.
//!
//! Play and analysis read them, and say so. A proof never does.

#[cfg(feature = "books")]
#[cfg_attr(not(feature = "training"), expect(unreachable_pub))]
pub mod connect4;
#[cfg(feature = "books")]
#[cfg_attr(not(feature = "training"), expect(unreachable_pub))]
pub mod gomoku;

use mnk_rules::{Cell, Position};

use crate::Value;

/// What a book knows of a position.
#[derive(Debug, PartialEq)]
pub(crate) struct Entry {
    /// For the side to move.
    pub(crate) value: Value,
    pub(crate) plies: Option<u32>,
    /// Moves that keep the value. A book that has the length of the game names none, and has the next positions instead.
    pub(crate) moves: Vec<Cell>,
}

/// Like [`look_up`], and also knows that a position is lost if a winning move of the book leads to it.
pub(crate) fn look_up_either_side(position: &Position) -> Option<Entry> {
    let (rules, last) = (position.rules(), !position.to_move()?);
    let was_winning = |cell: Cell| {
        let mut marks = position.marks().clone();
        marks[rules.pos(cell)?] = None;
        let entry = look_up(&Position::from_marks(rules, marks, last).ok()?)?;
        entry.moves.contains(&cell).then(|| Entry {
            value: !entry.value,
            plies: None,
            moves: vec![],
        })
    };
    let mut stones = rules.cells().filter(|&cell| position.get(cell) == Some(last));
    look_up(position).or_else(|| stones.find_map(was_winning))
}

#[cfg(feature = "books")]
pub(crate) fn look_up(position: &Position) -> Option<Entry> {
    if position.rules() != mnk_rules::Rules::GOMOKU || position.outcome().is_some() {
        return exact(position);
    }
    let moves = gomoku::winning_moves(position);
    (!moves.is_empty()).then_some(Entry { value: Value::Win, plies: None, moves })
}

/// The same from a book of exact results, by which moves can be ranked. A strategy has only the loser's best moves, and
/// would make all its others seem better.
#[cfg(feature = "books")]
pub(crate) fn exact(position: &Position) -> Option<Entry> {
    let (value, plies) = connect4::look_up(position).filter(|_| position.outcome().is_none())?;
    Some(Entry { value, plies, moves: vec![] })
}

#[cfg(not(feature = "books"))]
pub(crate) use self::look_up as exact;

#[cfg(not(feature = "books"))]
pub(crate) fn look_up(_: &Position) -> Option<Entry> {
    None
}

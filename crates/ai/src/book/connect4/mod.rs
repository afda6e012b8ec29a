//! The book of Connect Four: the exact results of its first positions.
//!
//! The file is a header line and then little-endian 32-bit entries in rising order. An entry is a position's key,
//! above six bits for the length of the game.

#[cfg(test)]
mod tests;

use mnk_rules::{Cell, Position, Rules};

use crate::answer::Value;
use crate::support::DataFile;

pub(crate) const HEADER: &[u8] = b"mnk connect4 book 1\n";
pub(crate) const LENGTH_BITS: u32 = 6;

/// A key of more stones would not fit an entry.
#[cfg_attr(not(feature = "training"), expect(unreachable_pub))]
pub const MOST_STONES: usize = 10;

/// The value of a position for the side to move and, unless it is a draw, the plies to the end.
pub(super) fn look_up(position: &Position) -> Option<(Value, Option<u32>)> {
    let key = key(position)?;
    let index = entries().binary_search_by_key(&key, |entry| read(entry).0).ok()?;
    Some(match read(&entries()[index]).1 {
        0 => (Value::Draw, None),
        plies => (if plies % 2 == 1 { Value::Win } else { Value::Loss }, Some(plies)),
    })
}

fn entries() -> &'static [[u8; 4]] {
    DataFile::ConnectFourBook.contents().map_or(&[], |file| file[HEADER.len()..].as_chunks().0)
}

/// An entry's key and its plies, which are 0 for a draw.
fn read(entry: &[u8; 4]) -> (u32, u32) {
    let entry = u32::from_le_bytes(*entry);
    (entry >> LENGTH_BITS, entry % (1 << LENGTH_BITS))
}

/// The columns as a number in base three: 1 for a stone of the side to move and 2 for another, from the bottom up, and
/// 0 between columns. It is read from the left or from the right, whichever gives less.
pub(crate) fn key(position: &Position) -> Option<u32> {
    let rules = position.rules();
    if rules != Rules::CONNECT_FOUR || position.mark_count() > MOST_STONES {
        return None;
    }
    let append = |key: u32, column: usize| {
        let stones = (0..rules.height()).map_while(|row| position.get(Cell::new(column, row)?));
        stones.fold(3 * key, |key, stone| 3 * key + 1 + u32::from(stone != position.side()))
    };
    Some((0..rules.width()).fold(0, append).min((0..rules.width()).rev().fold(0, append)))
}

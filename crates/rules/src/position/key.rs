//! A Zobrist key, with SplitMix64 in place of a table of random numbers.

use super::Position;
use crate::{Cell, Player};

impl Position {
    /// A 64-bit hash for a transposition table or a book. It takes constant time, and is the same
    /// on every platform and in every run and release. Equal positions have equal keys.
    ///
    /// It is the XOR of one number for each fact below. The fact's bytes, padded with zeros, are read
    /// as a little-endian `u64`, and its number is the first output of SplitMix64 from that seed.
    ///
    /// | Fact | Bytes |
    /// | --- | --- |
    /// | The rules | 0, width, height, k, the rule's index in [`Rule::ALL`](crate::Rule::ALL), 1 for gravity or else 0 |
    /// | Each stone of x | 1, [column](Cell::column), [row](Cell::row) |
    /// | Each stone of o | 2, column, row |
    /// | The [side](Self::side) is o | 3 |
    /// | A [foul](Self::foul) ended the game | 4, column, row |
    pub fn key(&self) -> u64 {
        let rules = self.rules;
        let [width, height, k] = [rules.width(), rules.height(), rules.k()].map(|it| it as u8);
        let game = number([0, width, height, k, rules.rule() as u8, rules.has_gravity().into()]);
        let side = if self.side == Player::O { number([3, 0, 0, 0, 0, 0]) } else { 0 };
        game ^ self.stones_key ^ side ^ self.foul().map_or(0, |(cell, _)| of_cell(4, cell))
    }
}

pub(super) fn of_stone(owner: Player, cell: Cell) -> u64 {
    of_cell(1 + owner as u8, cell)
}

fn of_cell(kind: u8, cell: Cell) -> u64 {
    number([kind, cell.column() as u8, cell.row() as u8, 0, 0, 0])
}

fn number([a, b, c, d, e, f]: [u8; 6]) -> u64 {
    let z = u64::from_le_bytes([a, b, c, d, e, f, 0, 0]).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

//! What the gravity prover knows of a game before it searches.

use std::ops::Deref;

use mnk_rules::Rules;

use super::shortcuts::Shortcuts;
use crate::board::gravity::Bitboard;
use crate::support::Bits;

/// A game's bitboard, with the shortcuts that its search takes.
pub(super) struct Board<const W: usize, const L: usize> {
    bitboard: Bitboard<W, L>,
    shortcuts: Shortcuts,
    /// By cell.
    rests: Vec<RestOfColumn<W, L>>,
}

impl<const W: usize, const L: usize> Board<W, L> {
    pub(super) fn new(rules: Rules, wanted: Shortcuts) -> Self {
        let (mut bitboard, shortcuts) = (Bitboard::new(rules), wanted.sound_in(rules.variant()));
        bitboard.has_forced_moves = shortcuts.contains(Shortcuts::FORCED_MOVES);
        Self { rests: RestOfColumn::all(&bitboard), bitboard, shortcuts }
    }

    #[inline(always)]
    pub(super) fn rest_of_column(&self, cell: usize) -> &RestOfColumn<W, L> {
        &self.rests[cell]
    }

    #[inline(always)]
    pub(super) fn may(&self, shortcut: Shortcuts) -> bool {
        Bitboard::<W, L>::IS_STANDARD || self.shortcuts.contains(shortcut)
    }
}

impl<const W: usize, const L: usize> Deref for Board<W, L> {
    type Target = Bitboard<W, L>;

    fn deref(&self) -> &Self::Target {
        &self.bitboard
    }
}

/// A cell and those above it, as [peeling](super::peel) sets them aside.
#[derive(Clone, Copy, Default)]
pub(super) struct RestOfColumn<const W: usize, const L: usize> {
    pub(super) cells: Bits<W>,
    pub(super) lines: Bits<L>,
    /// The upper cells of the pairs, the lines that hold one of those, and the lines that hold a whole pair.
    pub(super) answers: Bits<W>,
    pub(super) answered: Bits<L>,
    pub(super) paired: Bits<L>,
}

impl<const W: usize, const L: usize> RestOfColumn<W, L> {
    /// By cell.
    fn all(board: &Bitboard<W, L>) -> Vec<Self> {
        let mut all = vec![Self::default(); board.width() * (board.height() + 1)];
        for cell in (0..all.len()).rev().filter(|&it| it % (board.height() + 1) < board.height()) {
            let (mut rest, lines) = (all[cell + 1], board.through(cell));
            if !board.upper_cells().contains(cell) {
                rest.answers.set(cell + 1, true);
                rest.answered |= board.through(cell + 1);
                rest.paired |= board.through(cell + 1) & lines;
            }
            all[cell] =
                Self { cells: rest.cells | Bits::single(cell), lines: rest.lines | lines, ..rest };
        }
        all
    }
}

//! A position on a bitboard.

use mnk_rules::Position;

use super::Bitboard;
use crate::support::Bits;

/// Indices of a node's pairs.
pub(crate) const MOVER: usize = 0;
pub(crate) const WAITER: usize = 1;

/// A game that no line has ended.
#[derive(Clone, Copy)]
pub(crate) struct Node<const W: usize, const L: usize> {
    pub(crate) stones: [Bits<W>; 2],
    /// The stones, and the cells of any column that is [left out](Self::without_columns).
    filled: Bits<W>,
    /// The empty cells that would complete a line, playable or not.
    pub(crate) threats: [Bits<W>; 2],
    /// The lines that can still be made. With the heights of the columns, they decide the rest of the game.
    pub(crate) open: [Bits<L>; 2],
    pub(crate) empty_count: i32,
    /// The sum of the stones' [place values](Bitboard::place_value).
    pub(crate) heights: u32,
}

impl<const W: usize, const L: usize> Node<W, L> {
    pub(crate) fn new(board: &Bitboard<W, L>, position: &Position) -> Self {
        let mut stones = [Bits::EMPTY; 2];
        for (row, marks) in position.marks().rows().rev().enumerate() {
            for (column, mark) in marks.iter().enumerate() {
                let side = if *mark == Some(position.side()) { MOVER } else { WAITER };
                stones[side].set(column * (board.height() + 1) + row, mark.is_some());
            }
        }
        let empty = board.cells() - stones[MOVER] - stones[WAITER];
        let open = |side: usize| {
            let unblocked = board.lines_in(stones[side] | empty);
            stones[side].iter().fold(unblocked, |lines, cell| lines - board.spoilt_by(cell))
        };
        Self {
            stones,
            filled: stones[MOVER] | stones[WAITER],
            threats: stones.map(|own| board.threats(own, empty)),
            open: [MOVER, WAITER].map(open),
            empty_count: empty.len() as i32,
            heights: (board.cells() - empty)
                .iter()
                .map(|cell| board.place_value(cell))
                .fold(0, u32::wrapping_add),
        }
    }

    #[inline(always)]
    pub(crate) fn filled(&self) -> Bits<W> {
        self.filled
    }

    #[inline(always)]
    pub(crate) fn playable(&self, board: &Bitboard<W, L>) -> Bits<W> {
        board.resting_on(self.filled())
    }

    /// The node after a move that makes no line.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn after(&self, board: &Bitboard<W, L>, cell: usize) -> Self {
        let stone = Bits::single(cell);
        let (own, empty) = (self.stones[MOVER] | stone, board.cells() - self.filled() - stone);
        Self {
            stones: [self.stones[WAITER], own],
            filled: self.filled | stone,
            threats: [self.threats[WAITER] - stone, board.threats(own, empty)],
            open: [
                self.open[WAITER] - board.through(cell),
                self.open[MOVER] - board.spoilt_by(cell),
            ],
            empty_count: self.empty_count - 1,
            heights: self.heights.wrapping_add(board.place_value(cell)),
        }
    }

    /// The node with the empty cells of some `columns` filled, and each side's `closed` lines closed. The mover is `given`
    /// some of the cells, and the rest are nobody's. Its stones may then hold a line that is not open.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn without_columns(
        &self,
        board: &Bitboard<W, L>,
        columns: Bits<W>,
        given: Bits<W>,
        closed: [Bits<L>; 2],
    ) -> Self {
        let (own, filled) = (self.stones[MOVER] | given, self.filled | columns);
        Self {
            stones: [own, self.stones[WAITER]],
            filled,
            threats: [board.threats(own, board.cells() - filled), self.threats[WAITER] - columns],
            open: [MOVER, WAITER].map(|side| self.open[side] - closed[side]),
            empty_count: self.empty_count - columns.len() as i32,
            heights: columns
                .iter()
                .map(|cell| board.place_value(cell))
                .fold(self.heights, u32::wrapping_add),
        }
    }

    /// The cells on which the mover wins at once.
    #[inline(always)]
    pub(crate) fn winning_moves(&self, board: &Bitboard<W, L>) -> Bits<W> {
        (self.playable(board) & self.threats[MOVER]).only_if(board.line_wins())
    }

    /// The moves that do not lose at once, if the mover has no winning move.
    ///
    /// Where a line wins, the other side's playable threat has to be blocked, two cannot be, and a stone just beneath
    /// a threat makes it playable. No stone of the mover stops a threat in any other way.
    #[inline(always)]
    pub(crate) fn safe_moves(&self, board: &Bitboard<W, L>) -> Bits<W> {
        let playable = self.playable(board);
        if !(Bitboard::<W, L>::IS_STANDARD || board.has_forced_moves) {
            return playable - self.threats[MOVER];
        }
        let blocks = playable & self.threats[WAITER];
        let moves = playable.only_if(blocks.is_empty()) | blocks.only_if(!blocks.has_two());
        moves - (self.threats[WAITER] >> 1)
    }

    /// The moves that win, or else those that are safe. If all lose at once, a block does not look like giving up.
    pub(crate) fn sensible_moves(&self, board: &Bitboard<W, L>) -> Bits<W> {
        let playable = self.playable(board);
        let blocks = (playable & self.threats[WAITER]).only_if(board.line_wins());
        let kinds = [self.winning_moves(board), self.safe_moves(board), blocks];
        kinds.into_iter().find(|moves| !moves.is_empty()).unwrap_or(playable)
    }
}

//! A position as the gravity prover sees it, and its scores.

use mnk_rules::Position;

use super::board::Board;
use super::shortcuts::Shortcuts;
use crate::bits::Bits;

/// For the side to move: 0 is a draw, and a win counts 1 on the board's last two cells and 1 more for every two cells
/// sooner. A loss is the negative of the winner's score. A score does not depend on where the search began.
pub(super) type Score = i32;

/// The score of a win that leaves `empty` cells empty. Less than none means that the board is full first.
#[inline(always)]
pub(super) fn win_leaving(empty: i32) -> Score {
    ((empty + 2) >> 1).max(0)
}

/// Indices of a node's pairs.
pub(crate) const MOVER: usize = 0;
pub(crate) const WAITER: usize = 1;

/// A game that no line has ended.
#[derive(Clone, Copy)]
pub(crate) struct Node<const W: usize, const L: usize> {
    pub(crate) stones: [Bits<W>; 2],
    /// The empty cells that would complete a line, playable or not.
    pub(crate) threats: [Bits<W>; 2],
    /// The lines that can still be made. With the heights of the columns, they decide the rest of the game.
    pub(crate) open: [Bits<L>; 2],
    pub(crate) empty_count: i32,
    /// The sum of the stones' [place values](Board::place_value).
    pub(super) heights: u32,
}

impl<const W: usize, const L: usize> Node<W, L> {
    pub(crate) fn new(board: &Board<W, L>, position: &Position) -> Self {
        let mut stones = [Bits::EMPTY; 2];
        for (row, marks) in position.marks().rows().rev().enumerate() {
            for (column, mark) in marks.iter().enumerate() {
                let side = if *mark == Some(position.side()) { MOVER } else { WAITER };
                stones[side].set(column * (board.height() + 1) + row, mark.is_some());
            }
        }
        let empty = board.cells() - stones[MOVER] - stones[WAITER];
        Self {
            stones,
            threats: stones.map(|own| board.threats(own, empty)),
            open: stones.map(|own| board.open_lines(own, empty)),
            empty_count: empty.len() as i32,
            heights: (board.cells() - empty)
                .iter()
                .map(|cell| board.place_value(cell))
                .fold(0, u32::wrapping_add),
        }
    }

    #[inline(always)]
    pub(crate) fn filled(&self) -> Bits<W> {
        self.stones[MOVER] | self.stones[WAITER]
    }

    #[inline(always)]
    pub(crate) fn playable(&self, board: &Board<W, L>) -> Bits<W> {
        board.resting_on(self.filled())
    }

    /// The node after a move that makes no line.
    #[inline(always)]
    pub(crate) fn after(&self, board: &Board<W, L>, cell: usize) -> Self {
        let stone = Bits::single(cell);
        let (own, empty) = (self.stones[MOVER] | stone, board.cells() - self.filled() - stone);
        let own_open =
            if board.overline_counts() { self.open[MOVER] } else { board.open_lines(own, empty) };
        Self {
            stones: [self.stones[WAITER], own],
            threats: [self.threats[WAITER] - stone, board.threats(own, empty)],
            open: [self.open[WAITER] - board.through(cell), own_open],
            empty_count: self.empty_count - 1,
            heights: self.heights.wrapping_add(board.place_value(cell)),
        }
    }

    /// The cells on which the mover wins at once.
    #[inline(always)]
    pub(crate) fn winning_moves(&self, board: &Board<W, L>) -> Bits<W> {
        (self.playable(board) & self.threats[MOVER]).only_if(board.line_wins())
    }

    /// The moves that do not lose at once, if the mover has no winning move.
    ///
    /// Where a line wins, the other side's playable threat has to be blocked, two cannot be, and a stone just beneath
    /// a threat makes it playable. No stone of the mover stops a threat in any other way.
    #[inline(always)]
    pub(crate) fn safe_moves(&self, board: &Board<W, L>) -> Bits<W> {
        let playable = self.playable(board);
        if !board.may(Shortcuts::FORCED_MOVES) {
            return playable - self.threats[MOVER];
        }
        let blocks = playable & self.threats[WAITER];
        let moves = playable.only_if(blocks.is_empty()) | blocks.only_if(!blocks.has_two());
        moves - (self.threats[WAITER] >> 1)
    }

    /// The mover's score if it has no safe move, which is 0 on a full board.
    #[inline(always)]
    pub(super) fn worst_score(&self, board: &Board<W, L>) -> Score {
        -win_leaving(self.empty_count - if board.line_wins() { 2 } else { 1 })
    }

    /// The most that the mover can score if it has no winning move.
    #[inline(always)]
    pub(super) fn best_score(&self, board: &Board<W, L>) -> Score {
        match board.line_wins() {
            true => win_leaving(self.empty_count - 3),
            // It wins only by a line of the other side.
            false if self.open[WAITER].is_empty() => 0,
            false => win_leaving(self.empty_count - 2),
        }
    }
}

//! What a [zone](super::zone) has to hold besides under renju and caro.
//!
//! There a defending stone can also change a verdict that the proof relied on: that a five is not enclosed, that a move of
//! x is no foul or that it is one, and that x has a move at all. Each verdict adds what it depends on.

use mnk_rules::Player;

use super::windows::Windows;
use super::zone::Zone;
use crate::board::patterns::{Board, Square};

/// A verdict that hangs on more stones than these, one upon another, is taken to depend on the whole board.
const MOST_STONES_ABOVE: usize = 3;

/// A stone takes one square, and lies near sixteen others, of which a foul needs two stones near it.
const SQUARES_A_STONE_FORBIDS: u32 = 1 + 16 / 2;

impl Zone {
    /// Adds what lets the side to move finish on `five`. Under caro, that is the squares beyond its ends.
    pub(crate) fn rely_on_five(&mut self, board: &Board, five: Square) {
        if board.lines_can_be_enclosed {
            let ends = board.runs_of_five(five, board.side()).flat_map(|(_, ends)| ends);
            self.squares.extend(ends.filter(|&end| board.empty().contains(end)));
        }
    }

    /// Adds what lets the attacker, who is to move, play on `square`.
    ///
    /// A stone of o only closes windows of x. So a move with at most one three, real or false, stays legal whatever o
    /// adds, and one that would be legal with no stone of o on the board stays so whatever o lacks.
    pub(crate) fn rely_on_legal(&mut self, board: &mut Board, square: Square) {
        if !board.may_be_foul_unopposed(square) {
            return;
        }
        self.kept |= board.support(square);
        if board.may_make_two_threes(square) {
            self.pin(board, square, &mut vec![], None);
        }
    }

    /// Adds what keeps `square` a foul for the defender, who is to move.
    pub(crate) fn rely_on_foul(&mut self, board: &mut Board, square: Square, windows: &Windows) {
        self.pin(board, square, &mut vec![], Some(windows));
    }

    /// Allows no more extra stones than leave the defender a legal move, since the game is drawn without one.
    pub(crate) fn rely_on_a_move(&mut self, board: &Board) {
        if board.has_fouls[board.side() as usize] {
            match board.far_from(Player::X).len().checked_sub(1) {
                Some(spare) => self.limit = self.limit.min((spare / SQUARES_A_STONE_FORBIDS) as u8),
                None => self.cover_all(),
            }
        }
    }

    /// Fixes the fours and threes of a stone of x on `square`, and those of each stone on which it depends whether a
    /// three is real. The stones `above` it are on the board.
    ///
    /// Extra stones of x could also make new ones, so for a defending x the margins of its `windows` forbid that. The first
    /// stone may gain anything but a five, since it stays a foul.
    fn pin(
        &mut self,
        board: &mut Board,
        square: Square,
        above: &mut Vec<Square>,
        windows: Option<&Windows>,
    ) {
        let support = board.support(square);
        self.kept |= support;
        self.squares |= support & *board.empty();
        if let Some(windows) = windows {
            for window in windows.through(square) {
                let taken =
                    above.iter().filter(|&&it| windows.squares[window].contains(it)).count();
                let least = if above.is_empty() { 1 } else { 3 + taken as u8 };
                self.margins[window] = self.margins[window].max(least);
            }
        }
        if !board.may_make_two_threes(square) {
            return;
        }
        if above.len() == MOST_STONES_ABOVE {
            return self.cover_all();
        }
        above.push(square);
        board.play(square);
        board.pass();
        for extension in board.open_fours_at(square).iter() {
            self.pin(board, extension, above, windows);
        }
        board.undo();
        board.undo();
        above.pop();
    }
}

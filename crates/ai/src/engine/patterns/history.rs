//! How each move has fared elsewhere in the search. It corrects the network, which cannot see the tactics at hand.

use super::network::LOGIT_ONE;
use super::pruning::{self, Depth};
use crate::board::patterns::{Board, SQUARES, Square};

/// How each move has fared elsewhere in the search, by the side to move. The network cannot see the tactics at hand.
pub(super) struct History {
    bonuses: Box<[[i16; SQUARES]; 2]>,
    /// The move that last answered each move of the other side.
    counter_moves: Box<[[Option<Square>; SQUARES]; 2]>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { bonuses: Box::new([[0; SQUARES]; 2]), counter_moves: Box::new([[None; SQUARES]; 2]) }
    }

    /// Lets `rank` see what to add to the logit of each square, in fixed point.
    pub(super) fn with_bonuses(&mut self, board: &Board, rank: impl FnOnce(&[i16; SQUARES])) {
        const BONUS: i16 = (pruning::COUNTER_MOVE_BONUS * LOGIT_ONE) as i16;
        let (side, last) = (board.side() as usize, board.recent_move(0));
        let (bonuses, counter) =
            (&mut self.bonuses[side], last.and_then(|it| self.counter_moves[side][it.index()]));
        counter.inspect(|it| bonuses[it.index()] += BONUS);
        rank(bonuses);
        counter.inspect(|it| bonuses[it.index()] -= BONUS);
    }

    pub(super) fn note(&mut self, board: &Board, square: Square, raised_score: bool, depth: Depth) {
        let (target, rate) = pruning::history_update(raised_score, depth);
        let bonus = &mut self.bonuses[board.side() as usize][square.index()];
        *bonus += ((target * LOGIT_ONE - f32::from(*bonus)) * rate) as i16;
    }

    pub(super) fn note_counter_move(&mut self, board: &Board, best: Square) {
        if let Some(last) = board.recent_move(0) {
            self.counter_moves[board.side() as usize][last.index()] = Some(best);
        }
    }
}

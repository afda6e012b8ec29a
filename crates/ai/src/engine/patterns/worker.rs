//! What one thread of the engine owns.

use mnk_rules::Position;

use super::correction::{Corrections, Slots};
use super::evaluator::{Evaluation, Evaluator, Ranked};
use super::network::Network;
use super::network::quantized::LOGIT_ONE;
use super::pruning::{self, Depth};
use crate::board::patterns::{Board, SQUARES, Square, SquareSet};
use crate::engine::{Entry, Score};

/// What one thread keeps between searches, on cache lines of its own.
#[repr(align(128))]
pub(crate) struct Worker {
    pub(crate) board: Board,
    pub(crate) evaluator: Evaluator,
    /// The moves not yet tried, of every node from the root down.
    pub(super) ranked: Vec<Ranked>,
    pub(super) history: History,
    pub(super) corrections: Corrections,
}

impl Worker {
    pub(crate) fn new(position: &Position) -> Self {
        Self {
            board: Board::new(position),
            evaluator: Evaluator::new(position.rules()),
            ranked: Vec::new(),
            history: History::new(),
            corrections: Corrections::new(),
        }
    }

    pub(super) fn load(&mut self, position: &Position, network: &Network) {
        self.board.load(position);
        self.evaluator.load(&self.board, network);
        self.ranked.clear();
    }

    /// Appends `moves` to the stack, each with its logit.
    pub(super) fn rank(&mut self, moves: &SquareSet, eval: &Evaluation, network: &Network) {
        const BONUS: i16 = (pruning::COUNTER_MOVE_BONUS * LOGIT_ONE as f32) as i16;
        let Self { board, evaluator, ranked, history, .. } = self;
        let (side, last) = (board.side() as usize, board.recent_move(0));
        let counter = last.and_then(|it| history.counter_moves[side][it.index()]);
        let bonuses = &mut history.bonuses[side];
        counter.inspect(|it| bonuses[it.index()] += BONUS);
        evaluator.rank(board, bonuses, moves, eval, network, ranked);
        counter.inspect(|it| bonuses[it.index()] -= BONUS);
    }

    /// Learns from what a search `found` in the position on the board, where the network said `eval`.
    pub(super) fn learn(&mut self, slots: Slots, eval: Score, found: Entry) {
        self.corrections.learn(slots, eval, found);
        found.best.inspect(|&best| self.history.note_counter_move(&self.board, best));
    }
}

/// How each move has fared elsewhere in the search, by the side to move. The network cannot see the tactics at hand.
pub(super) struct History {
    /// What to add to the logit of each square, in fixed point.
    bonuses: Box<[[i16; SQUARES]; 2]>,
    /// The move that last answered each move of the other side.
    counter_moves: Box<[[Option<Square>; SQUARES]; 2]>,
}

impl History {
    fn new() -> Self {
        Self { bonuses: Box::new([[0; SQUARES]; 2]), counter_moves: Box::new([[None; SQUARES]; 2]) }
    }

    pub(super) fn note(&mut self, board: &Board, square: Square, raised_score: bool, depth: Depth) {
        let (target, rate) = pruning::history_update(raised_score, depth);
        let bonus = &mut self.bonuses[board.side() as usize][square.index()];
        *bonus += ((target * LOGIT_ONE as f32 - f32::from(*bonus)) * rate) as i16;
    }

    fn note_counter_move(&mut self, board: &Board, best: Square) {
        if let Some(last) = board.recent_move(0) {
            self.counter_moves[board.side() as usize][last.index()] = Some(best);
        }
    }
}

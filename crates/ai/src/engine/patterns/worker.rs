//! What one thread of the engine owns.

use mnk_rules::Position;

use super::correction::{Corrections, Slots};
use super::evaluator::{self, Evaluation, Evaluator, Ranked};
use super::history::History;
use super::network::Network;
use crate::board::patterns::{Board, SquareSet};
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
        let board = Board::new(position);
        Self {
            board,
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
        let Self { board, evaluator, ranked, history, .. } = self;
        history.with_bonuses(board, |bonuses| {
            evaluator::rank(evaluator, board, bonuses, moves, eval, network, ranked);
        });
    }

    /// Learns from what a search `found` in the position on the board, where the network said `eval`.
    pub(super) fn learn(&mut self, slots: Slots, eval: Score, found: Entry) {
        self.corrections.learn(slots, eval, found);
        found.best.inspect(|&best| self.history.note_counter_move(&self.board, best));
    }
}

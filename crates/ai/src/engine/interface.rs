//! What the driver asks of an engine.

use mnk_rules::{Cell, Position};

use super::score;
use crate::Level;
use crate::budget::Budget;

/// What to search for.
pub(crate) struct Request {
    pub(crate) depth: Option<u32>,
    pub(crate) level: Level,
    /// Decides among moves that score about the same.
    pub(crate) seed: u64,
}

/// A search's opinion, which proves nothing.
pub(crate) struct Estimate {
    pub(crate) score: i32,
    pub(crate) depth: u32,
    /// Starts with the best move.
    pub(crate) pv: Vec<Cell>,
}

impl Estimate {
    /// Whether the search believes the game won or lost by force.
    pub(crate) fn is_decisive(&self) -> bool {
        score::is_decisive(self.score)
    }
}

/// A timed search for one game, which keeps its tables between calls.
pub(crate) trait Engine: Send + Sync {
    /// With more than one, the searches have to run inside a rayon pool of this size.
    fn set_threads(&mut self, threads: usize);

    /// Chooses a move in a game that is not over, however little budget there is.
    fn search(&mut self, position: &Position, request: &Request, budget: &Budget) -> Estimate;

    /// Scores every legal move, one ply deeper each time, and reports each finished round.
    fn score_moves(&mut self, position: &Position, budget: &Budget, on_depth: &mut OnDepth);

    /// A line that starts with a move proved to win by threats. `None` means unknown.
    fn prove_win(&mut self, _position: &Position, _budget: &Budget) -> Option<Vec<Cell>> {
        None
    }

    /// A line of a proof by threats that every move loses. `None` means unknown.
    fn prove_loss(&mut self, _position: &Position, _budget: &Budget) -> Option<Vec<Cell>> {
        None
    }
}

pub(crate) type OnDepth<'a> = dyn FnMut(&[(Cell, i32)]) + 'a;

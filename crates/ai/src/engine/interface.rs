//! What the driver asks of an engine.

use std::ops::ControlFlow;

use mnk_rules::{Cell, Player, Position};

use super::score;
use crate::Level;
use crate::budget::{Budget, Result};
use crate::certificate::{Steps, Subproof};
use crate::prove::Context;

/// What to search for.
pub(crate) struct Request {
    pub(crate) depth: Option<u32>,
    pub(crate) level: Level,
    /// Decides among moves that score about the same.
    pub(crate) seed: u64,
}

/// The moves that an analysis asks about.
#[derive(Clone, Copy)]
pub(crate) struct Selection<'a> {
    /// Legal moves, at least one.
    pub(crate) moves: &'a [Cell],
    /// How many of the best need a line.
    pub(crate) lines: usize,
    /// Whether the others need a score.
    pub(crate) scores_all: bool,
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

    /// Scores the selected moves, one ply deeper each time, and reports each finished round until told to stop.
    fn score_moves(
        &mut self,
        position: &Position,
        selection: Selection,
        budget: &Budget,
        on_depth: &mut OnDepth,
    );

    /// A line of a proof by threats that `winner` wins, of one move at least. `None` means unknown.
    fn prove(
        &mut self,
        _position: &Position,
        _winner: Player,
        _context: Context,
    ) -> Option<Vec<Cell>> {
        None
    }

    /// Whether threats prove that every move but `lost` loses. `false` means unknown.
    fn refutes_all_but(&mut self, _position: &Position, _lost: Cell, _context: Context) -> bool {
        false
    }

    /// The move that a proof by threats would try for the side to move. The budget has a node limit.
    fn suggest(&mut self, _position: &Position, _context: Context) -> Option<Cell> {
        None
    }

    /// Writes out a win that [`prove`](Self::prove) has found.
    fn certify(&mut self, subproof: &Subproof, _context: Context) -> Result<Steps> {
        Err(subproof.certificate.contradiction())
    }
}

pub(crate) type OnDepth<'a> = dyn FnMut(&[Estimate]) -> ControlFlow<()> + 'a;

//! The searches that estimate, for positions that cannot be settled in time. Nothing here proves anything.
//!
//! [`patterns`] is the engine for open boards, and [`gravity`] the one for games with gravity. They share the [`Engine`]
//! interface, the [`score`]s, the [`skill`] of each level and the [`table`].

pub(crate) mod gravity;
pub(crate) mod patterns;
pub(crate) mod score;
mod skill;
mod table;

use std::ops::ControlFlow;

use mnk_rules::{Cell, Position};

pub(crate) use self::score::{Score, is_decisive};
pub(crate) use self::skill::Skill;
pub(crate) use self::table::{Bound, Entry, Table};
use crate::support::Budget;

/// The deepest iteration.
pub(super) const MAX_DEPTH: u32 = 60;

/// What to search for. The default is the best move that the budget allows.
#[derive(Default)]
pub(crate) struct Request {
    pub(crate) depth: Option<u32>,
    /// The engine for open boards begins no deeper round after so many nodes.
    pub(crate) enough_nodes: Option<u64>,
    pub(crate) skill: Skill,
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
}

pub(crate) type OnDepth<'a> = dyn FnMut(&[Estimate]) -> ControlFlow<()> + 'a;

/// The depth past which a search learns nothing more. Reductions make it greater than the moves that are left.
pub(crate) fn useful_depth(position: &Position) -> u32 {
    MAX_DEPTH.min(2 * position.empty_count() as u32)
}

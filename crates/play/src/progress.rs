//! How far a person has come with the puzzles of one theme.

use mnk_ai::Theme;
use mnk_rules::Position;
use serde::{Deserialize, Serialize};

/// Puzzles get a move longer with so many more solved than missed.
const POINTS_PER_MOVE: u32 = 3;
/// Longer ones take a while to make, and come only on request.
const MOST_MOVES: u32 = 4;
/// A missed puzzle comes back after so many others.
const PAUSE: u32 = 3;

/// The puzzles of one theme in one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Course {
    /// Those solved without help, and all that were tried.
    pub(crate) solved: u32,
    pub(crate) tried: u32,
    points: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) missed: Vec<Missed>,
}

/// A puzzle that is to come back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Missed {
    pub(crate) position: Position,
    pub(crate) moves: u32,
    /// How many puzzles have been tried by then.
    due: u32,
}

impl Course {
    /// The length of the next new puzzle.
    pub(crate) fn moves(&self, theme: Theme) -> u32 {
        (theme.least_moves() + self.points / POINTS_PER_MOVE).min(MOST_MOVES)
    }

    pub(crate) fn due(&self) -> Option<&Missed> {
        self.missed.iter().find(|missed| missed.due <= self.tried)
    }

    pub(crate) fn add(&mut self, position: &Position, moves: u32, is_solved: bool) {
        self.tried = self.tried.saturating_add(1);
        self.missed.retain(|missed| missed.position != *position);
        if is_solved {
            self.solved = self.solved.saturating_add(1);
            self.points = self.points.saturating_add(1).min(MOST_MOVES * POINTS_PER_MOVE);
        } else {
            self.points = self.points.saturating_sub(1);
            self.missed.push(Missed {
                position: position.clone(),
                moves,
                due: self.tried.saturating_add(PAUSE),
            });
        }
    }
}

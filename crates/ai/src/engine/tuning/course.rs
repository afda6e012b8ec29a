//! What each of the engine's two sets of weights learns from.

use crate::engine::Sight;

/// The games of self-play, and how their results are read.
#[derive(Clone, Copy)]
pub struct Course {
    /// The games played, each with its share in a hundred.
    pub(super) games: &'static [(&'static str, usize)],
    /// How often each player plays a weaker move, and what is seen then. A search meets mostly positions that follow poor
    /// moves, and must judge them.
    pub(super) slip_rates: [f64; 2],
    pub(super) slip: Sight,
    /// How much of a position's target comes from the next position rather than from its own search.
    pub(super) hindsight: f32,

    /// How much of an undecided position's target comes from counting each side's patterns.
    pub(super) ambition: f32,
}

impl Course {
    /// For k up to five: careful games, mostly of gomoku.
    pub const SHORT_LINES: Self = Self {
        games: &[
            ("15,15,5", 84),
            ("20,20,5", 3),
            ("15,15,5+exact", 3),
            ("10,10,5", 2),
            ("15,15,6", 3),
            ("15,15,7", 1),
            ("8,5,4", 3),
            ("9,9,4", 1),
        ],
        slip_rates: [0.08; 2],
        slip: Sight { depth: 1, blur: 300, ..Sight::FULL },
        hindsight: 0.6,

        ambition: 0.0,
    };

    /// For k from six up. Careful games are then all drawn and teach that nothing matters, so one player often wastes a
    /// move, and a lead in patterns counts for something.
    pub const LONG_LINES: Self = Self {
        games: &[
            ("15,15,6", 45),
            ("19,19,6", 15),
            ("15,15,6+exact", 5),
            ("19,19,7", 30),
            ("19,19,8", 5),
        ],
        slip_rates: [0.05, 0.4],
        slip: Sight { depth: 0, blur: 20_000, ..Sight::FULL },
        hindsight: 0.6,
        ambition: 0.4,
    };
}

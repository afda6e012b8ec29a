//! The weights of the engine for open boards, from self-play, and what each set of them learns from.

mod backprop;
mod samples;
mod self_play;
mod trainer;

use mnk_rules::{Player, Rules};

pub use self::backprop::Loss;
pub use self::samples::Samples;
pub use self::self_play::{LabelledGame, self_play};
pub use self::trainer::Trainer;
use crate::engine::Skill;
pub use crate::engine::patterns::network::Weights;

/// The games of self-play, and how their results are read.
#[derive(Clone, Copy)]
pub struct Settings {
    /// The games played, each with its share in a hundred.
    pub(super) games: &'static [(&'static str, usize)],
    /// How often each player plays a weaker move, and with what skill. A search meets mostly positions that follow poor
    /// moves, and must judge them.
    pub(super) blunder_rates: [f64; 2],
    pub(super) blunder: Skill,
    /// How much of a position's target comes from the next position rather than from its own search.
    pub(super) td_lambda: f32,
    /// How much of an undecided position's target comes from counting each side's patterns.
    pub(super) pattern_weight: f32,
    /// Whether the network learns [what a proof that x wins would cost](crate::engine::patterns::cost), and not who wins.
    pub(super) is_for_proofs: bool,
}

impl Settings {
    /// For k up to five: careful games, mostly of gomoku.
    pub const SHORT_LINES: Self = Self {
        games: &[
            ("15,15,5", 66),
            ("20,20,5", 10),
            ("15,15,5+exact", 12),
            ("15,15,5+caro", 6),
            ("10,10,5", 2),
            ("15,15,6", 1),
            ("8,5,4", 2),
            ("9,9,4", 1),
        ],
        blunder_rates: [0.08; 2],
        blunder: Skill { depth: 1, noise: 300, ..Skill::FULL },
        td_lambda: 0.6,
        pattern_weight: 0.0,
        is_for_proofs: false,
    };

    /// For renju, where each side has weights of its own.
    pub const RENJU: Self = Self { games: &[("15,15,5+renju", 100)], ..Self::SHORT_LINES };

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
        blunder_rates: [0.05, 0.4],
        blunder: Skill { depth: 0, noise: 20_000, ..Skill::FULL },
        td_lambda: 0.6,
        pattern_weight: 0.4,
        is_for_proofs: false,
    };

    /// For proofs with k up to five: games that x should win, with many of the weak replies that a proof has to answer.
    pub const PROOFS: Self = Self {
        games: &[
            ("15,15,5", 71),
            ("13,13,5", 10),
            ("11,11,5", 6),
            ("8,8,5", 2),
            ("15,15,5+exact", 6),
            ("15,15,5+caro", 3),
            ("8,5,4", 2),
        ],
        blunder_rates: [0.1, 0.2],
        blunder: Skill { depth: 1, noise: 600, ..Skill::FULL },
        td_lambda: 0.7,
        pattern_weight: 0.0,
        is_for_proofs: true,
    };

    /// The same for renju, where x has to win without a foul.
    pub const RENJU_PROOFS: Self = Self { games: &[("15,15,5+renju", 100)], ..Self::PROOFS };

    /// The same for caro, where a five needs an open end.
    pub const CARO_PROOFS: Self =
        Self { games: &[("15,15,5+caro", 90), ("15,15,5+freecaro", 10)], ..Self::PROOFS };

    /// The weights that have been learnt so far.
    pub fn built_in(self) -> &'static Weights {
        let for_proofs =
            Weights::built_in_for_proofs(self.rules(), Player::X).filter(|_| self.is_for_proofs);
        for_proofs.unwrap_or_else(|| Weights::built_in(self.rules()))
    }

    /// The game that is played most.
    pub(super) fn rules(self) -> Rules {
        self.games[0].0.parse().expect("the games are well formed")
    }
}

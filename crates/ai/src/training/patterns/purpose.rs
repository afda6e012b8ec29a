//! What each of the two networks learns from.

use mnk_rules::{Player, Rules};

use super::Weights;
use crate::engine::Skill;
use crate::support::DataFile;

/// What a set of weights is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// They learn who wins.
    Play,
    /// They learn what a proof that x wins would cost.
    Proofs,
}

/// The games of self-play, each with its share.
#[rustfmt::skip]
const FOR_PLAY: &[(&str, u32)] = &[
    ("gomoku", 31), ("renju", 25), ("15,15,5+exact", 20), ("20,20,5", 6), ("caro", 5), ("15,15,5+freecaro", 1),
    ("10,10,5", 2), ("15,15,6", 2), ("19,19,7", 1),
    ("8,5,4", 2), ("9,9,4", 1), ("6,6,4+exact", 1), ("5,5,4", 1), ("4,4,3", 1), ("3,3,3", 1),
];
#[rustfmt::skip]
const FOR_PROOFS: &[(&str, u32)] = &[
    ("gomoku", 28), ("renju", 23), ("caro", 27), ("15,15,5+freecaro", 1), ("15,15,5+exact", 9),
    ("13,13,5", 5), ("11,11,5", 4), ("8,8,5", 1), ("8,5,4", 2),
];

impl Purpose {
    /// The weights that are built in.
    pub fn built_in(self) -> &'static Weights {
        let file = match self {
            Self::Play => DataFile::Weights,
            Self::Proofs => DataFile::ProofWeights,
        };
        Weights::in_file(file).expect("the weights are there")
    }

    /// The game for the batch with this `number`. Any run of numbers has nearly the right share of each.
    pub fn game(self, number: u32) -> Rules {
        let games = if self == Self::Play { FOR_PLAY } else { FOR_PROOFS };
        let deck = games.iter().flat_map(|&(game, share)| (0..share).map(move |_| game));
        // Steps of the golden ratio spread most evenly.
        let place =
            (u64::from(number.wrapping_mul(0x9e37_79b9)) * deck.clone().count() as u64) >> 32;
        let game = deck.into_iter().nth(place as usize).expect("the place is in the deck");
        game.parse().expect("the games are well formed")
    }

    pub(super) fn attacker(self) -> Option<Player> {
        (self == Self::Proofs).then_some(Player::X)
    }

    pub(super) fn style(self, rules: Rules) -> Style {
        match self {
            Self::Play if rules.k() > 5 => Style::LONG_LINES,
            Self::Play => Style::CAREFUL,
            Self::Proofs => Style::PROOFS,
        }
    }
}

/// How games are played, and how their results are read.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// How often each player plays a weaker move, and with what skill. A search meets mostly positions that follow poor
    /// moves, and must judge them.
    pub(super) blunder_rates: [f64; 2],
    pub(super) blunder: Skill,
    /// How much of a position's target comes from the next position rather than from its own search.
    pub(super) td_lambda: f32,
    /// How much of an undecided position's target comes from counting each side's patterns.
    pub(super) pattern_weight: f32,
}

impl Style {
    const CAREFUL: Self = Self {
        blunder_rates: [0.08; 2],
        blunder: Skill { depth: 1, noise: 300, ..Skill::FULL },
        td_lambda: 0.7,
        pattern_weight: 0.0,
    };

    /// From k = 6 up, careful games are all drawn and teach that nothing matters. So one player often wastes a move, and a
    /// lead in patterns counts for something.
    const LONG_LINES: Self = Self {
        blunder_rates: [0.05, 0.4],
        blunder: Skill { depth: 0, noise: 20_000, ..Skill::FULL },
        pattern_weight: 0.4,
        ..Self::CAREFUL
    };

    /// With many of the weak replies that a proof has to answer.
    const PROOFS: Self = Self {
        blunder_rates: [0.1, 0.2],
        blunder: Skill { depth: 1, noise: 600, ..Skill::FULL },
        td_lambda: 0.7,
        pattern_weight: 0.0,
    };
}

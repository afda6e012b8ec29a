//! Which prover and which engine serve which game.

use mnk_rules::variant::{Goal, Placement};
use mnk_rules::{Position, Rules};

use crate::answer::{TreeSize, Unfinished};
use crate::engine::Engine;
use crate::prove::exhaustive::ExhaustiveProver;
use crate::prove::lines::{self, LinesProver};
use crate::prove::threats::ThreatProver;
use crate::prove::{Prover, gravity, plain_count};
use crate::support::Budget;

/// The searches that are written for a game. Each takes the bytes that it may use.
pub(crate) struct Searches {
    pub(crate) prover: fn(Rules, usize) -> Box<dyn Prover>,
    pub(crate) engine: fn(Rules, usize) -> Guide,
    /// The stack that one ply of the prover's search may take, with room for a search that a waiting thread joins.
    pub(crate) ply_bytes: usize,
    pub(crate) count: fn(&Position, usize, &Budget) -> Result<TreeSize, Unfinished>,
}

/// A game's engine, within the threat prover if that serves the game.
pub(crate) enum Guide {
    Alone(Box<dyn Engine>),
    WithThreats(Box<ThreatProver>),
}

impl Searches {
    /// The match has no wildcard, so a new rule or placement does not compile until it is given its searches.
    pub(crate) fn of(rules: Rules) -> Self {
        match (rules.variant().placement, rules.variant().goal) {
            (Placement::Anywhere, Goal::MakeLine | Goal::MakeExactLine | Goal::AvoidLine) => Self {
                prover: |rules, memory| Box::new(LinesProver::new(rules, memory)),
                engine: |rules, memory| Guide::WithThreats(ThreatProver::new(rules, memory).into()),
                ply_bytes: 24 << 10,
                count: lines::count,
            },
            (Placement::Gravity, Goal::MakeLine | Goal::MakeExactLine | Goal::AvoidLine) => Self {
                prover: gravity::prover,
                engine: |rules, memory| Guide::Alone(crate::engine::gravity::engine(rules, memory)),
                ply_bytes: 128 << 10,
                count: lines::count,
            },
            // These have no gravity.
            (
                _,
                Goal::MakeLineWithoutFoul
                | Goal::MakeUnenclosedLine
                | Goal::MakeUnenclosedOrLongLine,
            ) => Self {
                prover: |rules, memory| Box::new(ExhaustiveProver::new(rules, memory)),
                engine: |rules, memory| Guide::WithThreats(ThreatProver::new(rules, memory).into()),
                ply_bytes: 24 << 10,
                count: plain_count::count,
            },
        }
    }
}

//! Which prover and which engine serve which game.

use mnk_rules::variant::{Goal, Placement};
use mnk_rules::{Position, Rules};

use crate::budget::Budget;
use crate::engine::exhaustive::ExhaustiveProver;
use crate::engine::{self, Engine, PatternEngine};
use crate::prove::lines::{self, LinesProver};
use crate::prove::{Prover, gravity, plain_count};
use crate::{TreeSize, Unfinished};

/// The searches that are written for a game. Each takes the bytes that it may use.
pub(crate) struct Searches {
    pub(crate) prover: fn(Rules, usize) -> Box<dyn Prover>,
    /// Threat proofs, if there are any, come with the engine.
    pub(crate) engine: fn(Rules, usize) -> Box<dyn Engine>,
    /// The stack that one ply of the prover's search may take, with room for a search that a waiting thread joins.
    pub(crate) ply_bytes: usize,
    pub(crate) count: fn(&Position, usize, &Budget) -> Result<TreeSize, Unfinished>,
}

impl Searches {
    /// The match has no wildcard, so a new rule or placement does not compile until it is given its searches.
    pub(crate) fn of(rules: Rules) -> Self {
        match (rules.variant().placement, rules.variant().goal) {
            (Placement::Anywhere, Goal::MakeLine | Goal::MakeExactLine | Goal::AvoidLine) => Self {
                prover: |rules, memory| Box::new(LinesProver::new(rules, memory)),
                engine: |rules, memory| Box::new(PatternEngine::new(rules, memory)),
                ply_bytes: 24 << 10,
                count: lines::count,
            },
            (Placement::Gravity, Goal::MakeLine | Goal::MakeExactLine | Goal::AvoidLine) => Self {
                prover: gravity::prover,
                engine: engine::gravity::engine,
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
                engine: |rules, memory| Box::new(PatternEngine::new(rules, memory)),
                ply_bytes: 24 << 10,
                count: plain_count::count,
            },
        }
    }
}

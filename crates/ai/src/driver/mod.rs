//! Puts a game's prover and engine to work on the questions that an [`Ai`](crate::Ai) is asked.
//!
//! Proofs flow into play; estimates never flow into a proof.

mod analyze;
mod balanced_opening;
mod candidates;
mod certify;
mod choose;
mod open_positions;
mod opening;
mod solve;

use mnk_rules::variant::{Goal, Placement};
use mnk_rules::{Cell, Player, Position, Rules};

pub(crate) use self::choose::Chooser;
pub(crate) use self::opening::Opener;
use crate::answer::{TreeSize, Unfinished};
use crate::engine::Engine;
use crate::journal::Journal;
use crate::prove::exhaustive::ExhaustiveProver;
use crate::prove::lines::{self, LinesProver};
use crate::prove::threats::ThreatProver;
use crate::prove::{Answer, Context, Prover, Question, gravity, plain_count};
use crate::support::{Budget, Result};

/// Boards with more cells than this are mostly the engine's work, so it gets most of the memory.
const PROVER_AREA: usize = 121;

/// The searches and tables for one game.
pub(crate) struct Driver {
    pub(crate) rules: Rules,
    prover: Box<dyn Prover>,
    engine: Option<Guide>,
    engine_memory: usize,
    threads: usize,
    journal: Option<Journal>,
    is_certifying: bool,
}

impl Driver {
    pub(crate) fn new(rules: Rules, memory: usize) -> Self {
        let prover_memory = memory / 8 * if rules.size().area() <= PROVER_AREA { 7 } else { 1 };
        let prover = (Searches::of(rules).prover)(rules, prover_memory);
        let engine_memory = memory - prover_memory;
        let (threads, is_certifying) = (1, false);
        Self { rules, prover, engine: None, engine_memory, threads, journal: None, is_certifying }
    }

    /// Sets what the next search has to work with.
    pub(crate) fn configure(&mut self, threads: usize, journal: Option<&Journal>) {
        (self.threads, self.is_certifying) = (threads, false);
        self.journal = journal.cloned();
    }

    fn context<'a>(&'a self, budget: &'a Budget) -> Context<'a> {
        let Self { threads, is_certifying, .. } = *self;
        Context { budget, threads, journal: self.journal.as_ref(), is_certifying }
    }

    fn ask(&self, position: &Position, question: Question, budget: &Budget) -> Result<Answer> {
        self.prover.ask(position, question, self.context(budget))
    }

    fn engine(&mut self) -> &mut dyn Engine {
        let new = || (Searches::of(self.rules).engine)(self.rules, self.engine_memory);
        let engine = match self.engine.get_or_insert_with(new) {
            Guide::Alone(engine) => engine.as_mut(),
            Guide::WithThreats(threats) => &mut threats.engine,
        };
        engine.set_threads(self.threads);
        engine
    }

    /// `None` if the game has no threat prover.
    fn with_threats<T>(
        &mut self,
        budget: &Budget,
        work: impl FnOnce(&mut ThreatProver, Context) -> T,
    ) -> Option<T> {
        self.engine();
        let Self { threads, is_certifying, ref journal, ref mut engine, .. } = *self;
        let Some(Guide::WithThreats(threats)) = engine else { return None };
        Some(work(threats, Context { budget, threads, journal: journal.as_ref(), is_certifying }))
    }

    /// A line of a proof by threats that `winner` wins. `None` means unknown.
    fn threat_line(
        &mut self,
        position: &Position,
        winner: Player,
        budget: &Budget,
    ) -> Option<Vec<Cell>> {
        self.with_threats(budget, |threats, context| threats.prove(position, winner, context))?
    }

    /// Whether the side to move is proved to win by threats.
    pub(crate) fn wins_by_threats(&mut self, position: &Position, budget: &Budget) -> bool {
        self.with_threats(budget, |threats, context| threats.wins(position, context)) == Some(true)
    }

    /// The line of a win by fours for the side to move, if there is one.
    pub(crate) fn line_of_fours(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Vec<Cell>>> {
        let found =
            self.with_threats(budget, |threats, context| threats.line_of_fours(position, context));
        found.flatten().unwrap_or(Ok(None))
    }
}

/// The searches that are written for a game. Each takes the bytes that it may use.
pub(crate) struct Searches {
    pub(crate) prover: fn(Rules, usize) -> Box<dyn Prover>,
    engine: fn(Rules, usize) -> Guide,
    /// The stack that one ply of the prover's search may take, with room for a search that a waiting thread joins.
    pub(crate) ply_bytes: usize,
    pub(crate) count: fn(&Position, usize, &Budget) -> Result<TreeSize, Unfinished>,
}

/// A game's engine, within the threat prover if that serves the game.
enum Guide {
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

//! Puts a game's prover and engine to work on the questions that an [`Ai`](crate::Ai) is asked.
//!
//! Proofs flow into play; estimates never flow into a proof.

mod analyze;
mod balanced_opening;
mod candidates;
mod certify;
mod choose;
mod open_positions;
mod parts;
mod refute;
mod searches;
mod solve;
mod traps;

use mnk_rules::{Cell, Player, Position, Rules};

use self::searches::Guide;
pub(crate) use self::searches::Searches;
use crate::engine::Engine;
use crate::journal::Journal;
use crate::prove::threats::ThreatProver;
use crate::prove::{Answer, Context, Prover, Question};
use crate::support::{Budget, Result};

/// Boards with more cells than this are mostly the engine's work, so it gets most of the memory.
const PROVER_AREA: usize = 121;

/// The searches and tables for one game.
pub(crate) struct Driver {
    rules: Rules,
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
        Self {
            rules,
            prover,
            engine: None,
            engine_memory,
            threads: 1,
            journal: None,
            is_certifying: false,
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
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
}

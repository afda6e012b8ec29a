//! Puts the solver and the engine to work on the questions that an [`Ai`](crate::Ai) is asked.
//!
//! Proofs flow into play; estimates never flow into a proof.

mod analyze;
mod choose;
mod distance;
mod endgame;
mod frontier;
mod reach;
mod solve;
mod traps;

use mnk_rules::{Cell, Position, Rules};

use crate::Journal;
use crate::engine::Engine;
use crate::solver::Solver;

/// Up to this many empty cells, the whole game tree is searched in about a millisecond.
const TINY: usize = 9;

/// Boards with more cells than this are mostly the engine's work, so it gets most of the memory.
const SOLVER_AREA: usize = 121;

pub(crate) fn is_tiny(position: &Position) -> bool {
    position.empty_count() <= TINY
}

/// The searches and tables for one game.
pub(crate) struct Mind {
    rules: Rules,
    solver: Solver,
    engine: Option<Engine>,
    engine_memory: usize,
}

impl Mind {
    pub(crate) fn new(rules: Rules, memory: usize) -> Self {
        let solver_memory = memory / 8 * if rules.size().area() <= SOLVER_AREA { 7 } else { 1 };
        Self {
            rules,
            solver: Solver::new(rules, solver_memory),
            engine: None,
            engine_memory: memory - solver_memory,
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// Sets what the next search has to work with. A journal of another game is left out.
    pub(crate) fn equip(&mut self, threads: usize, journal: Option<&Journal>) {
        self.solver.threads = threads;
        self.solver.journal = journal.filter(|journal| journal.rules() == self.rules).cloned();
    }

    fn engine(&mut self) -> &mut Engine {
        let engine = self.engine.get_or_insert_with(|| Engine::new(self.rules, self.engine_memory));
        engine.threads = self.solver.threads;
        engine
    }
}

/// `position` after a move that a search gave, and that is therefore legal.
pub(crate) fn after(position: &Position, cell: Cell) -> Position {
    position.after(cell).expect("searches give legal moves")
}

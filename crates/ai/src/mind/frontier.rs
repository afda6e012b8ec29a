//! The positions that a proof still needs, for other processes to solve.

use std::collections::HashSet;

use mnk_rules::{Cell, Player, Position};

use super::solve::second_player_cannot_win;
use super::{Mind, after};
use crate::Value;
use crate::budget::Budget;
use crate::journal::{Fact, Subject};
use crate::solver::Question;

/// A position that this many nodes settle is not worth a process of its own.
const NODES_FOR_A_LOOK: u64 = 200;

struct Walk<'a> {
    mind: &'a Mind,
    budget: &'a Budget,
    attacker: Player,
    path: Vec<Cell>,
    listed: HashSet<Subject>,
    open: Vec<Vec<Cell>>,
}

impl Mind {
    pub(crate) fn frontier(
        &self,
        position: &Position,
        depth: u32,
        budget: &Budget,
    ) -> Vec<Vec<Cell>> {
        let mover = position.side();
        let mut walk = Walk {
            mind: self,
            budget,
            attacker: mover,
            path: vec![],
            listed: HashSet::new(),
            open: vec![],
        };
        if walk.wins(position, depth) != Some(true) && !second_player_cannot_win(position) {
            walk.attacker = mover.opponent();
            if walk.wins(position, depth) == Some(true) {
                walk.open.clear();
            }
        }
        walk.open
    }
}

impl Walk<'_> {
    /// Whether the attacker wins, if that is known. If not, lists what is missing after `depth` more of its moves.
    fn wins(&mut self, position: &Position, depth: u32) -> Option<bool> {
        let question = Question::can_win(self.attacker);
        if let Some(wins) = self.look(position, question) {
            return Some(wins);
        }
        let moves = self.mind.solver.candidates(position, question);
        if position.side() != self.attacker {
            return self.defend(position, &moves, depth);
        }
        if depth == 0 {
            if self.listed.insert(Subject::new(position, self.attacker)) {
                self.open.push(self.path.clone());
            }
            return None;
        }
        let (listed_before, mut all_fail) = (self.open.len(), true);
        for cell in moves {
            let wins = self.wins_after(position, cell, depth - 1);
            if wins == Some(true) {
                self.open.truncate(listed_before);
                return wins;
            }
            all_fail &= wins.is_some();
        }
        all_fail.then_some(false)
    }

    /// The defender needs one move only: the first that is not known to lose.
    fn defend(&mut self, position: &Position, moves: &[Cell], depth: u32) -> Option<bool> {
        let mut results = moves.iter().map(|&cell| self.wins_after(position, cell, depth));
        results.find(|&wins| wins != Some(true)).unwrap_or(Some(true))
    }

    fn wins_after(&mut self, position: &Position, cell: Cell, depth: u32) -> Option<bool> {
        self.path.push(cell);
        let wins = self.wins(&after(position, cell), depth);
        self.path.pop();
        wins
    }

    /// What the rules, the journal or a short search say.
    fn look(&self, position: &Position, question: Question) -> Option<bool> {
        let solver = &self.mind.solver;
        let finished =
            position.outcome().map(|outcome| Value::of(outcome, self.attacker) == Value::Win);
        let recorded = || {
            solver.journal.as_ref()?.fact(position, self.attacker).map(|fact| fact == Fact::Wins)
        };
        let searched = || {
            solver
                .ask(position, question, &self.budget.at_most(NODES_FOR_A_LOOK))
                .ok()
                .map(|a| a.wins)
        };
        finished.or_else(recorded).or_else(searched)
    }
}

//! The exact solver: can this player force a win?
#![allow(dead_code)]

use std::collections::HashMap;

use mnk_rules::{Cell, Outcome, Player, Position, Rules};

use crate::budget::{Budget, Interrupted};

/// Can `attacker` force a win, within `plies` moves by both sides?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Question {
    attacker: Player,
    plies: Option<u32>,
}

impl Question {
    pub(crate) fn can_win(attacker: Player) -> Self {
        Self { attacker, plies: None }
    }

    pub(crate) fn within(self, plies: u32) -> Self {
        Self { plies: Some(plies), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub(crate) wins: bool,
    /// A move with which the side to move gets its way, or else its most natural try.
    pub(crate) cell: Cell,
}

pub(crate) struct Solver(HashMap<(Position, Question), Answer>);

impl Solver {
    pub(crate) fn new(_rules: Rules, _memory: usize) -> Self {
        Self(HashMap::new())
    }

    pub(crate) fn set_threads(&mut self, _threads: usize) {}

    pub(crate) fn is_within_reach(&self, position: &Position) -> bool {
        position.legal_moves().count() <= 64
    }

    pub(crate) fn ask(
        &mut self,
        position: &Position,
        question: Question,
        budget: &Budget,
    ) -> Result<Answer, Interrupted> {
        if let Some(&answer) = self.0.get(&(position.clone(), question)) {
            return Ok(answer);
        }
        budget.spend(1)?;
        let attacking = position.side() == question.attacker;
        let mut answer = Answer {
            wins: !attacking,
            cell: position.legal_moves().next().expect("the game goes on"),
        };
        for cell in position.legal_moves() {
            let next = position.after(cell).expect("a legal move");
            let rest = Question { plies: question.plies.map(|plies| plies - 1), ..question };
            let wins = match next.outcome() {
                Some(outcome) => outcome == Outcome::Win(question.attacker),
                None => rest.plies != Some(0) && self.ask(&next, rest, budget)?.wins,
            };
            if wins == attacking {
                answer = Answer { wins, cell };
                break;
            }
        }
        self.0.insert((position.clone(), question), answer);
        Ok(answer)
    }
}

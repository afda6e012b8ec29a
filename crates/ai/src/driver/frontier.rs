//! The positions that a proof still needs, for other processes to solve.

use std::collections::HashSet;

use mnk_rules::{Cell, Game, Player, Position};

use super::Driver;
use super::solve::second_player_cannot_win;
use crate::budget::Budget;
use crate::journal::{Fact, Subject};
use crate::prove::Question;
use crate::{Unfinished, Value};

/// A position that this many nodes settle is not worth a process of its own.
const PROBE_NODES: u64 = 200;

/// No scheduler wants more jobs than this.
const MOST_POSITIONS: usize = 100_000;

struct Walk<'a> {
    driver: &'a Driver,
    budget: &'a Budget,
    attacker: Player,
    /// The moves from the root to the position in hand.
    game: Game,
    listed: HashSet<Subject>,
    open: Vec<(Subject, Vec<Cell>)>,
}

impl Driver {
    pub(crate) fn frontier(
        &self,
        position: &Position,
        depth: u32,
        budget: &Budget,
    ) -> Result<Vec<Vec<Cell>>, Unfinished> {
        let (attacker, game) = (position.side(), Game::from_position(position.clone()));
        let mut walk =
            Walk { driver: self, budget, attacker, game, listed: HashSet::new(), open: vec![] };
        if walk.wins(depth)? != Some(true) && !second_player_cannot_win(position) {
            walk.attacker = attacker.opponent();
            if walk.wins(depth)? == Some(true) {
                walk.open.clear();
            }
        }
        Ok(walk.open.into_iter().map(|(_, moves)| moves).collect())
    }
}

impl Walk<'_> {
    /// Whether the attacker wins, if that is known. If not, lists what is missing after `depth` more of its moves.
    fn wins(&mut self, depth: u32) -> Result<Option<bool>, Unfinished> {
        self.budget.check()?;
        let (position, question) = (self.game.position(), Question::can_win(self.attacker));
        if let Some(wins) = self.probe(position, question) {
            return Ok(Some(wins));
        }
        let moves = self.driver.prover.candidates(position, question);
        match depth {
            _ if position.side() != self.attacker => self.defend(&moves, depth),
            0 => self.list().map(|()| None),
            _ => self.attack(&moves, depth - 1),
        }
    }

    /// Every move of the attacker has to fail, unless one is known to win.
    fn attack(&mut self, moves: &[Cell], depth: u32) -> Result<Option<bool>, Unfinished> {
        let (listed_before, mut all_fail) = (self.open.len(), true);
        for &cell in moves {
            let wins = self.wins_after(cell, depth)?;
            if wins == Some(true) {
                for (subject, _) in self.open.drain(listed_before..) {
                    self.listed.remove(&subject);
                }
                return Ok(wins);
            }
            all_fail &= wins.is_some();
        }
        Ok(all_fail.then_some(false))
    }

    /// The defender needs one move only: the first that is not known to lose.
    fn defend(&mut self, moves: &[Cell], depth: u32) -> Result<Option<bool>, Unfinished> {
        let mut results = moves.iter().map(|&cell| self.wins_after(cell, depth));
        results.find(|&wins| wins != Ok(Some(true))).unwrap_or(Ok(Some(true)))
    }

    fn wins_after(&mut self, cell: Cell, depth: u32) -> Result<Option<bool>, Unfinished> {
        self.game.play(cell).expect("candidates are legal");
        let wins = self.wins(depth);
        self.game.undo();
        wins
    }

    fn list(&mut self) -> Result<(), Unfinished> {
        let subject = Subject::new(self.game.position(), self.attacker);
        if self.listed.insert(subject.clone()) {
            self.open.push((subject, self.game.moves().to_vec()));
        }
        if self.listed.len() > MOST_POSITIONS { Err(Unfinished::TooManyPositions) } else { Ok(()) }
    }

    /// What the rules, the journal or a short search say.
    fn probe(&self, position: &Position, question: Question) -> Option<bool> {
        let Self { driver, attacker, .. } = *self;
        let finished = position.outcome().map(|outcome| Value::of(outcome, attacker) == Value::Win);
        let recorded = || Some(driver.journal.as_ref()?.fact(position, attacker)? == Fact::Wins);
        let searched = || driver.ask(position, question, &self.budget.at_most(PROBE_NODES)).ok();
        finished.or_else(recorded).or_else(|| Some(searched()?.wins))
    }
}

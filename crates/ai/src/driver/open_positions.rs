//! The positions that a proof still needs, for other processes to solve.

use std::collections::HashSet;

use mnk_rules::{Cell, Game, Player, Position};

use super::Driver;
use super::solve::second_player_cannot_win;
use crate::answer::{Unfinished, Value};
use crate::engine::Request;
use crate::journal::{Fact, Subject};
use crate::prove::{Difficulty, Question};
use crate::support::Budget;

/// A position that this many nodes settle is not worth a process of its own. The threat prover's nodes are cheaper.
const PROBE_NODES: u64 = 200;
const THREAT_PROBE_NODES: u64 = 5_000;

/// The thought that goes into each of the attacker's moves, where it is expected to win.
const NODES_FOR_A_MOVE: u64 = 500_000;

/// With this score on a board that only threats can settle, a side is expected to win.
const WINNING_SCORE: i32 = 300;

/// No scheduler wants more jobs than this.
const MOST_POSITIONS: usize = 100_000;

struct Walk<'a> {
    driver: &'a mut Driver,
    budget: &'a Budget,
    attacker: Player,
    /// If so, the attacker needs one move and the defender has to try all. Otherwise it is the other way round.
    expects_win: bool,
    /// The moves from the root to the position in hand.
    game: Game,
    listed: HashSet<Subject>,
    open: Vec<(Subject, Vec<Cell>)>,
}

impl Driver {
    pub(crate) fn open_positions(
        &mut self,
        position: &Position,
        depth: u32,
        budget: &Budget,
    ) -> Result<Vec<Vec<Cell>>, Unfinished> {
        let favourite = self.favourite(position, budget);
        let (attacker, expects_win) = (favourite.unwrap_or(position.side()), favourite.is_some());
        let (game, listed, open) = (Game::from_position(position.clone()), HashSet::new(), vec![]);
        let mut walk = Walk { driver: self, budget, attacker, expects_win, game, listed, open };
        if walk.wins(depth)? != Some(true) && !expects_win && !second_player_cannot_win(position) {
            walk.attacker = attacker.opponent();
            if walk.wins(depth)? == Some(true) {
                walk.open.clear();
            }
        }
        Ok(walk.open.into_iter().map(|(_, moves)| moves).collect())
    }

    /// The side that is expected to win by threats.
    fn favourite(&mut self, position: &Position, budget: &Budget) -> Option<Player> {
        let is_hard = position.outcome().is_none()
            && self.prover.difficulty(position) == Difficulty::High
            && self.with_threats(budget, |_, _| ()).is_some();
        let request = Request::default();
        let budget = budget.at_most(NODES_FOR_A_MOVE);
        let score = is_hard.then(|| self.engine().search(position, &request, &budget))?.score;
        (score.abs() >= WINNING_SCORE)
            .then(|| if score > 0 { position.side() } else { !position.side() })
    }

    fn suggest(&mut self, position: &Position, budget: &Budget) -> Option<Cell> {
        let budget = budget.at_most(NODES_FOR_A_MOVE);
        self.with_threats(&budget, |threats, context| threats.suggest(position, context))?
    }
}

impl Walk<'_> {
    /// Whether the attacker wins, if that is known. If not, lists what is missing after `depth` more of its moves.
    fn wins(&mut self, depth: u32) -> Result<Option<bool>, Unfinished> {
        self.budget.check()?;
        let position = &self.game.position().clone();
        let attacks = position.side() == self.attacker;
        if let Some(wins) = self.probe(position) {
            return Ok(Some(wins));
        }
        if attacks && depth == 0 {
            return self.list().map(|()| None);
        }
        let moves = match attacks && self.expects_win {
            true => Vec::from_iter(self.driver.suggest(position, self.budget)),
            false => self.driver.prover.candidates(position, Question::can_win(self.attacker)),
        };
        let depth = depth - u32::from(attacks);
        if attacks == self.expects_win {
            self.one_of(&moves, depth)
        } else {
            self.all_of(&moves, depth)
        }
    }

    /// Every move has to turn out as expected, unless one is known not to.
    fn all_of(&mut self, moves: &[Cell], depth: u32) -> Result<Option<bool>, Unfinished> {
        let (listed_before, mut all_known) = (self.open.len(), true);
        for &cell in moves {
            let wins = self.wins_after(cell, depth)?;
            if wins == Some(!self.expects_win) {
                for (subject, _) in self.open.drain(listed_before..) {
                    self.listed.remove(&subject);
                }
                return Ok(wins);
            }
            all_known &= wins.is_some();
        }
        Ok(all_known.then_some(self.expects_win))
    }

    /// One move is enough: the first that is not known to fail.
    fn one_of(&mut self, moves: &[Cell], depth: u32) -> Result<Option<bool>, Unfinished> {
        let failure = Ok(Some(!self.expects_win));
        let mut results = moves.iter().map(|&cell| self.wins_after(cell, depth));
        results.find(|&wins| wins != failure).unwrap_or(failure)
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
    fn probe(&mut self, position: &Position) -> Option<bool> {
        let Self { ref mut driver, attacker, budget, expects_win, .. } = *self;
        let finished = position.outcome().map(|outcome| Value::of(outcome, attacker) == Value::Win);
        let recorded = driver.journal.as_ref().and_then(|journal| journal.fact(position, attacker));
        let budget = budget.at_most(if expects_win { THREAT_PROBE_NODES } else { PROBE_NODES });
        let searched = || match expects_win {
            true => driver.threat_line(position, attacker, &budget).map(|_| true),
            false => Some(driver.ask(position, Question::can_win(attacker), &budget).ok()?.wins),
        };
        finished.or(recorded.map(|fact| fact == Fact::Wins)).or_else(searched)
    }
}

//! The move that the AI plays.

use fastrand::Rng;
use mnk_rules::{Cell, Outcome, Position};

use super::Driver;
use super::solve::second_player_cannot_win;
use crate::answer::{Source, Value, Verdict};
use crate::book;
use crate::engine::{Request, Skill, is_decisive};
use crate::prove::{Difficulty, Question};
use crate::support::{Budget, Result, after, is_empty_board, is_tiny};

/// The share of a move's budget that goes to proving the value, where the prover may finish and where it will not.
const PROOF_SHARE: f64 = 0.6;
const HARD_PROOF_SHARE: f64 = 0.04;

/// About what one thread searches, for a guess at whether a proof by threats will end in time.
const NODES_PER_SECOND: f64 = 600_000.0;

/// Choosing among equal moves is a luxury, so a quick proof is followed by a quick move.
const NODES_FOR_VARIETY: u64 = 50_000;

/// With more empty cells, weighing every reply to every move takes too long.
const MOST_CELLS_FOR_TRAPS: usize = 64;

/// A reply falls into a trap if it loses within this many plies.
const TRAP_PLIES: u32 = 7;

/// Odds that differ by less than this differ only by rounding.
const SAME_ODDS: f32 = 1e-5;

/// The choice of one move.
pub(crate) struct Chooser<'a> {
    pub(crate) driver: &'a mut Driver,
    pub(crate) position: &'a Position,
    pub(crate) skill: Skill,
    pub(crate) rng: &'a mut Rng,
}

impl Chooser<'_> {
    pub(crate) fn choose(&mut self, budget: &Budget) -> Verdict {
        let position = self.position;
        if position.outcome().is_some() {
            return self.driver.solve(position, None, budget);
        }
        if self.may_prove(budget)
            && let Some(verdict) = self.book_move(budget)
        {
            return verdict;
        }
        let is_hard = self.driver.prover.difficulty(position) == Difficulty::High;
        let share = if is_hard { HARD_PROOF_SHARE } else { PROOF_SHARE };
        let proof = self.may_prove(budget).then(|| {
            let value = self.driver.prove(position, &budget.share(share)).ok();
            value.or_else(|| is_hard.then(|| self.prove_likely_win(budget))?)
        });
        let Some(mut verdict) = proof.flatten() else {
            return self.estimate_move(budget);
        };
        let has_distance = is_empty_board(position)
            || self.driver.find_distance(position, &mut verdict, &budget.share(share)).is_ok();
        match verdict.value {
            // Every move loses, and the engine is the better judge of which one lasts.
            Some(Value::Loss) if !has_distance => {
                Verdict { value: verdict.value, ..self.estimate_move(budget) }
            }
            // The first win proved may be a long one, so the engine looks for a shorter.
            Some(Value::Win) if !has_distance && is_hard => {
                let quicker = self.estimate_move(&budget.share(0.5));
                if quicker.value == verdict.value { quicker } else { verdict }
            }
            _ => {
                let spare = budget.share(0.8).at_most(NODES_FOR_VARIETY + budget.nodes());
                match self.pick_among_equals(&verdict, &spare) {
                    Some(cell) if Some(cell) != verdict.best() => {
                        Verdict { pv: vec![cell], ..verdict }
                    }
                    _ => verdict,
                }
            }
        }
    }

    /// A best move of a position in the book: from the book too, or else from one search for a move that keeps its result.
    fn book_move(&mut self, budget: &Budget) -> Option<Verdict> {
        let position = self.position;
        let book::Entry { value, plies, .. } = book::look_up(position)?;
        if let Some(line) = self.driver.win_before_the_book(position, budget) {
            return Some(Verdict::proved(value, line));
        }
        let search = || self.driver.keeping_move(position, value, plies, &budget.share(0.8)).ok();
        let mut pv = vec![self.rng.choice(book::best_moves(position)).or_else(search)?];
        book::extend_line(position, &mut pv);
        budget.note_source(Source::Book);
        Some(Verdict { plies, ..Verdict::proved(value, pv) })
    }

    /// A win by threats. This gives up early unless the proof seems to fit the budget.
    fn prove_likely_win(&mut self, budget: &Budget) -> Option<Verdict> {
        let budget = budget.share(PROOF_SHARE);
        let seconds = budget.time().map_or(f64::INFINITY, |time| time.as_secs_f64());
        let nodes = seconds * NODES_PER_SECOND * self.driver.threads as f64;
        let budget = budget.at_most(nodes as u64);
        let line = self.driver.threat_line(self.position, self.position.side(), &budget)?;
        Some(Verdict::proved(Value::Win, line))
    }

    /// One of the moves that are as good as the verdict's: at random, or for the traps that it sets.
    fn pick_among_equals(&mut self, verdict: &Verdict, budget: &Budget) -> Option<Cell> {
        let position = self.position;
        let mut cells: Vec<Cell> = position.legal_moves().collect();
        self.rng.shuffle(&mut cells);
        let first_half = budget.share(0.5);
        let mut equals =
            cells.into_iter().filter(|&cell| self.is_as_good(cell, verdict, &first_half));
        let sets_traps = match verdict.value {
            _ if is_empty_board(position) => false,
            Some(Value::Draw) => position.empty_count() <= MOST_CELLS_FOR_TRAPS,
            // The prover's own move meets a threat where there is one, and any other would look like giving up.
            Some(Value::Loss) if !is_tiny(position) || verdict.plies <= Some(2) => return None,
            value => value == Some(Value::Loss),
        };
        if sets_traps { self.best_trap(&equals.collect::<Vec<_>>(), budget) } else { equals.next() }
    }

    /// The engine's move, with the value if the engine sees the game decided and can prove it in time.
    fn estimate_move(&mut self, budget: &Budget) -> Verdict {
        let position = self.position;
        let request = Request {
            depth: budget.depth_limit(),
            skill: self.skill,
            seed: self.rng.u64(..),
            enough_nodes: None,
        };
        let estimate = self.driver.engine().search(position, &request, budget);
        if after(position, estimate.pv[0]).outcome() == Some(Outcome::Win(position.side())) {
            return Verdict { plies: Some(1), ..Verdict::proved(Value::Win, vec![estimate.pv[0]]) };
        }
        let is_proved = self.may_prove(budget) && is_decisive(estimate.score) && {
            let lost = if estimate.score > 0 { &after(position, estimate.pv[0]) } else { position };
            self.driver.threat_line(lost, !lost.side(), budget).is_some()
        };
        Verdict {
            value: is_proved.then_some(if estimate.score > 0 { Value::Win } else { Value::Loss }),
            pv: estimate.pv,
            // A move made without search has no score.
            score: Some(estimate.score).filter(|_| estimate.depth > 0),
            depth: Some(estimate.depth),
            ..Verdict::default()
        }
    }

    /// Whether `cell` is proved to keep the verdict's value, and its distance if it has one.
    fn is_as_good(&self, cell: Cell, verdict: &Verdict, budget: &Budget) -> bool {
        let position = self.position;
        let (mover, next) = (position.side(), after(position, cell));
        if let Some(outcome) = next.outcome() {
            return Some(Value::of(outcome, mover)) == verdict.value
                && verdict.plies.is_none_or(|plies| plies == 1);
        }
        let answer = |question| {
            budget.check().and_then(|()| self.driver.ask(&next, question, budget)).map(|a| a.wins)
        };
        let (wins, loses) = (Question::can_win(mover), Question::can_win(mover.opponent()));
        match (verdict.value, verdict.plies) {
            _ if Some(cell) == verdict.best() => true,
            (Some(Value::Win), Some(plies)) => answer(wins.within(plies - 1)) == Ok(true),
            (Some(Value::Win), None) => is_empty_board(position) && answer(wins) == Ok(true),
            (Some(Value::Loss), Some(plies)) => {
                answer(loses.within(plies.saturating_sub(2))) == Ok(false)
            }
            (Some(Value::Loss), None) => true,
            _ => second_player_cannot_win(position) || answer(loses) == Ok(false),
        }
    }

    /// The first of the best among `moves`, which are all of one value: the one that gives the other side most ways
    /// to go wrong.
    fn best_trap(&self, moves: &[Cell], budget: &Budget) -> Option<Cell> {
        if let [only] = moves {
            return Some(*only);
        }
        let odds =
            self.driver.prover.odds_against_random(self.position, moves).unwrap_or_else(|| {
                let share = |&cell| self.share_of_losing_replies(cell, budget).ok();
                moves.iter().map_while(share).collect()
            });
        let better = |best: (_, f32), other: (_, f32)| {
            if other.1 > best.1 + SAME_ODDS { other } else { best }
        };
        moves.iter().copied().zip(odds).reduce(better).map(|(cell, _)| cell)
    }

    fn share_of_losing_replies(&self, cell: Cell, budget: &Budget) -> Result<f32> {
        let (mover, next) = (self.position.side(), after(self.position, cell));
        let (mut share, replies, context) =
            (0.0, next.legal_moves().count(), self.driver.context(budget));
        for reply in next.legal_moves() {
            budget.check()?;
            let later = after(&next, reply);
            let loses_within = |plies| {
                self.driver.prover.wins(&later, Question::can_win(mover).within(plies), context)
            };
            // Few people overlook a bare threat, so it is half a trap.
            let weight =
                if loses_within(1)? { 0.5 } else { f32::from(u8::from(loses_within(TRAP_PLIES)?)) };
            share += weight / replies as f32;
        }
        Ok(share)
    }

    /// A proof sees to the end of the game, which neither a lesser skill nor a limit on the depth allows.
    fn may_prove(&self, budget: &Budget) -> bool {
        self.skill == Skill::FULL && budget.depth_limit().is_none()
    }
}

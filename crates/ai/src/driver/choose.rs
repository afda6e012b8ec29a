//! The move that the AI plays.

use fastrand::Rng;
use mnk_rules::{Cell, Outcome, Position};

use super::Driver;
use super::solve::second_player_cannot_win;
use crate::answer::{Level, Source, Value, Verdict};
use crate::book;
use crate::engine::Request;
use crate::prove::{Difficulty, Question};
use crate::support::{Budget, after, is_empty_board, is_tiny};

/// The share of a move's budget that goes to proving the value, where the prover may finish and where it will not.
const PROOF_SHARE: f64 = 0.6;
const HARD_PROOF_SHARE: f64 = 0.04;

/// About what one thread searches, for a guess at whether a proof by threats will end in time.
const NODES_PER_SECOND: f64 = 600_000.0;

/// Choosing among equal moves is a luxury, so a quick proof is followed by a quick move.
const NODES_FOR_VARIETY: u64 = 50_000;

const NODES_FOR_A_QUICK_WIN: u64 = 1_000;

/// With more empty cells, weighing every reply to every move takes too long.
const MOST_CELLS_FOR_TRAPS: usize = 64;

impl Driver {
    pub(crate) fn choose(
        &mut self,
        position: &Position,
        level: Level,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Verdict {
        if position.outcome().is_some() {
            return self.solve(position, None, budget);
        }
        if may_prove(level, budget)
            && let Some(verdict) = self.book_move(position, rng, budget)
        {
            return verdict;
        }
        let is_hard = self.prover.difficulty(position) == Difficulty::High;
        let share = if is_hard { HARD_PROOF_SHARE } else { PROOF_SHARE };
        let proof = may_prove(level, budget).then(|| {
            let value = self.prove(position, &budget.share(share)).ok();
            value.or_else(|| is_hard.then(|| self.prove_likely_win(position, budget))?)
        });
        let Some(mut verdict) = proof.flatten() else {
            return self.estimate_move(position, level, rng, budget);
        };
        let has_distance = is_empty_board(position)
            || self.find_distance(position, &mut verdict, &budget.share(share)).is_ok();
        match verdict.value {
            // Every move loses, and the engine is the better judge of which one lasts.
            Some(Value::Loss) if !has_distance => {
                Verdict { value: verdict.value, ..self.estimate_move(position, level, rng, budget) }
            }
            // The first win proved may be a long one, so the engine looks for a shorter.
            Some(Value::Win) if !has_distance && is_hard => {
                let quicker = self.estimate_move(position, level, rng, &budget.share(0.5));
                if quicker.value == verdict.value { quicker } else { verdict }
            }
            _ => {
                let spare = budget.share(0.8).at_most(NODES_FOR_VARIETY + budget.nodes());
                match self.pick_among_equals(position, &verdict, rng, &spare) {
                    Some(cell) if Some(cell) != verdict.best() => {
                        Verdict { pv: vec![cell], ..verdict }
                    }
                    _ => verdict,
                }
            }
        }
    }

    /// A best move of a position in the book: from the book too, or else from one search for a move that keeps its result.
    fn book_move(
        &mut self,
        position: &Position,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Option<Verdict> {
        let book::Entry { value, plies, .. } = book::look_up(position)?;
        if let Some(line) = self.win_before_the_book(position, budget) {
            return Some(Verdict::proved(value, line));
        }
        let search = || self.keeping_move(position, value, plies, &budget.share(0.8)).ok();
        let mut pv = vec![rng.choice(book::best_moves(position)).or_else(search)?];
        book::extend_line(position, &mut pv);
        budget.note_source(Source::Book);
        Some(Verdict { plies, ..Verdict::proved(value, pv) })
    }

    /// The line of a quick win in a position of a strategy, which takes no notice of the stones that it does not need.
    pub(super) fn win_before_the_book(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Option<Vec<Cell>> {
        book::look_up(position).filter(|entry| !entry.moves.is_empty())?;
        self.threat_line(position, position.side(), &budget.at_most(NODES_FOR_A_QUICK_WIN))
    }

    /// A win by threats. This gives up early unless the proof seems to fit the budget.
    fn prove_likely_win(&mut self, position: &Position, budget: &Budget) -> Option<Verdict> {
        let budget = budget.share(PROOF_SHARE);
        let seconds = budget.time().map_or(f64::INFINITY, |time| time.as_secs_f64());
        let nodes = seconds * NODES_PER_SECOND * self.threads as f64;
        let line = self.threat_line(position, position.side(), &budget.at_most(nodes as u64))?;
        Some(Verdict::proved(Value::Win, line))
    }

    /// One of the moves that are as good as the verdict's: at random, or for the traps that it sets.
    fn pick_among_equals(
        &self,
        position: &Position,
        verdict: &Verdict,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Option<Cell> {
        let mut cells: Vec<Cell> = position.legal_moves().collect();
        rng.shuffle(&mut cells);
        let first_half = budget.share(0.5);
        let mut equals =
            cells.into_iter().filter(|&cell| self.is_as_good(position, cell, verdict, &first_half));
        let sets_traps = match verdict.value {
            _ if is_empty_board(position) => false,
            Some(Value::Draw) => position.empty_count() <= MOST_CELLS_FOR_TRAPS,
            // The prover's own move meets a threat where there is one, and any other would look like giving up.
            Some(Value::Loss) if !is_tiny(position) || verdict.plies <= Some(2) => return None,
            value => value == Some(Value::Loss),
        };
        if sets_traps {
            self.best_trap(position, &equals.collect::<Vec<_>>(), budget)
        } else {
            equals.next()
        }
    }

    /// The engine's move, with the value if the engine sees the game decided and can prove it in time.
    fn estimate_move(
        &mut self,
        position: &Position,
        level: Level,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Verdict {
        let request = Request { depth: budget.depth_limit(), level, seed: rng.u64(..) };
        let estimate = self.engine().search(position, &request, budget);
        if after(position, estimate.pv[0]).outcome() == Some(Outcome::Win(position.side())) {
            return Verdict { plies: Some(1), ..Verdict::proved(Value::Win, vec![estimate.pv[0]]) };
        }
        let is_proved = may_prove(level, budget) && estimate.is_decisive() && {
            let lost = if estimate.score > 0 { &after(position, estimate.pv[0]) } else { position };
            self.threat_line(lost, !lost.side(), budget).is_some()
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
    fn is_as_good(
        &self,
        position: &Position,
        cell: Cell,
        verdict: &Verdict,
        budget: &Budget,
    ) -> bool {
        let (mover, next) = (position.side(), after(position, cell));
        if let Some(outcome) = next.outcome() {
            return Some(Value::of(outcome, mover)) == verdict.value
                && verdict.plies.is_none_or(|plies| plies == 1);
        }
        let answer = |question| {
            budget.check().and_then(|()| self.ask(&next, question, budget)).map(|a| a.wins)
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
}

/// A proof sees to the end of the game, which neither a lower level nor a limit on the depth allows.
fn may_prove(level: Level, budget: &Budget) -> bool {
    level == Level::Max && budget.depth_limit().is_none()
}

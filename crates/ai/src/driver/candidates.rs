//! The moves of a position while they are analysed, and which of them are on show.

use std::cmp::Reverse;

use mnk_rules::{Cell, Position};

use crate::answer::{Analysis, BestLine, MoveValue, Value};
use crate::engine::{Estimate, is_decisive};
use crate::support::{Budget, insertion_sort};

/// The rounds that a move seems decided before its proof is due. They bring quicker wins to the front.
const ROUNDS_BEFORE_PROOF: u32 = 4;

pub(super) struct Candidate {
    pub(super) entry: MoveValue,
    /// Starts with the move.
    pub(super) pv: Vec<Cell>,
    /// Whether the search for its distance has been given up.
    pub(super) is_too_long: bool,
    /// The depths at which it has seemed decided.
    decided_rounds: u32,
}

impl Candidate {
    pub(super) fn new(entry: MoveValue) -> Self {
        Self { pv: vec![entry.cell], entry, is_too_long: false, decided_rounds: 0 }
    }

    /// Whether both its value and the length of the game are known.
    pub(super) fn is_exact(&self) -> bool {
        self.entry.value == Some(Value::Draw) || self.entry.plies.is_some()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.is_exact() || self.is_too_long
    }

    /// Whether the engine sees a win or a loss that is not proved yet.
    pub(super) fn seems_decided(&self) -> bool {
        self.entry.score().is_some_and(|score| is_decisive(score.get()))
    }

    fn seems_lost(&self) -> bool {
        self.seems_decided() && self.entry.score < Some(0)
    }
}

/// Every legal move, the best first.
pub(super) struct Candidates<'a> {
    pub(super) position: &'a Position,
    /// That of the whole analysis.
    pub(super) budget: &'a Budget,
    pub(super) moves: Vec<Candidate>,
    /// How many lines are wanted.
    pub(super) count: usize,
    /// Whether the moves outside those lines are left without a score or a proof.
    pub(super) is_narrow: bool,
    /// The depth of the scores.
    pub(super) depth: Option<u32>,
}

impl Candidates<'_> {
    /// How many of the first moves are on show.
    pub(super) fn shown(&self) -> usize {
        self.moves.iter().take(self.count).take_while(|it| self.may_be_shown(it)).count()
    }

    fn may_be_shown(&self, candidate: &Candidate) -> bool {
        let MoveValue { value, plies, score, .. } = candidate.entry;
        // A proof that every move loses also covers those that the engine has passed over.
        !self.is_narrow || score.is_some() || plies.is_some() || value > Some(Value::Loss)
    }

    pub(super) fn unproved(&self) -> Vec<Cell> {
        self.moves.iter().filter(|it| it.entry.value.is_none()).map(|it| it.entry.cell).collect()
    }

    /// The lines that an unproved move could still take.
    pub(super) fn open_lines(&self) -> usize {
        let wins = self.moves.iter().filter(|it| it.entry.value == Some(Value::Win));
        self.count.saturating_sub(wins.count())
    }

    /// Whether no move is known to hold, and the engine expects none to.
    pub(super) fn seem_lost(&self) -> bool {
        let is_lost = |best: &Candidate| best.seems_lost() || best.entry.value == Some(Value::Loss);
        self.moves.first().is_some_and(is_lost) && !self.unproved().is_empty()
    }

    /// Whether more search would not change what is on show.
    pub(super) fn are_settled(&self) -> bool {
        if !self.is_narrow {
            return self.moves.iter().all(Candidate::is_finished);
        }
        let shown = &self.moves[..self.shown()];
        !shown.is_empty() && shown.iter().all(Candidate::is_finished) && !self.seem_lost()
    }

    /// Takes the engine's scores of the unproved moves, unless deeper ones are at hand, and says whether it did.
    pub(super) fn take_scores(&mut self, estimates: &[Estimate]) -> bool {
        let depth = estimates.first().map(|estimate| estimate.depth);
        if depth < self.depth && self.moves.iter().any(|it| it.entry.score().is_some()) {
            return false;
        }
        self.depth = depth;
        for candidate in self.moves.iter_mut().filter(|it| it.entry.value.is_none()) {
            let estimate = estimates.iter().find(|it| it.pv[0] == candidate.entry.cell);
            candidate.entry.score = estimate.map(|it| it.score);
            candidate.pv = estimate.map_or(vec![candidate.entry.cell], |it| it.pv.clone());
        }
        self.rank();
        true
    }

    /// Counts a round of scores, and says whether the proof of a move on show has just become due.
    pub(super) fn is_proof_due(&mut self) -> bool {
        let (shown, mut is_due) = (self.shown(), false);
        for candidate in self.moves[..shown].iter_mut().filter(|it| it.seems_decided()) {
            candidate.decided_rounds += 1;
            is_due |= candidate.decided_rounds == ROUNDS_BEFORE_PROOF;
        }
        is_due
    }

    pub(super) fn rank(&mut self) {
        let mut moves = std::mem::take(&mut self.moves);
        // Where one move holds and hundreds lose, a proved loss must not make way for the next that seems lost.
        let is_hopeful = |it: &Candidate| !(self.is_narrow && it.seems_lost());
        insertion_sort(&mut moves, |it| {
            Reverse((self.may_be_shown(it), is_hopeful(it), it.entry.merit()))
        });
        self.moves = moves;
    }

    pub(super) fn report(&self) {
        self.budget.report_analysis(|| self.analysis());
    }

    pub(super) fn analysis(&self) -> Analysis {
        let line = |it: &Candidate| BestLine { move_value: it.entry.clone(), pv: it.pv.clone() };
        // Before the first scores there is still a move to name.
        let lines = self.moves.iter().take(self.shown().max(1)).map(line).collect();
        Analysis {
            moves: self.moves.iter().map(|it| it.entry.clone()).collect(),
            lines,
            depth: self.depth,
            nodes: self.budget.nodes(),
            elapsed: self.budget.elapsed(),
            source: self.budget.source(),
        }
    }
}

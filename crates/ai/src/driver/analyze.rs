//! Every move's value, the cheapest proofs first.

use mnk_rules::Position;

use super::{Driver, after, opening};
use crate::budget::Budget;
use crate::prove::{Difficulty, is_tiny};
use crate::{Analysis, MoveValue, Source, Value, Verdict};

/// The nodes that each move gets in the first round. Each further round gives four times as many.
const FIRST_TURN: u64 = 1 << 8;

/// The engine's turn in a round, as a number of moves' turns. Where proofs are likely, it gets an eighth of them all.
const ENGINE_TURNS: u64 = 64;

impl Driver {
    pub(crate) fn analyze(
        &mut self,
        position: &Position,
        budget: &Budget,
        on_update: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let unknown = |cell| MoveValue { cell, value: None, plies: None, score: None };
        let from_book = |cell| {
            opening::move_value(position, cell).inspect(|_| budget.note_source(Source::Book))
        };
        let known = |cell| from_book(cell).unwrap_or(unknown(cell));
        let mut analysis =
            Analysis { moves: position.legal_moves().map(known).collect(), ..Analysis::default() };
        let engine_turns = match self.prover.difficulty(position) {
            Difficulty::Low => analysis.moves.len().div_ceil(8) as u64,
            Difficulty::Medium | Difficulty::High => ENGINE_TURNS,
        };
        let (mut turn, mut scored_depth) = (FIRST_TURN, 0);
        loop {
            if !is_tiny(position) && analysis.moves.iter().any(|entry| entry.value.is_none()) {
                let engine_turn = budget.at_most(turn.saturating_mul(engine_turns));
                self.estimate(position, &mut analysis, &mut scored_depth, &engine_turn);
                on_update(&analysis);
            }
            for index in 0..analysis.moves.len() {
                if self.advance(position, &mut analysis.moves[index], &budget.at_most(turn)) {
                    let mut so_far = analysis.clone();
                    so_far.rank();
                    on_update(&so_far);
                }
            }
            analysis.rank();
            if analysis.moves.iter().all(is_finished) || budget.check().is_err() {
                break;
            }
            turn = turn.saturating_mul(4);
        }
        if let Some(&MoveValue { cell, value: Some(value), plies, .. }) = analysis.moves.first() {
            let mut best = Verdict { plies, ..Verdict::proved(value, vec![cell]) };
            opening::extend_line(position, &mut best.pv);
            self.extend_pv_by_distance(position, &mut best, budget);
            analysis.pv = best.pv;
        }
        analysis
    }

    /// Scores every move, unless the budget ends before `scored_depth` is passed.
    fn estimate(
        &mut self,
        position: &Position,
        analysis: &mut Analysis,
        scored_depth: &mut u32,
        budget: &Budget,
    ) {
        let mut depth = 0;
        self.engine().score_moves(position, budget, &mut |scores| {
            depth += 1;
            if depth > *scored_depth {
                *scored_depth = depth;
                for entry in &mut analysis.moves {
                    entry.score = scores.iter().find(|it| it.0 == entry.cell).map(|it| it.1);
                }
            }
        });
        analysis.rank();
    }

    /// Works on one move's value and then on its distance. Says whether anything new is known.
    fn advance(&mut self, position: &Position, entry: &mut MoveValue, budget: &Budget) -> bool {
        let next = after(position, entry.cell);
        if is_finished(entry) || (next.outcome().is_none() && budget.check().is_err()) {
            return false;
        }
        let known = entry.value.map(|value| Verdict::proved(!value, vec![]));
        let Some(mut reply) = known.or_else(|| self.prove(&next, budget).ok()) else {
            return false;
        };
        // An interrupted measurement leaves `plies` empty, and the next round goes on with it.
        let _ = self.find_distance(&next, &mut reply, budget);
        let before = entry.clone();
        entry.value = reply.value.map(|value| !value);
        entry.plies = reply.plies.map(|plies| plies + 1);
        *entry != before
    }
}

fn is_finished(entry: &MoveValue) -> bool {
    entry.value == Some(Value::Draw) || entry.plies.is_some()
}

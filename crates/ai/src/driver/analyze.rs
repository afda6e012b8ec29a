//! The moves' values and the best lines, in rounds of estimates and proofs, the cheapest first.

use std::ops::ControlFlow;

use mnk_rules::{Cell, Position};

use super::Driver;
use super::candidates::{Candidate, Candidates};
use crate::answer::{Analysis, MoveValue, Source, Value, Verdict};
use crate::book;
use crate::engine::Selection;
use crate::prove::{Difficulty, Question};
use crate::support::{Budget, after, end_of, insertion_sort, is_tiny};

/// The nodes that each move gets in the first round. Each further round gives four times as many.
const FIRST_TURN: u64 = 1 << 8;

/// The engine's turn in a round, as a number of moves' turns. Where proofs are likely, it gets an eighth of them all.
const ENGINE_TURNS: u64 = 64;

/// On an open board only short wins can be measured, so a distance gets this many nodes, once.
const DISTANCE_NODES: u64 = 1 << 15;

/// The least that is spent at the end on following a proved line.
const LINE_NODES: u64 = 1 << 18;

impl Driver {
    /// Every move's value and the best line, or else the best few `lines`. Where the moves are many, the rest are then
    /// searched only to show that they are worse.
    pub(crate) fn analyze(
        &mut self,
        position: &Position,
        lines: Option<usize>,
        budget: &Budget,
    ) -> Analysis {
        let mut moves = self.known_moves(position, budget);
        // Among equals the prover's first try leads. It meets a threat even where every move loses.
        if lines.is_some()
            && position.outcome().is_none()
            && let Ok(natural) =
                self.ask(position, Question::can_win(!position.side()).within(2), budget)
        {
            insertion_sort(&mut moves, |it| it.entry.cell != natural.cell);
        }
        let is_narrow = lines.is_some() && moves.len() > Analysis::FEW_MOVES;
        let count = lines.unwrap_or(1);
        let mut candidates = Candidates { position, budget, moves, count, is_narrow, depth: None };
        let Some(depth) = budget.depth_limit() else {
            return self.refine(candidates);
        };
        candidates.rank();
        self.estimate(&mut candidates, budget, &mut |candidates| {
            candidates.report();
            candidates.depth >= Some(depth)
        });
        candidates.analysis()
    }

    /// The legal moves, with what the book knows of them.
    fn known_moves(&mut self, position: &Position, budget: &Budget) -> Vec<Candidate> {
        // The values of the others say nothing of a position with a move that may or may not be legal.
        if position.check_fouls().is_err() {
            budget.give_up();
        }
        let from_book = match self.win_before_the_book(position, budget) {
            Some(_) => vec![],
            None => book::move_values(position),
        };
        let known = |cell| {
            let entry = from_book.iter().find(|it| it.cell == cell).cloned();
            let entry = entry.inspect(|_| budget.note_source(Source::Book));
            entry.unwrap_or(MoveValue { cell, value: None, plies: None, score: None })
        };
        position.legal_moves().map(known).map(Candidate::new).collect()
    }

    fn refine(&mut self, mut candidates: Candidates) -> Analysis {
        let (position, budget) = (candidates.position, candidates.budget);
        let engine_turns = match self.prover.difficulty(position) {
            Difficulty::Low => candidates.moves.len().div_ceil(8) as u64,
            Difficulty::Medium | Difficulty::High => ENGINE_TURNS,
        };
        let mut turn = FIRST_TURN;
        loop {
            if !is_tiny(position) {
                let engine_turn = budget.at_most(turn.saturating_mul(engine_turns));
                self.estimate(&mut candidates, &engine_turn, &mut |candidates| {
                    candidates.report();
                    candidates.is_narrow && candidates.is_proof_due()
                });
            }
            let mut has_new_room = false;
            if candidates.is_narrow {
                has_new_room = self.prove_shown(&mut candidates, turn);
            } else {
                self.prove_each(&mut candidates, turn);
            }
            self.extend_lines(&mut candidates, turn);
            candidates.report();
            if (candidates.are_settled() && !has_new_room) || budget.check().is_err() {
                break;
            }
            if !has_new_room {
                turn = turn.saturating_mul(4);
            }
        }
        self.extend_lines(&mut candidates, LINE_NODES.max(budget.nodes() / 2));
        candidates.analysis()
    }

    /// Scores the unproved moves ever more deeply, until the budget ends or `is_enough` says so of new scores.
    fn estimate(
        &mut self,
        candidates: &mut Candidates,
        budget: &Budget,
        is_enough: &mut dyn FnMut(&mut Candidates) -> bool,
    ) {
        let (moves, lines) = (candidates.unproved(), candidates.open_lines());
        if moves.is_empty() || (candidates.is_narrow && lines == 0) {
            return;
        }
        let selection = Selection { moves: &moves, lines, scores_all: !candidates.is_narrow };
        self.engine().score_moves(candidates.position, selection, budget, &mut |estimates| {
            if candidates.take_scores(estimates) && is_enough(candidates) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
    }

    /// Gives every move a turn at its value and its distance.
    fn prove_each(&mut self, candidates: &mut Candidates, turn: u64) {
        let (position, budget) = (candidates.position, candidates.budget);
        for cell in Vec::from_iter(candidates.moves.iter().map(|it| it.entry.cell)) {
            let candidate = candidates.moves.iter_mut().find(|it| it.entry.cell == cell);
            let candidate = candidate.expect("ranking keeps every move");
            let (before, turn) = (candidate.entry.clone(), budget.at_most(turn));
            self.prove_move(position, candidate, &turn);
            self.measure_move(position, candidate, &turn);
            if candidate.entry != before {
                candidates.rank();
                candidates.report();
            }
        }
        candidates.rank();
    }

    /// Gives the moves on show a turn, and a long one if they seem decided. Says whether any was proved.
    fn prove_shown(&mut self, candidates: &mut Candidates, turn: u64) -> bool {
        let (position, budget) = (candidates.position, candidates.budget);
        let (unproved, shown) = (candidates.unproved().len(), candidates.shown());
        let long_turn = turn.saturating_mul(ENGINE_TURNS / 2);
        if candidates.seem_lost()
            && let Ok(verdict) = self.prove(position, &budget.at_most(long_turn))
            && verdict.value == Some(Value::Loss)
        {
            candidates.moves.iter_mut().for_each(|it| it.entry.value = verdict.value);
        }
        for candidate in &mut candidates.moves[..shown] {
            let nodes = if candidate.seems_decided() { long_turn } else { turn };
            self.prove_move(position, candidate, &budget.at_most(nodes));
            self.measure_move(position, candidate, &budget.at_most(DISTANCE_NODES));
            candidate.is_too_long = candidate.entry.value.is_some() && !candidate.is_exact();
        }
        candidates.rank();
        candidates.unproved().len() < unproved
    }

    fn prove_move(&mut self, position: &Position, candidate: &mut Candidate, budget: &Budget) {
        let next = after(position, candidate.entry.cell);
        if candidate.entry.value.is_some() || (next.outcome().is_none() && budget.check().is_err())
        {
            return;
        }
        let Ok(reply) = self.prove(&next, budget) else { return };
        candidate.entry.value = reply.value.map(|value| !value);
        candidate.entry.plies = reply.plies.map(|plies| plies + 1);
        keep_line_or_follow(position, candidate, &reply.pv);
    }

    /// Finds the length of a proved win or loss. If it is interrupted, the table lets the next round go on with it.
    fn measure_move(&mut self, position: &Position, candidate: &mut Candidate, budget: &Budget) {
        let MoveValue { cell, value: Some(value), .. } = candidate.entry else { return };
        let mut reply = Verdict::proved(!value, vec![]);
        if !candidate.is_finished()
            && self.find_distance(&after(position, cell), &mut reply, budget).is_ok()
        {
            candidate.entry.plies = reply.plies.map(|plies| plies + 1);
            keep_line_or_follow(position, candidate, &reply.pv);
        }
    }

    /// Follows each exact line on show towards the end of the game, for at most `nodes`.
    fn extend_lines(&mut self, candidates: &mut Candidates, nodes: u64) {
        let (position, budget) = (candidates.position, candidates.budget);
        let shown = candidates.shown();
        for candidate in candidates.moves[..shown].iter_mut().filter(|it| it.is_exact()) {
            let MoveValue { value, plies, .. } = candidate.entry;
            let mut line = Verdict { value, plies, pv: candidate.pv.clone(), ..Verdict::default() };
            book::extend_line(position, &mut line.pv);
            let budget = budget.at_most(nodes);
            // Each pass may take half as much again as those before it.
            while end_of(position, &line.pv).outcome().is_none() && budget.check().is_ok() {
                self.extend_pv_by_distance(position, &mut line, &budget);
            }
            candidate.pv = line.pv;
        }
    }
}

/// Gives a proved move the `replies` of its proof, unless its line, which is the more natural, already wins or loses as
/// the proof says.
fn keep_line_or_follow(position: &Position, candidate: &mut Candidate, replies: &[Cell]) {
    let MoveValue { cell, value, plies, .. } = candidate.entry;
    let end = end_of(position, &candidate.pv).outcome().map(|it| Value::of(it, position.side()));
    let is_as_long = plies.is_none_or(|plies| plies as usize == candidate.pv.len());
    if end != value || value == Some(Value::Draw) || !is_as_long {
        candidate.pv = [&[cell], replies].concat();
    }
}

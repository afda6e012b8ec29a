//! Hands out a node's moves in order, ranking them only if the table's move does not settle it.

use multiversion::multiversion;

use super::evaluator::{Evaluation, Ranked};
use super::network::Network;
use super::pruning::Pick;
use super::worker::Worker;
use crate::board::patterns::{Square, SquareSet};

pub(super) struct Picker {
    moves: SquareSet,
    tt_move: Option<Square>,
    /// Where this node's moves start on the worker's stack, and the best logit, once they are ranked.
    ranked: Option<(usize, f32)>,
    handed_out: u32,
}

impl Picker {
    pub(super) fn new(moves: SquareSet, tt_move: Option<Square>) -> Self {
        let tt_move = tt_move.filter(|&square| moves.contains(square));
        Self { moves, tt_move, ranked: None, handed_out: 0 }
    }

    pub(super) fn next(
        &mut self,
        worker: &mut Worker,
        eval: &Evaluation,
        network: &Network,
    ) -> Option<Pick> {
        let number = self.handed_out;
        self.handed_out += 1;
        if let (0, Some(square)) = (number, self.tt_move) {
            return Some(Pick { square, number, logit_gap: 0.0 });
        }
        let start = self.ranked.map_or(worker.ranked.len(), |(start, _)| start);
        if self.ranked.is_none() {
            worker.rank(&self.moves, eval, network);
        }
        loop {
            let best = take_best(&mut worker.ranked, start)?;
            if worker.board.is_foul(best.square(), worker.board.side()) {
                continue;
            }
            let (_, top) = *self.ranked.get_or_insert((start, best.logit()));
            if Some(best.square()) != self.tt_move {
                return Some(Pick { square: best.square(), number, logit_gap: top - best.logit() });
            }
        }
    }

    /// Drops the moves that were not handed out.
    pub(super) fn finish(self, worker: &mut Worker) {
        if let Some((start, _)) = self.ranked {
            worker.ranked.truncate(start);
        }
    }
}

/// Removes the best move from `start` on. Most nodes want only a few, so this beats sorting.
#[multiversion(targets("x86_64+avx2"))]
fn take_best(stack: &mut Vec<Ranked>, start: usize) -> Option<Ranked> {
    let last = *stack[start..].last()?;
    let mut best = last;
    for &ranked in &stack[start..] {
        best = best.max(ranked);
    }
    for ranked in &mut stack[start..] {
        *ranked = if *ranked == best { last } else { *ranked };
    }
    stack.pop();
    Some(best)
}

//! Hands out a node's moves in order, ranking them only if the remembered best move does not settle it.

use multiversion::multiversion;

use super::evaluator::{self, Judgement, Ranked};
use super::search::Searcher;
use super::square::{Square, SquareSet};

/// A move, and how little is expected of it.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub(super) square: Square,
    /// The moves handed out before this one.
    pub(super) number: u32,
    /// How far its logit lies below the best one.
    pub(super) doubt: f32,
}

pub(super) struct Picker {
    moves: SquareSet,
    remembered: Option<Square>,
    /// Where this node's moves start on the searcher's stack, and the best logit, once they are ranked.
    ranked: Option<(usize, f32)>,
    handed_out: u32,
}

impl Picker {
    pub(super) fn new(moves: SquareSet, remembered: Option<Square>) -> Self {
        Self {
            remembered: remembered.filter(|&square| moves.contains(square)),
            moves,
            ranked: None,
            handed_out: 0,
        }
    }

    pub(super) fn next(&mut self, searcher: &mut Searcher, judgement: &Judgement) -> Option<Pick> {
        let number = self.handed_out;
        self.handed_out += 1;
        if let (0, Some(square)) = (number, self.remembered) {
            return Some(Pick { square, number, doubt: 0.0 });
        }
        let start = self.ranked.map_or(searcher.worker.ranked.len(), |(start, _)| start);
        if self.ranked.is_none() {
            evaluator::rank(searcher.worker, &self.moves, judgement, searcher.network);
        }
        loop {
            let best = take_best(&mut searcher.worker.ranked, start)?;
            let (_, top) = *self.ranked.get_or_insert((start, best.logit()));
            if Some(best.square()) != self.remembered {
                return Some(Pick { square: best.square(), number, doubt: top - best.logit() });
            }
        }
    }

    /// Drops the moves that were not handed out.
    pub(super) fn finish(self, searcher: &mut Searcher) {
        if let Some((start, _)) = self.ranked {
            searcher.worker.ranked.truncate(start);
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

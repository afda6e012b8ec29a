//! The engine for games with gravity, on [bitboards](crate::board::gravity).
//!
//! [`evaluation`] judges a position by its open lines and threats, and by who would win the [`zugzwang`] that ends the
//! game. [`search`] and [`root`] look ahead.

pub(crate) mod evaluation;
mod root;
mod search;
#[cfg(test)]
mod tests;
pub(crate) mod zugzwang;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use mnk_rules::{Position, Rules};

use self::evaluation::Weights;
use self::root::Root;
use self::search::Searcher;
use super::{
    Engine, Estimate, OnDepth, Request, Score, Selection, Skill, Table, table, useful_depth,
};
use crate::board::gravity::{Bitboard, MOST_LINE_WORDS, MOST_WORDS, Node};
use crate::support::{Budget, Task, in_parallel, is_empty_board};

/// First moves that differ by less than this may all be played.
const OPENING_NOISE: Score = 20;

/// The engine for `rules`, with a table of up to `memory` bytes.
pub(crate) fn engine(rules: Rules, memory: usize) -> Box<dyn Engine> {
    with_weights(rules, memory, Weights::built_in(rules))
}

/// Most of a node's time goes to its lines, whatever the words, so two sizes of board are enough.
pub(crate) fn with_weights(rules: Rules, memory: usize, weights: Weights) -> Box<dyn Engine> {
    if Bitboard::<2, 4>::holds(rules) {
        Box::new(GravityEngine::<2, 4>::new(rules, memory, weights))
    } else {
        Box::new(GravityEngine::<MOST_WORDS, MOST_LINE_WORDS>::new(rules, memory, weights))
    }
}

struct GravityEngine<const W: usize, const L: usize> {
    board: Bitboard<W, L>,
    weights: Weights,
    table: Table,
    memory: usize,
    threads: usize,
}

impl<const W: usize, const L: usize> GravityEngine<W, L> {
    fn new(rules: Rules, memory: usize, weights: Weights) -> Self {
        Self { board: Bitboard::new(rules), weights, table: Table::new(0), memory, threads: 1 }
    }

    /// Lazy SMP: `lead` runs on this thread, and until it is done the others search the same position in orders of
    /// their own. All that they share is the table.
    fn run<T>(
        &mut self,
        position: &Position,
        depth: u32,
        budget: &Budget,
        lead: impl FnOnce(&mut Searcher<W, L>, Node<W, L>) -> T,
    ) -> T {
        let threads = if depth < 8 { 1 } else { self.threads };
        self.table
            .new_search(table::useful_bytes(position, budget, depth, threads).min(self.memory));
        let (node, done) = (Node::new(&self.board, position), AtomicBool::new(false));
        let searcher = || Searcher::new(&self.board, &self.weights, &self.table, budget, &done);
        let help = |thread: usize| {
            let mut helper = searcher();
            let mut root = Root::new(&helper, node, Skill::FULL, thread as u64);
            // Every second helper keeps a ply ahead.
            root.depth = thread as u32 % 2;
            while root.depth < depth && root.deepen(&mut helper).is_ok() {}
        };
        let helpers = (1..threads).map(|thread| Box::new(move || help(thread)) as Task);
        in_parallel(helpers.collect(), || {
            let result = lead(&mut searcher(), node);
            done.store(true, Relaxed);
            result
        })
    }
}

impl<const W: usize, const L: usize> Engine for GravityEngine<W, L> {
    fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    fn search(&mut self, position: &Position, request: &Request, budget: &Budget) -> Estimate {
        if request.skill != Skill::FULL {
            // What deeper searches have stored would let a lower level see too far.
            self.table = Table::new(0);
        }
        let (mut skill, mut rng) = (request.skill, Rng::with_seed(request.seed));
        if is_empty_board(position) {
            skill.noise = skill.noise.max(OPENING_NOISE);
        }
        let deepest =
            useful_depth(position).min(skill.depth).min(request.depth.unwrap_or(u32::MAX));
        self.run(position, deepest, budget, |searcher, node| {
            let mut root = Root::new(searcher, node, skill, rng.u64(..));
            while root.depth < deepest && !root.is_settled() && root.deepen(searcher).is_ok() {
                budget.report_depth(root.depth);
            }
            root.estimate(searcher)
        })
    }

    /// The columns are few, so every selected move gets a score and a line.
    fn score_moves(
        &mut self,
        position: &Position,
        selection: Selection,
        budget: &Budget,
        on_depth: &mut OnDepth,
    ) {
        let deepest = useful_depth(position);
        self.run(position, deepest, budget, |searcher, node| {
            let _ = (1..=deepest).try_for_each(|depth| {
                let scores = searcher.score_each(&node, selection.moves, depth).ok()?;
                budget.report_depth(depth);
                on_depth(&scores).continue_value()
            });
        });
    }
}

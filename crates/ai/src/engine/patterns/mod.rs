//! The engine for open boards, on the [pattern board](crate::board::patterns).
//!
//! [`network`] and [`evaluator`] judge positions and moves. [`search`] and [`root`] look ahead, guided by [`pruning`].

mod abdada;
mod correction;
pub(crate) mod cost;
mod evaluator;
mod misere;
mod multi_pv;
#[cfg_attr(not(feature = "training"), expect(unreachable_pub))]
pub(crate) mod network;
mod node;
mod picker;
mod proof_numbers;
mod pruning;
mod root;
mod search;
#[cfg(test)]
pub(crate) mod tests;
mod worker;

use fastrand::Rng;
use mnk_rules::{Position, Rules};

pub(crate) use self::abdada::Team;
pub(crate) use self::network::{Network, Weights};
pub(crate) use self::proof_numbers::{Breadth, ProofGraph};
pub(crate) use self::pruning::Depth;
pub(crate) use self::root::Root;
pub(crate) use self::search::Searcher;
pub(crate) use self::worker::Worker;
use super::{
    Engine, Estimate, MAX_DEPTH, OnDepth, Request, Score, Selection, Skill, Table, table,
    useful_depth,
};
use crate::support::{Budget, Task, in_parallel, is_empty_board};

/// The central first moves differ by less than this, so any of them may be played.
const OPENING_NOISE: Score = 150;

/// About what a worker holds, and how many are allowed however little memory there is.
const WORKER_BYTES: usize = 7 << 18;
const FREE_WORKERS: usize = 8;

/// The searches for one game, with the tables that they keep between calls.
pub(crate) struct PatternEngine {
    pub(crate) network: Box<Network>,
    pub(crate) workers: Vec<Worker>,
    pub(crate) table: Table,
    /// The table may take three eighths of this, and the workers an eighth. Half is left to the proofs that it guides,
    /// and to their search by proof numbers.
    pub(crate) memory: usize,
    threads: usize,
}

impl PatternEngine {
    pub(crate) fn new(rules: Rules, memory: usize) -> Self {
        Self::with_network(Network::new(Weights::built_in(), rules, None), memory)
    }

    pub(crate) fn with_network(network: Box<Network>, memory: usize) -> Self {
        Self { network, workers: Vec::new(), table: Table::new(0), memory, threads: 1 }
    }

    /// [`Engine::search`], in which a lesser skill also sees what the table holds.
    pub(crate) fn search_with_table(
        &mut self,
        position: &Position,
        request: &Request,
        budget: &Budget,
    ) -> Estimate {
        let skill = request.skill;
        let deepest =
            request.depth.unwrap_or(MAX_DEPTH).min(skill.depth).min(useful_depth(position));
        let noise =
            if is_empty_board(position) { skill.noise.max(OPENING_NOISE) } else { skill.noise };
        let candidates = root::candidate_moves(position);
        let deepen = |searcher: &mut Searcher| {
            searcher.vcf_depth = skill.vcf_depth;
            searcher.adapts &= skill.depth == MAX_DEPTH;
            let moves = searcher.sensible_moves(&candidates, skill.blocks);
            let mut root = searcher.root(&moves);
            root.add_noise(noise, &mut Rng::with_seed(request.seed));
            if skill.depth == 0 {
                root.sort_by_policy();
            }
            let _ =
                searcher.deepen_to(&mut root, deepest, request.enough_nodes.unwrap_or(u64::MAX));
            root
        };
        let lead = |searcher: &mut Searcher| {
            let root = deepen(searcher);
            let pv = searcher.principal_variation(root.best().square);
            Estimate { score: root.best().score, depth: root.depth, pv }
        };
        self.prepare(position, budget, deepest);
        self.run(budget, lead, |searcher| drop(deepen(searcher)))
    }

    /// Readies a worker for each thread, and a table as large as the search can fill.
    pub(crate) fn prepare(&mut self, position: &Position, budget: &Budget, depth: u32) {
        let is_brief = depth < 6 || position.empty_count() < 16;
        let threads = if is_brief { 1 } else { self.threads };
        let threads = threads.min(FREE_WORKERS + self.memory / 8 / WORKER_BYTES);
        self.workers.resize_with(threads, || Worker::new(position));
        self.workers.iter_mut().for_each(|worker| worker.load(position, &self.network));

        let bytes = table::useful_bytes(position, budget, depth, threads);
        self.table.new_search(bytes.min(self.memory / 8 * 3));
    }

    /// The parallel root search: `lead` runs on this thread and `help` on each other one, until `lead` is done. All
    /// search the same root, divide its moves by [`abdada`], and find each other's results in the table.
    fn run<T>(
        &mut self,
        budget: &Budget,
        lead: impl FnOnce(&mut Searcher) -> T,
        help: impl Fn(&mut Searcher) + Sync,
    ) -> T {
        let threads = self.workers.len();
        let team = Team::new(threads);
        let mut searchers = self.workers.iter_mut().enumerate().map(|(thread, worker)| {
            let mut searcher = Searcher::new(worker, &self.network, &self.table, budget);
            (searcher.team, searcher.thread, searcher.threads) = (&team, thread, threads);
            searcher
        });
        let mut leader = searchers.next().expect("there is at least one thread");
        let help = &help;
        let helpers = searchers.map(|mut helper| Box::new(move || help(&mut helper)) as Task);
        in_parallel(helpers.collect(), || {
            let result = lead(&mut leader);
            team.finish();
            result
        })
    }
}

impl Engine for PatternEngine {
    fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    fn search(&mut self, position: &Position, request: &Request, budget: &Budget) -> Estimate {
        if request.skill != Skill::FULL {
            // What deeper searches have stored would let a lower level see too far.
            self.table = Table::new(0);
        }
        self.search_with_table(position, request, budget)
    }

    fn score_moves(
        &mut self,
        position: &Position,
        selection: Selection,
        budget: &Budget,
        on_depth: &mut OnDepth,
    ) {
        let deepest = useful_depth(position);
        let lead = |searcher: &mut Searcher| {
            let Some(mut root) = searcher.selected_root(selection) else { return };
            while root.depth < deepest
                && let Ok(exact) = searcher.deepen_selection(&mut root, selection)
            {
                budget.report_depth(root.depth);
                if on_depth(&searcher.estimates(&root, exact, selection.lines)).is_break() {
                    break;
                }
            }
        };
        let help = |searcher: &mut Searcher| {
            let Some(mut root) = searcher.selected_root(selection) else { return };
            while root.depth < deepest && searcher.deepen_selection(&mut root, selection).is_ok() {}
        };
        self.prepare(position, budget, deepest);
        self.run(budget, lead, help);
    }
}

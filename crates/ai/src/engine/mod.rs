//! The timed search and the threat-space proofs, for positions that the solver cannot settle in time.
//!
//! From the bottom up: [`pattern`] classifies lines, [`board`] keeps them for a position and [`threats`] reads what
//! they force. [`network`] and [`evaluator`] judge positions and moves. [`search`] and [`root`] look ahead, guided by
//! [`pruning`], and [`proof`] turns what they find into certainty.

mod board;
mod evaluator;
mod history;
mod misere;
mod network;
mod node;
mod pattern;
mod picker;
mod proof;
mod pruning;
mod root;
mod score;
mod search;
mod sight;
mod square;
mod table;
#[cfg(test)]
mod tests;
mod threats;
pub mod tuning;
mod zone;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use mnk_rules::{Cell, Position, Rule, Rules};

use crate::Level;
use crate::budget::{Budget, Interrupted};
use network::{Network, Weights};
use proof::{Proof, Proofs, Prover};
use root::MAX_DEPTH;
use score::Score;
use search::{Searcher, Worker};
use sight::Sight;
use square::{Square, SquareSet};
use table::Table;

/// What to search for.
pub(crate) struct Request<'a> {
    /// The legal moves to choose from; all of them if `None` or empty.
    pub(crate) moves: Option<&'a [Cell]>,
    pub(crate) depth: Option<u32>,
    pub(crate) level: Level,
    /// Decides among moves that score about the same.
    pub(crate) seed: u64,
}

/// A search's opinion, which proves nothing.
pub(crate) struct Estimate {
    pub(crate) score: i32,
    pub(crate) depth: u32,
    /// Starts with the best move.
    pub(crate) pv: Vec<Cell>,
}

impl Estimate {
    /// Whether the search believes the game won or lost by force.
    pub(crate) fn is_decisive(&self) -> bool {
        score::is_decisive(self.score)
    }
}

/// The central first moves differ by less than this, so any of them may be played.
const OPENING_BLUR: Score = 150;

/// About what a worker holds, and how many are allowed however little memory there is.
const WORKER_BYTES: usize = 3 << 19;
const FREE_WORKERS: usize = 8;

/// The searches for one game, with the tables that they keep between calls.
pub(crate) struct Engine {
    network: Box<Network>,
    workers: Vec<Worker>,
    table: Table,
    /// The table may take three quarters of this, and the proofs and the workers an eighth each.
    memory: usize,
    proofs: Proofs,
    /// The threads to use; as many as the current pool has if `None`.
    threads: Option<usize>,
}

impl Engine {
    pub(crate) fn new(rules: Rules, memory: usize) -> Self {
        Self::with_weights(rules, memory, &Weights::built_in(rules.k()))
    }

    fn with_weights(rules: Rules, memory: usize, weights: &Weights) -> Self {
        Self {
            network: Network::new(weights, rules),
            workers: Vec::new(),
            table: Table::new(0),
            memory,
            proofs: Proofs::new(memory / 8),
            threads: None,
        }
    }

    /// Chooses a move in a game that is not over, however little budget there is.
    pub(crate) fn search(
        &mut self,
        position: &Position,
        request: &Request,
        budget: &Budget,
    ) -> Estimate {
        if request.level != Level::Max {
            // What deeper searches have stored would let a lower level see too far.
            self.table = Table::new(0);
        }
        let mut rng = Rng::with_seed(request.seed).fork();
        let sight = Sight::of(request.level, position.rules().size().area(), &mut rng);
        self.search_with(sight, position, request, budget)
    }

    fn search_with(
        &mut self,
        sight: Sight,
        position: &Position,
        request: &Request,
        budget: &Budget,
    ) -> Estimate {
        let deepest =
            request.depth.unwrap_or(MAX_DEPTH).min(sight.depth).min(useful_depth(position));
        let is_opening = position.empty_cells() == position.rules().size().area();
        let blur = if is_opening { sight.blur.max(OPENING_BLUR) } else { sight.blur };
        let allowed: SquareSet = match request.moves {
            Some(moves) if !moves.is_empty() => moves.iter().copied().map(Square::from).collect(),
            _ => position.legal_moves().map(Square::from).collect(),
        };
        let first_look = |searcher: &mut Searcher| {
            searcher.foresight = sight.fours;
            let moves = searcher.sensible_moves(&allowed, sight.blocks);
            let mut root = searcher.root(&moves);
            root.blur(blur, &mut Rng::with_seed(request.seed));
            if sight.depth == 0 {
                root.go_by_first_impression();
            }
            root
        };
        let lead = |searcher: &mut Searcher| {
            let mut root = first_look(searcher);
            let _ = searcher.deepen_to(&mut root, deepest);
            let pv =
                searcher.expected_line(root.best().square).into_iter().map(Square::cell).collect();
            Estimate { score: root.best().score, depth: root.depth, pv }
        };
        let help = |searcher: &mut Searcher| {
            let mut root = first_look(searcher);
            let _ = searcher.deepen_to(&mut root, deepest);
        };
        self.prepare(position, budget, deepest);
        self.run(budget, lead, help)
    }

    /// Scores every legal move, one ply deeper each time, and reports each finished round.
    pub(crate) fn score_moves(
        &mut self,
        position: &Position,
        budget: &Budget,
        mut on_depth: impl FnMut(&[(Cell, i32)]),
    ) {
        let legal: SquareSet = position.legal_moves().map(Square::from).collect();
        if legal.is_empty() {
            return;
        }
        let deepest = useful_depth(position);
        let lead = |searcher: &mut Searcher| {
            let mut root = searcher.root(&legal);
            while root.depth < deepest && searcher.score_each(&mut root).is_ok() {
                budget.report_depth(root.depth);
                on_depth(
                    &root.moves.iter().map(|it| (it.square.cell(), it.score)).collect::<Vec<_>>(),
                );
            }
        };
        let help = |searcher: &mut Searcher| {
            let mut root = searcher.root(&legal);
            // Starting from the other end, a helper meets the leader halfway.
            root.moves.reverse();
            while root.depth < deepest && searcher.score_each(&mut root).is_ok() {
                root.moves.reverse();
            }
        };
        self.prepare(position, budget, deepest);
        self.run(budget, lead, help);
    }

    /// A line that starts with a move proved to win. `None` means unknown.
    pub(crate) fn prove_win(&mut self, position: &Position, budget: &Budget) -> Option<Vec<Cell>> {
        self.prove(position, budget, |prover| prover.win())
    }

    /// A line of a proof that every move loses. `None` means unknown.
    pub(crate) fn prove_loss(&mut self, position: &Position, budget: &Budget) -> Option<Vec<Cell>> {
        self.prove(position, budget, |prover| prover.loss())
    }

    fn prove(
        &mut self,
        position: &Position,
        budget: &Budget,
        claim: fn(&mut Prover) -> Result<Option<Proof>, Interrupted>,
    ) -> Option<Vec<Cell>> {
        // Under misère a stone is a burden, so nothing is a threat.
        if position.outcome().is_some() || position.rules().rule() == Rule::Misere {
            return None;
        }
        self.prepare(position, budget, useful_depth(position));
        let proofs = std::mem::replace(&mut self.proofs, Proofs::new(0));
        let line = OnceLock::new();
        let attempt = |searcher: &mut Searcher| {
            if let Ok(Some(proof)) = claim(&mut Prover { searcher, proofs: &proofs }) {
                line.get_or_init(|| proof.line().map(Square::cell).collect());
                searcher.done.store(true, Relaxed);
            }
        };
        self.run(budget, attempt, attempt);
        self.proofs = proofs;
        line.into_inner()
    }

    /// Readies a worker for each thread, and a table as large as the search can fill.
    fn prepare(&mut self, position: &Position, budget: &Budget, depth: u32) {
        let is_brief = depth < 6 || position.empty_cells() < 16;
        let threads =
            if is_brief { 1 } else { self.threads.unwrap_or_else(rayon::current_num_threads) };
        let threads = threads.min(FREE_WORKERS + self.memory / 8 / WORKER_BYTES);
        self.workers.resize_with(threads, || Worker::new(position));
        self.workers.iter_mut().for_each(|worker| worker.load(position, &self.network));

        let bytes = useful_table_bytes(position, budget, depth, threads).min(self.memory / 4 * 3);
        if bytes > 2 * self.table.bytes() {
            // The old table goes first, so that the two are never held at once.
            self.table = Table::new(0);
            self.table = Table::new(bytes);
        }
        self.table.grow_older();
    }

    /// The parallel root search: `lead` runs on this thread and `help` on each other one, until `lead` is done. All
    /// search the same root and share the table, so each finds much of its work done by the others.
    fn run<T>(
        &mut self,
        budget: &Budget,
        lead: impl FnOnce(&mut Searcher) -> T,
        help: impl Fn(&mut Searcher) + Sync,
    ) -> T {
        let (done, threads) = (AtomicBool::new(false), self.workers.len());
        let mut searchers = self.workers.iter_mut().enumerate().map(|(thread, worker)| Searcher {
            worker,
            network: &self.network,
            table: &self.table,
            budget,
            done: &done,
            thread,
            threads,
            foresight: Sight::FULL.fours,
            nodes: 0,
        });
        let mut leader = searchers.next().expect("there is at least one thread");
        if threads == 1 {
            return lead(&mut leader);
        }
        rayon::in_place_scope(|scope| {
            for mut helper in searchers {
                let help = &help;
                scope.spawn(move |_| help(&mut helper));
            }
            let result = lead(&mut leader);
            done.store(true, Relaxed);
            result
        })
    }
}

/// The depth past which a search learns nothing more. Reductions make it greater than the moves that are left.
fn useful_depth(position: &Position) -> u32 {
    MAX_DEPTH.min(2 * position.empty_cells() as u32)
}

/// The size of table that a search can fill, by its limits and by the size of its tree.
fn useful_table_bytes(position: &Position, budget: &Budget, depth: u32, threads: usize) -> usize {
    const BYTES_PER_NODE: f64 = 32.0;
    const NODES_PER_SECOND: f64 = 1e6;
    /// Clearing a table cannot be interrupted, and a larger one would take too long.
    const MOST_BYTES: usize = 256 << 20;

    let by_time = budget.time().map(|time| time.as_secs_f64() * NODES_PER_SECOND * threads as f64);
    let by_nodes = budget.node_limit().map(|nodes| nodes as f64);
    let by_tree = 2_f64.powi(position.empty_cells().min(3 * depth as usize) as i32);
    let nodes = [by_time, by_nodes].into_iter().flatten().fold(by_tree, f64::min);
    ((nodes * BYTES_PER_NODE) as usize).min(MOST_BYTES)
}

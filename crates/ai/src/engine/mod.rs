//! The timed search and the threat-space proofs, for positions that the solver cannot settle in time.
//!
//! From the bottom up: [`pattern`] classifies lines, [`board`] keeps them for a position and [`threats`] reads what
//! they force. [`network`] and [`evaluator`] judge positions and moves. [`search`] and [`root`] look ahead, guided by
//! [`pruning`], and [`proof`] turns what they find into certainty. Games with gravity have an engine
//! of their own, in [`gravity`]. The same board serves [`exhaustive`], the exact prover for renju and caro.

mod abdada;
mod board;
mod correction;
mod cost;
mod evaluator;
pub(crate) mod exhaustive;
mod fouls;
pub(crate) mod gravity;
mod history;
mod interface;
mod misere;
mod multi_pv;
mod neighbours;
#[cfg_attr(not(feature = "training"), expect(unreachable_pub))]
mod network;
mod node;
mod pattern;
mod picker;
mod proof;
mod pruning;
mod root;
mod score;
mod search;
mod skill;
mod square;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod threats;
#[cfg(feature = "training")]
pub mod training;
mod worker;

use fastrand::Rng;
use mnk_rules::{Cell, Player, Position, Rules};

use crate::Level;
use crate::budget::{Budget, Result};
use crate::certificate::{Steps, Subproof};
use crate::prove::{Context, is_empty_board};
pub(crate) use interface::{Engine, Estimate, OnDepth, Request, Selection};
use network::{Network, Weights};
use proof::ProofTable;
#[cfg(any(test, feature = "training"))]
pub(crate) use proof::distil;
use root::MAX_DEPTH;
use score::Score;
pub(crate) use score::is_decisive;
use search::Searcher;
use skill::Skill;
use table::Table;
use worker::Worker;

/// The central first moves differ by less than this, so any of them may be played.
const OPENING_NOISE: Score = 150;

/// The searches for one game, with the tables that they keep between calls.
pub(crate) struct PatternEngine {
    network: Box<Network>,
    /// For each attacker, once it is needed.
    proof_networks: [Option<Box<Network>>; 2],
    workers: Vec<Worker>,
    table: Table,
    /// The proofs may take half of this, the table three eighths and the workers an eighth.
    memory: usize,
    proofs: Option<ProofTable>,
    threads: usize,
}

impl PatternEngine {
    pub(crate) fn new(rules: Rules, memory: usize) -> Self {
        Self::with_network(Network::new(&Weights::built_in(rules), rules), memory)
    }

    fn with_network(network: Box<Network>, memory: usize) -> Self {
        Self {
            network,
            proof_networks: [None, None],
            workers: Vec::new(),
            table: Table::new(0),
            memory,
            proofs: None,
            threads: 1,
        }
    }

    fn search_with(
        &mut self,
        skill: Skill,
        position: &Position,
        request: &Request,
        budget: &Budget,
    ) -> Estimate {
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
            let _ = searcher.deepen_to(&mut root, deepest);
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
}

impl Engine for PatternEngine {
    fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    fn search(&mut self, position: &Position, request: &Request, budget: &Budget) -> Estimate {
        if request.level != Level::Max {
            // What deeper searches have stored would let a lower level see too far.
            self.table = Table::new(0);
        }
        let mut rng = Rng::with_seed(request.seed).fork();
        let skill = Skill::of(request.level, position.rules().size().area(), &mut rng);
        self.search_with(skill, position, request, budget)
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

    fn prove(
        &mut self,
        position: &Position,
        winner: Player,
        context: Context,
    ) -> Option<Vec<Cell>> {
        self.prove_by_threats(position, winner, context)
    }

    fn refutes_all_but(&mut self, position: &Position, lost: Cell, context: Context) -> bool {
        self.refute_other_moves(position, lost, context)
    }

    fn suggest(&mut self, position: &Position, context: Context) -> Option<Cell> {
        self.suggest_attack(position, context)
    }

    fn certify(&mut self, subproof: &Subproof, context: Context) -> Result<Steps> {
        self.certify_threats(subproof, context)
    }
}

/// The depth past which a search learns nothing more. Reductions make it greater than the moves that are left.
fn useful_depth(position: &Position) -> u32 {
    MAX_DEPTH.min(2 * position.empty_count() as u32)
}

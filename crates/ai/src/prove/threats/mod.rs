//! The threat-space prover, which proves wins on boards too large to solve.
//!
//! The searches only suggest the attacker's moves ([`attack`], by [`fours`], [`plan`] and [`advice`]). Every reply of the
//! defender is answered ([`defence`]), most of them at once through a [`zone`]. Zones also let a win in the [`table`] serve
//! for other stones of the defender ([`reuse`]), which is what keeps wins with several quiet moves affordable.

mod advice;
mod attack;
mod checkpoint;
mod defence;
mod draft;
mod fours;
mod plan;
mod reuse;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod verdicts;
pub(crate) mod windows;
pub(crate) mod zone;

use std::sync::Mutex;

use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Player, Position, Rules};

use self::defence::least_image;
use self::search::{Job, ThreatSearch};
use self::table::ProofTable;
use self::windows::Windows;
use super::Context;
use crate::board::patterns::Square;
use crate::certificate::{Steps, Subproof};
use crate::engine::patterns::{Breadth, Network, PatternEngine, ProofGraph, Weights};
use crate::engine::{score, useful_depth};
use crate::support::{Result, lock};

/// What each move of a proof's line may take, beyond what the table knows.
const NODES_FOR_THE_LINE: u64 = 2_000;

/// Proves wins by threats in one game, and keeps what it has proved.
pub(crate) struct ThreatProver {
    /// It suggests the moves, and lends its workers and its table.
    pub(crate) engine: PatternEngine,
    /// For each attacker, once it is needed.
    pub(crate) networks: [Option<Box<Network>>; 2],
    proofs: Option<ProofTable>,
    graph: Option<ProofGraph>,
}

impl ThreatProver {
    pub(crate) fn new(rules: Rules, memory: usize) -> Self {
        Self {
            engine: PatternEngine::new(rules, memory),
            networks: [None, None],
            proofs: None,
            graph: None,
        }
    }

    /// The line of a proof that `attacker` wins, of one move at least. `None` means unknown.
    pub(crate) fn prove(
        &mut self,
        position: &Position,
        attacker: Player,
        context: Context,
    ) -> Option<Vec<Cell>> {
        let allowance = context.budget.node_limit().unwrap_or(u64::MAX);
        self.with_search(position, attacker, context, |prover| {
            let first = match position.side() == attacker {
                true => prover.attack(allowance).ok()??.0,
                false => prover.defend(None, allowance).ok()?.map(|_| prover.best_defence())?,
            };
            Some(prover.line_from(first))
        })?
    }

    /// Like [`prove`](Self::prove) for the side to move, without the line.
    pub(crate) fn wins(&mut self, position: &Position, context: Context) -> bool {
        let allowance = context.budget.node_limit().unwrap_or(u64::MAX);
        let attack =
            self.with_search(position, position.side(), context, |it| it.attack(allowance));
        matches!(attack, Some(Ok(Some(_))))
    }

    /// The line of a win by fours for the side to move, if there is one.
    pub(crate) fn line_of_fours(
        &mut self,
        position: &Position,
        context: Context,
    ) -> Option<Result<Option<Vec<Cell>>>> {
        self.with_search(position, position.side(), context, |prover| prover.line_of_fours())
    }

    /// The line of a win for the side to move that the timed search may never think of.
    pub(crate) fn prove_hidden(
        &mut self,
        position: &Position,
        context: Context,
    ) -> Option<Vec<Cell>> {
        let allowance = context.budget.node_limit().unwrap_or(u64::MAX);
        let new = || ProofGraph::new(Breadth::WIDE, self.engine.memory / 8);
        let mut graph = self.graph.take().unwrap_or_else(new);
        let line = self.with_search(position, position.side(), context, |prover| {
            let (first, _) = prover.attack_hidden(&mut graph, allowance).ok()??;
            Some(prover.line_from(first))
        });
        self.graph = Some(graph);
        line?
    }

    /// Whether every move but `lost` is proved to lose.
    pub(crate) fn refutes_all_but(
        &mut self,
        position: &Position,
        lost: Cell,
        context: Context,
    ) -> bool {
        let allowance = context.budget.node_limit().unwrap_or(u64::MAX);
        let proof = self.with_search(position, !position.side(), context, |prover| {
            prover.defend(Some(lost.into()), allowance)
        });
        matches!(proof, Some(Ok(Some(_))))
    }

    /// The move with which a proof would start after using up the budget on thought.
    pub(crate) fn suggest(&mut self, position: &Position, context: Context) -> Option<Cell> {
        let nodes = context.budget.node_limit()?;
        self.with_search(position, position.side(), context, |prover| {
            let mut advice = prover.first_advice();
            while prover.think(&mut advice, nodes).is_ok()
                && !advice.is_final
                && !score::is_win(advice.score)
            {}
            advice.best.map(Square::cell)
        })?
    }

    /// Writes out a win that [`prove`](Self::prove) has found.
    pub(crate) fn certify(&mut self, subproof: &Subproof, context: Context) -> Result<Steps> {
        let (position, attacker) = (subproof.position, subproof.goal.prover);
        let context = Context { is_certifying: true, ..context };
        let proof = self.with_search(position, attacker, context, |prover| {
            match position.side() == attacker {
                true => prover.refute(u64::MAX),
                false => prover.defend(None, u64::MAX),
            }
        });
        // The table's hold on the lemmas would make each of them seem to be cited twice.
        self.proofs.iter_mut().for_each(|proofs| proofs.draft_from(None));
        let proof = proof.transpose()?.flatten();
        proof.ok_or_else(|| subproof.certificate.contradiction())?.draft.write(subproof)
    }

    /// `None` where threats prove nothing.
    fn with_search<T>(
        &mut self,
        root: &Position,
        attacker: Player,
        context: Context,
        work: impl FnOnce(&mut ThreatSearch) -> T,
    ) -> Option<T> {
        if root.outcome().is_some() || !root.rules().variant().has(Properties::LINE_WINS) {
            return None;
        }
        let engine = &mut self.engine;
        engine.prepare(root, context.budget, useful_depth(root));
        let context = Context { threads: engine.workers.len(), ..context };
        let new_table = || ProofTable::new(Windows::new(root.rules()), engine.memory / 8 * 3);
        let proofs = self.proofs.get_or_insert_with(new_table);
        proofs.draft_from(context.is_certifying.then_some(root));
        let idle_workers = &Mutex::new(std::mem::take(&mut engine.workers));
        let network = match Weights::built_in_for_proofs(root.rules(), attacker) {
            Some(weights) => {
                engine.table.turn_to_proofs(attacker);
                let new = || Network::new(weights, root.rules(), Some(attacker));
                self.networks[attacker as usize].get_or_insert_with(new)
            }
            None => &engine.network,
        };
        let job = Job {
            root,
            attacker,
            context,
            network,
            play_network: &engine.network,
            table: &engine.table,
            proofs,
            graph_bytes: engine.memory / 32 / context.threads,
            idle_workers,
        };
        let result = work(&mut ThreatSearch::new(&job));
        engine.workers.append(&mut lock(idle_workers));
        Some(result)
    }
}

impl ThreatSearch<'_> {
    fn line_from(&mut self, first: Square) -> Vec<Cell> {
        let mut line = vec![];
        self.follow(first, &mut line);
        line
    }

    /// Appends `square` to `line`, and then the play that follows it for as long as the table shows the way.
    fn follow(&mut self, square: Square, line: &mut Vec<Cell>) {
        line.push(square.cell());
        let attacker = self.job.attacker;
        if self.board().side() != attacker {
            self.after(Some(square), |prover| {
                if let Ok(Some((next, _))) = prover.attack(NODES_FOR_THE_LINE) {
                    prover.follow(next, line);
                }
            });
        } else if self.board().fives(attacker).all(|five| five != square) {
            self.after(Some(square), |prover| {
                let reply = prover.best_defence();
                prover.follow(reply, line);
            });
        }
    }

    fn best_defence(&mut self) -> Square {
        let replies = self.sensible_moves();
        let best = self.ranked(&replies)[0];
        least_image(best, &self.symmetries(), &replies, self.job.root.rules())
    }
}

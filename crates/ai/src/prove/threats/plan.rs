//! Attacks that the search by proof numbers plans. It leaves the later moves in the table, as guesses for the proof.

use super::advice::Advice;
use super::fours::Fours;
use super::search::{Attack, ThreatSearch};
use crate::board::patterns::halves;
use crate::engine::patterns::{Breadth, Network, ProofGraph, cost};
use crate::engine::score;
use crate::support::Result;

/// The search by proof numbers gets this many nodes and a multiple of the thought, up to a limit. It gets none while the
/// proof seems `PLAN_OPTIMISM` times dearer than that. The proof of its win may take `PLAN_STAKE` times as many.
const FIRST_PLAN: u64 = 1_500;
const PLAN_PER_THOUGHT: u64 = 4;
const LONGEST_PLAN: u64 = 16_000;
const PLAN_OPTIMISM: u64 = 100;
const PLAN_STAKE: u64 = 32;

/// A planned move may be wrong, so its proof is given up after so many nodes.
const LONGEST_PROOF: u64 = 1 << 19;

/// The search for a plan in one position, which can be resumed.
pub(super) struct Planning {
    graph: ProofGraph,
    nodes: u64,
}

impl Planning {
    pub(super) fn new(bytes: usize) -> Self {
        Self { graph: ProofGraph::new(Breadth::NARROW, bytes), nodes: 0 }
    }
}

impl ThreatSearch<'_> {
    /// Gives the search by proof numbers its share of the nodes beside the `advice`, unless that already sees a win.
    pub(super) fn plan(
        &mut self,
        planning: &mut Planning,
        advice: &Advice,
        allowance: u64,
    ) -> Result<Attack> {
        let share = LONGEST_PLAN.min(FIRST_PLAN + advice.nodes * PLAN_PER_THOUGHT);
        if score::is_win(advice.score) || cost::expected_nodes(advice.score) / PLAN_OPTIMISM > share
        {
            return Ok(None);
        }
        let nodes = allowance.min(share - std::mem::replace(&mut planning.nodes, share));
        let allowance = allowance.min(share * PLAN_STAKE);
        self.attack_by_plan(self.job.network, &mut planning.graph, nodes, allowance)
    }

    /// Tries the move that an earlier plan has for this position.
    pub(super) fn follow_plan(&mut self, allowance: u64) -> Result<Attack> {
        match self.job.proofs.plans.get(&halves(self.board().key()), |&square| square) {
            Some(square) => self.attack_with(square, allowance.min(LONGEST_PROOF)),
            None => Ok(None),
        }
    }

    /// Searches for about `nodes` more, and spends up to `allowance` on the proof of each win that this finds.
    fn attack_by_plan(
        &mut self,
        network: &Network,
        graph: &mut ProofGraph,
        nodes: u64,
        allowance: u64,
    ) -> Result<Attack> {
        let (plans, deadline) = (&self.job.proofs.plans, self.thread.nodes.saturating_add(nodes));
        let on_win = |key, square| plans.insert(halves(key), square, 0);
        while let nodes @ 1.. = deadline.saturating_sub(self.thread.nodes) {
            let first = self.search_with(network, None, |searcher| {
                searcher.last_node = nodes;
                searcher.forced_win(graph, &on_win)
            });
            self.thread.poll()?;
            let (Some(first), first_node) = (first, self.thread.nodes) else { break };
            let attack = self.attack_with(first, allowance)?;
            if attack.is_some() || self.thread.nodes - first_node >= allowance {
                return Ok(attack);
            }
            graph.reject();
        }
        Ok(None)
    }

    /// A win at the root that the timed search may never think of. The network that plays knows such positions better.
    pub(super) fn attack_hidden(&mut self, graph: &mut ProofGraph, nodes: u64) -> Result<Attack> {
        if let Fours::Win(_) = self.fours(nodes / 2)? {
            return self.attack(u64::MAX);
        }
        let mut attack = self.attack_by_plan(self.job.play_network, graph, nodes, nodes / 2)?;
        if let Some((square, proof)) = &mut attack {
            self.store(*square, proof, self.thread.nodes);
        }
        Ok(attack)
    }
}

//! Proof-number search near the root, for proofs that are too large for a depth-first search alone.
//!
//! Depth-first search has to finish every wrong first choice, and near the root of a large board one of those costs more
//! than the whole proof. So here the first moves and peels are kept in a [`tree`], each with what it may cost to prove
//! and to refute, and work always goes to the cheapest way of settling the root. A leaf that looks small is a *job* for
//! the depth-first search, and any other is expanded.
//!
//! The costs come from a [`network`] that learns this one position by [`self_play`]. They only decide the
//! [`selection`]: every bound in the tree follows from those of jobs, by the rules of the depth-first search.

mod estimate;
mod network;
mod selection;
mod self_play;
#[cfg(test)]
mod tests;
mod tree;
mod vertex;

use std::sync::Mutex;

use self::network::Network;
use self::selection::Route;
use self::self_play::Trainer;
use self::tree::Tree;
use self::vertex::{Finding, Leaf};
use super::bound::Score;
use super::worker::{Outcome, Search, Worker};
use crate::prove::{Context, Thread};
use crate::support::{Budget, Result, Task, in_parallel, lock};

/// What counts as a job follows how jobs fare, such that about one in eight of the largest fails.
const AFTER_FAILURE: f64 = 0.8;
const AFTER_SUCCESS: f64 = 1.03;

/// Whether the mover at the root of `search` scores `beta`, which is 0 or 1. All that this keeps fits in `memory`.
pub(super) fn solve<const W: usize, const L: usize>(
    search: &Search<W, L>,
    beta: Score,
    memory: usize,
    context: Context,
) -> Result<Outcome<L>> {
    let (Context { budget, threads, .. }, schedule) = (context, search.weights.schedule);
    let for_training = (memory / 4 * 3).min(self_play::MOST_BYTES);
    let mut trainer = Trainer::new(search.board, for_training, context);
    trainer.begin((*search.root, beta), schedule.trial)?;
    let mut tree = Mutex::new(Tree::new(search, beta, trainer.network(), memory - for_training));
    // A job's worker does not know the moves that lead to it, so the journal gets its facts from the tree.
    let jobs = &Search { checkpoint: None, ..*search };
    let mut helpers = Vec::from_iter((0..threads).map(|_| Helper::new(jobs, budget)));
    loop {
        let round = budget.at_most(schedule.round * threads as u64);
        let (shared, round, network) = (&tree, &round, trainer.network());
        let mut tasks = Vec::from_iter(helpers.iter_mut().map(|helper| {
            Box::new(move || _ = helper.work(search, shared, network, round)) as Task
        }));
        let own = tasks.pop().expect("there is a thread");
        in_parallel(tasks, own);
        let tree = tree.get_mut().expect("a panic has ended the search");
        if let Some(outcome) = tree.outcome() {
            return Ok(outcome);
        }
        budget.check()?;
        tree.shrink();
        let starts = Vec::from_iter(helpers.iter().flat_map(|helper| tree.line(&helper.route)));
        trainer.refine(&starts, schedule.revision * threads as u64)?;
    }
}

/// One thread's part of the search.
struct Helper<'a, const W: usize, const L: usize> {
    worker: Worker<'a, W, L>,
    /// The way to its last leaf.
    route: Route,
    /// A leaf that is expected to cost less than this is a job.
    largest_job: f64,
}

impl<'a, const W: usize, const L: usize> Helper<'a, W, L> {
    fn new(search: &'a Search<'a, W, L>, budget: &Budget) -> Self {
        let worker = Worker::new(search, Thread::new(budget, 1));
        Self { worker, route: vec![], largest_job: search.weights.schedule.job as f64 / 2.0 }
    }

    /// Works on leaves until the `round` is over, the tree is full, or other threads have all that are needed.
    fn work(
        &mut self,
        search: &Search<W, L>,
        tree: &Mutex<Tree<W, L>>,
        network: &Network,
        round: &Budget,
    ) -> Result<()> {
        loop {
            let Some(leaf) = lock(tree).take_leaf(&mut self.route) else { return Ok(()) };
            let first_node = self.worker.thread.nodes;
            let finding = match self.try_job(&leaf) {
                Some(outcome) => Finding::Proof(outcome),
                None => {
                    let children = leaf.children(search, network);
                    children.iter().for_each(|_| self.worker.thread.count_node());
                    Finding::Children(children)
                }
            };
            lock(tree).hand_in(&self.route, finding, self.worker.thread.nodes - first_node);
            self.worker.thread.poll()?;
            round.check()?;
        }
    }

    fn try_job(&mut self, leaf: &Leaf<W, L>) -> Option<Outcome<L>> {
        if leaf.cost >= self.largest_job {
            return None;
        }
        let nodes = self.worker.search.weights.schedule.job;
        let outcome = self.worker.solve_within(&leaf.node, leaf.beta, nodes).ok();
        self.largest_job *= match outcome {
            None => AFTER_FAILURE,
            Some(_) if leaf.cost > self.largest_job / 4.0 => AFTER_SUCCESS,
            Some(_) => 1.0,
        };
        // Without any jobs, nothing would raise the limit again.
        self.largest_job = self.largest_job.max(nodes as f64 / 64.0);
        outcome
    }
}

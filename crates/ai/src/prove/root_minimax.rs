//! The rayon-parallel root minimax, on which every prover runs: "young brothers wait".
//!
//! A plain parallel loop over the root's moves would lose the move order and the cutoffs. So a node's first move is
//! searched alone, and only then are its siblings dealt out, in order, to whichever threads are idle. The threads share
//! the list of moves, and a cutoff stops them all.
//!
//! An empty board has few distinct moves, so the nodes below the root split in the same way. Rayon gives an idle thread
//! the oldest offer, which is the one nearest the root.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crate::support::{Budget, Interrupted, Result, Task, in_parallel, lock};

/// The moves of one node that are still to be searched.
pub(crate) trait MoveList: Send {
    type Move;
    type Result: Send;

    fn len(&self) -> usize;

    /// Takes out the best move that is left.
    fn pop(&mut self) -> Option<Self::Move>;

    /// Takes in one move's result, and hands it back if it is a cutoff.
    fn collect(&mut self, result: Self::Result) -> Option<Self::Result>;
}

/// One thread's part of a search.
pub(crate) trait Worker: Send {
    /// A node offers its moves to other threads once those already searched have taken this many nodes.
    const NODES_BEFORE_SPLIT: u64;

    fn thread(&mut self) -> &mut Thread;

    /// A worker that stands at the same node, for `thread`.
    fn fork(&mut self, thread: Thread) -> Self;
}

/// A node whose moves several threads search.
struct SplitPoint {
    cut_off: AtomicBool,
    outer: Option<Arc<SplitPoint>>,
}

impl SplitPoint {
    fn is_cut_off(&self) -> bool {
        self.cut_off.load(Relaxed) || self.outer.as_deref().is_some_and(Self::is_cut_off)
    }
}

/// A worker's count of nodes, and what tells it to stop.
pub(crate) struct Thread {
    pub(crate) budget: Budget,
    threads: usize,
    /// The innermost node whose moves this thread shares with others.
    split: Option<Arc<SplitPoint>>,
    /// The nodes of this worker, and of those forked from it that have finished.
    pub(crate) nodes: u64,
    /// The nodes that the budget has not heard of yet.
    pub(crate) unreported: u64,
}

impl Thread {
    /// The thread at the root. With more than one, the search has to run inside a rayon pool of that size.
    pub(crate) fn new(budget: &Budget, threads: usize) -> Self {
        Self { budget: budget.clone(), threads, split: None, nodes: 0, unreported: 0 }
    }

    /// A thread for a search within this one's, which gives it back to [`take_back`](Self::take_back).
    pub(crate) fn lend(&mut self) -> Self {
        let (budget, split) = (self.budget.clone(), self.split.clone());
        Self { budget, split, nodes: 0, unreported: std::mem::take(&mut self.unreported), ..*self }
    }

    pub(crate) fn take_back(&mut self, mut lent: Self) {
        self.nodes += lent.nodes;
        self.unreported += std::mem::take(&mut lent.unreported);
    }

    #[inline]
    pub(crate) fn count_node(&mut self) {
        self.nodes += 1;
        self.unreported += 1;
    }

    /// Fails if the budget is spent, or a cutoff further out has made this work useless. Call it every few nodes.
    pub(crate) fn poll(&mut self) -> Result<()> {
        self.budget.spend(std::mem::take(&mut self.unreported))?;
        if self.split.as_deref().is_some_and(SplitPoint::is_cut_off) {
            Err(Interrupted)
        } else {
            Ok(())
        }
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        // A finished proof stands, even if its last nodes overdrew the budget.
        if self.unreported > 0 {
            let _ = self.poll();
        }
    }
}

/// Searches `moves` in order until one is a cutoff, which is returned. Once they prove to be real work, other threads
/// join in.
#[inline(always)] // So that it is compiled for the processor that its caller is.
pub(crate) fn search_moves<W: Worker, M: MoveList>(
    worker: &mut W,
    moves: &mut M,
    search: impl Fn(&mut W, M::Move) -> Result<M::Result> + Sync,
) -> Result<Option<M::Result>> {
    let first_node = worker.thread().nodes;
    while let Some(next) = moves.pop() {
        if let Some(cutoff) = moves.collect(search(worker, next)?) {
            return Ok(Some(cutoff));
        }
        let Thread { threads, nodes, .. } = *worker.thread();
        if threads > 1 && nodes - first_node >= W::NODES_BEFORE_SPLIT && moves.len() > 1 {
            return split(worker, moves, search);
        }
    }
    Ok(None)
}

/// Searches the remaining `moves` together with any idle threads.
#[inline(never)] // Its workers must not be part of every frame of the recursion.
fn split<W: Worker, M: MoveList>(
    owner: &mut W,
    moves: &mut M,
    search: impl Fn(&mut W, M::Move) -> Result<M::Result> + Sync,
) -> Result<Option<M::Result>> {
    // Each fork counts its nodes from none, so a search that keeps splitting might otherwise never poll.
    owner.thread().poll()?;
    let (helpers, outer) =
        (owner.thread().threads.min(moves.len()) - 1, owner.thread().split.clone());
    let point = Arc::new(SplitPoint { cut_off: AtomicBool::new(false), outer });
    let mut fork = || {
        let Thread { ref budget, threads, .. } = *owner.thread();
        let mut thread = Thread::new(budget, threads);
        thread.split = Some(Arc::clone(&point));
        owner.fork(thread)
    };
    // The outcome stays `Ok(None)` until a cutoff or an interruption, and a cutoff overrides an interruption.
    let (shared, nodes) = (Mutex::new((moves, Ok(None))), AtomicU64::new(0));
    let deal = || match &mut *lock(&shared) {
        (moves, Ok(None)) => moves.pop(),
        _ => None,
    };
    let take_part = &|mut worker: W| {
        while let Some(next) = deal() {
            let result = search(&mut worker, next);
            let (moves, outcome) = &mut *lock(&shared);
            if !point.cut_off.load(Relaxed) {
                match result.map(|result| moves.collect(result)) {
                    Ok(None) => {}
                    ending => *outcome = ending,
                }
                point.cut_off.store(matches!(outcome, Ok(Some(_))), Relaxed);
            }
        }
        nodes.fetch_add(worker.thread().nodes, Relaxed);
    };
    let task = |helper: W| Box::new(move || take_part(helper)) as Task;
    let mut tasks = Vec::from_iter((0..=helpers).map(|_| task(fork())));
    let own = tasks.pop().expect("the owner takes part");
    in_parallel(tasks, own);
    owner.thread().nodes += nodes.into_inner();
    shared.into_inner().unwrap_or_else(PoisonError::into_inner).1
}

//! The running account of one search against its [`Limits`].

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use mnk_rules::Cell;
use web_time::Instant;

use super::limits::Limits;
use super::threads::lock;
use crate::answer::{Analysis, Progress, Source, Unfinished, Verdict};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// A search ran out of budget. It has no result, so nothing may be stored for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interrupted;

impl From<Interrupted> for Unfinished {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

pub(crate) type Result<T, E = Interrupted> = std::result::Result<T, E>;

/// What all parts of one search share.
struct Meter {
    limits: Limits,
    started: Instant,
    nodes: AtomicU64,
    is_given_up: AtomicBool,
    /// The latest report, whose `elapsed` tells when the next one is due.
    progress: Mutex<Progress>,
    source: Mutex<Option<Source>>,
}

/// The time and nodes that one part of a search may use.
#[derive(Clone)]
pub(crate) struct Budget {
    meter: Arc<Meter>,
    started: Instant,
    deadline: Option<Instant>,
    first_node: u64,
    last_node: Option<u64>,
}

impl Budget {
    pub(crate) fn new(limits: &Limits) -> Self {
        let started = Instant::now();
        let (nodes, is_given_up, progress, source) = Default::default();
        let meter = Meter { limits: limits.clone(), started, nodes, is_given_up, progress, source };
        let deadline = limits.time.and_then(|time| started.checked_add(time));
        Self { meter: Arc::new(meter), started, deadline, first_node: 0, last_node: limits.nodes }
    }

    /// A part of this budget: `fraction` of the time and of the nodes that are left.
    pub(crate) fn share(&self, fraction: f64) -> Self {
        let (started, first_node) = (Instant::now(), self.meter.nodes.load(Relaxed));
        let left = self.deadline.map(|end| end.saturating_duration_since(started));
        let deadline = left.map(|left| started + left.mul_f64(fraction));
        let part = |last: u64| {
            first_node.saturating_add((last.saturating_sub(first_node) as f64 * fraction) as u64)
        };
        let (meter, last_node) = (Arc::clone(&self.meter), self.last_node.map(part));
        Self { meter, started, deadline, first_node, last_node }
    }

    /// A part of this budget: what is left, but no more than `nodes`.
    pub(crate) fn at_most(&self, nodes: u64) -> Self {
        let part = self.share(1.0);
        let last_node =
            part.first_node.saturating_add(nodes).min(self.last_node.unwrap_or(u64::MAX));
        Self { last_node: Some(last_node), ..part }
    }

    /// Counts `nodes` more, reports progress when it is due, and says whether the search may go on.
    pub(crate) fn spend(&self, nodes: u64) -> Result<()> {
        let total = self.meter.nodes.fetch_add(nodes, Relaxed) + nodes;
        self.notify(total);
        let exhausted = self.last_node.is_some_and(|last| total >= last)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.meter.is_given_up.load(Relaxed)
            || self.meter.limits.is_cancelled();
        if exhausted { Err(Interrupted) } else { Ok(()) }
    }

    /// Whether any budget is left.
    pub(crate) fn check(&self) -> Result<()> {
        self.spend(0)
    }

    /// Ends every part of the search, because more time would not help.
    pub(crate) fn give_up(&self) {
        self.meter.is_given_up.store(true, Relaxed);
    }

    /// The time that this budget allows in all.
    pub(crate) fn time(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(self.started))
    }

    /// The nodes that this budget allows in all.
    pub(crate) fn node_limit(&self) -> Option<u64> {
        self.last_node.map(|last| last.saturating_sub(self.first_node))
    }

    /// The plies that the search for a move may look ahead.
    pub(crate) fn depth_limit(&self) -> Option<u32> {
        self.meter.limits.depth
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The nodes spent since this budget began.
    pub(crate) fn nodes(&self) -> u64 {
        self.meter.nodes.load(Relaxed) - self.first_node
    }

    /// Notes that the search has believed a stored result.
    pub(crate) fn note_source(&self, source: Source) {
        let mut noted = lock(&self.meter.source);
        *noted = Source::of_both(*noted, Some(source));
    }

    /// What any part of the search has believed.
    pub(crate) fn source(&self) -> Option<Source> {
        *lock(&self.meter.source)
    }

    /// Adds to a verdict what the search cost, and what it believed.
    pub(crate) fn charge(&self, verdict: Verdict) -> Verdict {
        let (nodes, elapsed, source) = (self.nodes(), self.elapsed(), self.source());
        Verdict { win_ruled_out: verdict.is_win_ruled_out(), nodes, elapsed, source, ..verdict }
    }

    pub(crate) fn report_depth(&self, depth: u32) {
        self.progress().depth = Some(depth);
    }

    /// Notes the depth that the search for a move has finished and, if anyone listens, its score and line.
    pub(crate) fn report_line(&self, depth: u32, score: i32, pv: impl FnOnce() -> Vec<Cell>) {
        if self.meter.limits.listener.is_some() {
            let (pv, mut progress) = (pv(), self.progress());
            (progress.depth, progress.score, progress.pv) = (Some(depth), Some(score), pv);
        }
    }

    /// Notes the share of a proof that is settled and the share of its table that is filled, if anyone listens.
    pub(crate) fn report_proof(&self, shares: impl FnOnce() -> (Option<f64>, f64)) {
        if self.meter.limits.listener.is_some() {
            let ((settled, table_use), mut progress) = (shares(), self.progress());
            progress.table_use = table_use;
            // Threads are at different places, and the one furthest on speaks for all.
            progress.settled = progress.settled.into_iter().chain(settled).reduce(f64::max);
        }
    }

    /// Notes the replies to a move that the proof of a win has answered and those that it has yet to, if anyone listens.
    pub(crate) fn report_replies(
        &self,
        to: Option<Cell>,
        refuted: &[Cell],
        open: impl Iterator<Item = Cell>,
    ) {
        if self.meter.limits.listener.is_some() {
            let mut progress = self.progress();
            (progress.replied_to, progress.open_replies) = (to, open.collect());
            progress.refuted_replies = refuted.to_vec();
        }
    }

    /// Tells any listener at once of an analysis that has grown.
    pub(crate) fn report_analysis(&self, analysis: impl FnOnce() -> Analysis) {
        let Some(listener) = &self.meter.limits.listener else { return };
        let (analysis, mut progress) = (analysis(), self.progress());
        (progress.nodes, progress.elapsed) = (analysis.nodes, analysis.elapsed);
        progress.analysis = Some(analysis);
        listener(&progress);
        progress.analysis = None;
    }

    pub(crate) fn report_writing(&self) {
        let mut progress = self.progress();
        (progress.is_writing, progress.open_replies) = (true, vec![]);
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        lock(&self.meter.progress)
    }

    fn notify(&self, nodes: u64) {
        let Some(listener) = &self.meter.limits.listener else { return };
        let Ok(mut progress) = self.meter.progress.try_lock() else { return };
        let elapsed = self.meter.started.elapsed();
        if elapsed >= progress.elapsed + REPORT_INTERVAL {
            (progress.nodes, progress.elapsed) = (nodes, elapsed);
            listener(&progress);
            progress.settled = None;
        }
    }
}

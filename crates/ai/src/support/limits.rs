//! What a caller allows one search.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::answer::Progress;

type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// When one search must stop, and who hears of its progress.
///
/// Threads and memory outlast a search, so they are set on the [`Ai`](crate::Ai).
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
    pub(crate) lines: Option<usize>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) listener: Option<Listener>,
}

impl Limits {
    /// No limit: the search runs until it has its proof, which on a large board is never.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stops after this much wall-clock time.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops after about this many positions. On one thread and with a seed, the result is reproducible.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Lets an estimate look only this many plies ahead, forced sequences aside.
    ///
    /// [`Ai::best`](crate::Ai::best) and [`Ai::analyze`](crate::Ai::analyze) then try no proof, and `best` reads no book.
    /// The same goes for the moves that hints, reviews and openings choose. A proof has no horizon, so only time, nodes and
    /// [`Cancel`] end [`Ai::solve`](crate::Ai::solve) and the other searches for one, a hint's and a review's included.
    pub fn with_depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Lets [`Ai::analyze`](crate::Ai::analyze) stop at the best `count` moves, and at least one, each with its line
    /// (multi-PV). No other search has more than one line to limit.
    pub fn with_lines(self, count: usize) -> Self {
        Self { lines: Some(count.max(1)), ..self }
    }

    /// Stops as soon as `cancel` is cancelled.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Calls `listener` from a searching thread: about ten times a second, and with each new result of an
    /// [analysis](Progress::analysis). It replaces any earlier listener.
    pub fn with_progress(self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Whether these limits have a [`Cancel`] that has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("depth", &self.depth)
            .field("lines", &self.lines)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// A switch that stops searches from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that was given this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Lets a flag that a signal handler sets stop a search.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

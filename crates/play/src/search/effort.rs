//! What a search may spend, and how that is cut into slices.

use std::time::Duration;

use mnk_ai::Limits;
use serde::{Deserialize, Serialize};

/// An amount of search. The default has no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort {
    /// Wall-clock time.
    pub time: Option<Duration>,
    /// Positions visited, which on one thread is reproducible.
    pub nodes: Option<u64>,
}

impl Effort {
    /// So much time, and any number of nodes.
    pub const fn of_time(time: Duration) -> Self {
        Self { time: Some(time), nodes: None }
    }

    /// So many nodes, however long they take.
    pub const fn of_nodes(nodes: u64) -> Self {
        Self { time: None, nodes: Some(nodes) }
    }

    /// `limits`, which also stop a search once it has spent this much.
    pub fn limit(self, limits: &Limits) -> Limits {
        let limits = self.time.into_iter().fold(limits.clone(), Limits::with_time);
        self.nodes.into_iter().fold(limits, Limits::with_nodes)
    }

    /// The fewest equal parts that are no larger than `slice`, and their number.
    pub(super) fn split(self, slice: Self) -> (Self, u32) {
        let count = |whole: u128, slice: u128| whole.div_ceil(slice.max(1));
        let by_time = self.time.zip(slice.time).map(|(a, b)| count(a.as_nanos(), b.as_nanos()));
        let by_nodes = self.nodes.zip(slice.nodes).map(|(a, b)| count(a.into(), b.into()));
        let parts = by_time.max(by_nodes).unwrap_or(1).clamp(1, u32::MAX.into()) as u32;
        let nodes = self.nodes.map(|nodes| nodes / u64::from(parts));
        (Self { time: self.time.map(|time| time / parts), nodes }, parts)
    }

    pub(super) fn times(self, count: u32) -> Self {
        let nodes = self.nodes.map(|nodes| nodes.saturating_mul(count.into()));
        Self { time: self.time.map(|time| time.saturating_mul(count)), nodes }
    }

    /// Whether a search that was allowed this much, and spent so little, has ended of its own accord.
    pub(super) fn is_to_spare(self, elapsed: Duration, nodes: u64) -> bool {
        self.time.is_none_or(|time| elapsed < time / 2)
            && self.nodes.is_none_or(|allowed| nodes < allowed / 2)
    }
}

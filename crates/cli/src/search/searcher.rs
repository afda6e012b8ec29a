//! The one AI of a game, which is both opponent and coach, and what it may spend.

use mnk_ai::{Ai, Limits};
use mnk_play::{Effort, Report, Search, Task};

use super::{ONE_SECOND, SearchArgs};

pub(crate) struct Searcher {
    pub(crate) ai: Ai,
    pub(crate) per_move: Effort,
    /// What holds for every search, even that for a puzzle, which otherwise has no clock.
    pub(crate) limits: Limits,
}

impl Searcher {
    pub(crate) fn new(search: SearchArgs, seed: Option<u64>) -> Self {
        let ai = seed.into_iter().fold(search.ai(), Ai::with_seed);
        Self { ai, per_move: search.effort(ONE_SECOND), limits: Limits::none() }
    }

    /// The reports on `task`, as it is carried out. A search here can be cancelled, so no slice is cut short.
    pub(crate) fn reports(&mut self, task: Task) -> impl Iterator<Item = Report> {
        let mut search = Some(Search::new(task, self.per_move, Effort::default()));
        std::iter::from_fn(move || {
            let report = search.as_mut()?.run(&mut self.ai, &self.limits);
            search.take_if(|_| report.is_last());
            Some(report)
        })
    }
}

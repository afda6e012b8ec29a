//! The one AI of a game, which is both opponent and coach, and what it may spend.

use std::time::Duration;

use mnk_ai::{Ai, Cancel, Limits, Progress};

use crate::search::{ONE_SECOND, SearchArgs};

/// A window that is left open does not search for ever.
const LONGEST_LOOK: Duration = Duration::from_secs(30 * 60);

/// What a search is for, which sets its share of a move's time.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Move,
    /// An answer that the player waits for takes the time of so many moves.
    Answer(u32),
    /// What fills in as it is found may take as long as the player looks.
    Watched,
    /// Each position of a review, and each stone of an opening, gets a part of a move's time.
    Part,
    /// A proof that nobody asked for gets a fixed time, however long a move may take.
    Background(Duration),
}

pub(crate) struct Searcher {
    ai: Ai,
    /// Every limit but a move's time.
    limits: Limits,
    move_time: Option<Duration>,
}

impl Searcher {
    pub(crate) fn new(search: SearchArgs, seed: Option<u64>) -> Self {
        Self {
            ai: seed.into_iter().fold(search.ai(), Ai::with_seed),
            limits: SearchArgs { time: None, ..search }.limits(None),
            move_time: search.time_limit(ONE_SECOND),
        }
    }

    /// Has the searches from now on stop for `cancel` and report to `listener`.
    pub(crate) fn watch(
        &mut self,
        cancel: Cancel,
        listener: impl Fn(&Progress) + Send + Sync + 'static,
    ) {
        self.limits = self.limits.clone().with_cancel(cancel).with_progress(listener);
    }

    /// Limits the search for a puzzle, which otherwise has no clock.
    pub(crate) fn with_puzzle_time(self, time: Option<Duration>) -> Self {
        Self { limits: time.into_iter().fold(self.limits, Limits::with_time), ..self }
    }

    pub(crate) fn puzzle_limits(&self) -> &Limits {
        &self.limits
    }

    /// The AI and the limits for one search.
    pub(crate) fn prepare(&mut self, purpose: Purpose) -> (&mut Ai, Limits) {
        let time = match purpose {
            Purpose::Move => self.move_time,
            Purpose::Answer(turns) => self.move_time.map(|time| time.saturating_mul(turns)),
            Purpose::Watched => Some(LONGEST_LOOK),
            Purpose::Part => self.move_time.map(|time| time / 4),
            Purpose::Background(time) => self.move_time.and(Some(time)),
        };
        (&mut self.ai, time.into_iter().fold(self.limits.clone(), Limits::with_time))
    }
}

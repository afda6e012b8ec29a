//! What takes too long for a [`Visit`](crate::Visit) to do itself: searches, and the checking of certificates.

use std::io::{self, BufReader, Read};
use std::time::Duration;

use mnk_ai::{Ai, Cancel, Limits};
use mnk_check::Error;
use mnk_play::{Effort, Report, Search, Task};

use crate::reply::Reply;

/// A move is best searched in one piece, and this is as long as others can be kept waiting for one.
const AWAITED_SLICE: Duration = Duration::from_secs(1);
/// The first answers of an analysis come quickly, and each later slice is half as long again.
const FIRST_SLICE: Duration = Duration::from_millis(100);

/// A search, cut into slices that suit who is waiting for it.
#[derive(Debug)]
pub struct Work {
    search: Search,
    next_slice: Duration,
}

impl Work {
    /// The AI has `per_move` for a move, and other tasks get their share of that.
    pub fn new(task: Task, per_move: Duration) -> Self {
        let search = Search::new(task, Effort::of_time(per_move), Effort::of_time(AWAITED_SLICE));
        Self { search, next_slice: FIRST_SLICE }
    }

    /// What it searches.
    pub fn task(&self) -> &Task {
        self.search.task()
    }

    /// Whether the player can do nothing until it ends.
    pub fn is_awaited(&self) -> bool {
        !self.task().is_watched() && !self.task().is_background()
    }

    /// Makes the next slice the last.
    pub fn hurry(&mut self) {
        self.search.hurry();
    }

    /// Searches for one slice, which is at most `longest` unless the work is awaited. `tell` gets each report, and the
    /// result says whether the last has been made.
    pub fn run(
        &mut self,
        ai: &mut Ai,
        longest: Duration,
        cancel: Cancel,
        tell: impl Fn(Report) + Clone + Send + Sync + 'static,
    ) -> bool {
        if !self.is_awaited() {
            let slice = self.next_slice.min(longest);
            self.search.set_slice(Effort::of_time(slice));
            self.next_slice = slice + slice / 2;
        }
        let (task, tell_early) = (self.task().clone(), tell.clone());
        let limits = Limits::none().with_cancel(cancel).with_progress(move |progress| {
            task.report_on(progress).into_iter().for_each(&tell_early);
        });
        let report = self.search.run(ai, &limits);
        let is_last = report.is_last();
        tell(report);
        is_last
    }
}

/// Checks a certificate, and returns the message for the page. It gives up as soon as `objection` has a reason.
pub fn check(certificate: &[u8], objection: impl Fn() -> Option<&'static str>) -> String {
    let reader = BufReader::with_capacity(1024, Interruptible(certificate, objection));
    let (text, position) = match mnk_check::check(reader) {
        Ok(claim) => (format!("Checked: {}.", claim.in_words()), Some(claim.position().into())),
        Err(error @ Error::MissingPremise(_)) => {
            (format!("Not checked: {error}. `mnk check` takes a proof with its parts."), None)
        }
        Err(error @ Error::Io(_)) => (format!("Not checked: {error}."), None),
        Err(error) => (format!("Refused: {error}."), None),
    };
    Reply::Checked { text, position }.to_json()
}

struct Interruptible<'a, F>(&'a [u8], F);

impl<F: Fn() -> Option<&'static str>> Read for Interruptible<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1().map_or_else(|| self.0.read(buffer), |reason| Err(io::Error::other(reason)))
    }
}

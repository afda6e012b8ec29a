//! The progress line that a terminal shows during a long proof.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};
use mnk_ai::{Limits, Progress};
use mnk_play::words::phrases;

/// A search that ends sooner shows no line.
const DELAY: Duration = Duration::from_millis(400);

const REPLIES_NAMED: usize = 3;

const STEPS: u64 = 1000;

/// Follows one search. The line is wiped when this is dropped.
#[derive(Default)]
pub(crate) struct ProgressLine(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    bar: Option<ProgressBar>,
    settled: Option<f64>,
}

impl ProgressLine {
    /// `limits`, with reports going to this line.
    pub(crate) fn attached_to(&self, limits: &Limits) -> Limits {
        let (state, is_shown) = (Arc::clone(&self.0), io::stderr().is_terminal());
        limits.clone().with_progress(move |progress| {
            let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
            state.settled = progress.settled().or(state.settled);
            if is_shown && progress.elapsed() >= DELAY {
                state.draw(progress);
            }
        })
    }

    /// The share of the root's work that was settled at the last report.
    pub(crate) fn settled(&self) -> Option<f64> {
        self.0.lock().ok()?.settled
    }
}

impl State {
    fn draw(&mut self, progress: &Progress) {
        let settled = self.settled.unwrap_or(0.0);
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("[{bar:10}] {wide_msg}")
                .expect("the template is valid");
            ProgressBar::new(STEPS).with_style(style.progress_chars("#>-"))
        });
        let rate = progress.nodes() as f64 / progress.elapsed().as_secs_f64();
        bar.set_position((settled * STEPS as f64) as u64);
        let state = match progress.open_replies() {
            [] => format!("{:.1}% settled", 100.0 * settled),
            open => {
                let first = phrases::cells(open.iter().copied().take(REPLIES_NAMED));
                let more = if open.len() > REPLIES_NAMED { " ..." } else { "" };
                format!("open replies: {} ({first}{more})", open.len())
            }
        };
        let stage = if progress.is_writing_certificate() { "writing: " } else { "" };
        bar.set_message(format!(
            "{stage}{state}, {} nodes, {:.0}k/s, table {:.0}%, {}",
            phrases::count(progress.nodes()),
            rate / 1000.0,
            100.0 * progress.table_use(),
            FormattedDuration(progress.elapsed()),
        ));
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some(bar) = self.0.lock().ok().and_then(|mut state| state.bar.take()) {
            bar.finish_and_clear();
        }
    }
}

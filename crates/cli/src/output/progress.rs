//! The progress line that a terminal shows during a long proof.

use std::collections::HashSet;
use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use mnk_ai::{Limits, Progress};
use mnk_play::words::phrases;
use mnk_rules::Cell;

/// A search that ends sooner shows no line.
const DELAY: Duration = Duration::from_millis(400);

/// From this time on, each first reply that is done gets a line that stays.
const LONG_PROOF: Duration = Duration::from_secs(10);

const REPLIES_NAMED: usize = 3;

const BAR_WIDTH: usize = 10;

/// Follows one search. The line is wiped when this is dropped.
#[derive(Default)]
pub(crate) struct ProgressLine(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    is_drawn: bool,
    settled: Option<f64>,
    /// The replies that have had their line, each after the move that it is a reply to.
    named: HashSet<(Option<Cell>, Cell)>,
}

impl State {
    /// The line for the replies that are done and have had none.
    fn news(&mut self, progress: &Progress) -> Option<String> {
        let (attack, done) = (progress.replied_to(), progress.refuted_replies().iter().copied());
        let new = Vec::from_iter(done.filter(|&reply| self.named.insert((attack, reply))));
        let after = attack.map_or(String::new(), |attack| format!(" after {attack}"));
        let time = clock(progress.elapsed());
        (!new.is_empty()).then(|| format!("{time} refuted{after}: {}", phrases::cells(new)))
    }
}

impl ProgressLine {
    /// `limits`, with reports going to this line.
    pub(crate) fn attached_to(&self, limits: &Limits) -> Limits {
        let state = Arc::clone(&self.0);
        let is_shown = io::stderr().is_terminal() && env::var_os("TERM") != Some("dumb".into());
        limits.clone().with_progress(move |progress| {
            let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
            state.settled = progress.settled().or(state.settled);
            if is_shown && progress.elapsed() >= DELAY {
                state.is_drawn = true;
                if let Some(Some(news)) =
                    (progress.elapsed() >= LONG_PROOF).then(|| state.news(progress))
                {
                    overwrite("");
                    let _ = writeln!(io::stderr(), "{news}");
                }
                overwrite(&describe(progress, state.settled.unwrap_or(0.0)));
            }
        })
    }

    /// The share of the root's work that was settled at the last report.
    pub(crate) fn settled(&self) -> Option<f64> {
        self.0.lock().ok()?.settled
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.0.lock().is_ok_and(|state| state.is_drawn) {
            overwrite("");
        }
    }
}

fn describe(progress: &Progress, settled: f64) -> String {
    let done = "#".repeat((settled * BAR_WIDTH as f64) as usize);
    let bar = format!("{done}{}", if settled > 0.0 { ">" } else { "" });
    let stage = if progress.is_writing_certificate() { "writing: " } else { "" };
    let state = match progress.open_replies() {
        [] => format!("{:.1}% settled", 100.0 * settled),
        open => {
            let first = phrases::cells(open.iter().copied().take(REPLIES_NAMED));
            let more = if open.len() > REPLIES_NAMED { " ..." } else { "" };
            format!("open replies: {} ({first}{more})", open.len())
        }
    };
    let (nodes, time) = (phrases::count(progress.nodes()), clock(progress.elapsed()));
    let rate = progress.nodes() as f64 / progress.elapsed().as_secs_f64() / 1000.0;
    format!(
        "[{bar:-<BAR_WIDTH$.BAR_WIDTH$}] {stage}{state}, {nodes} nodes, {rate:.0}k/s, table {:.0}%, {time}",
        100.0 * progress.table_use()
    )
}

fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// A line that wrapped could not be written over, so it is cut to the window.
fn overwrite(line: &str) {
    let room = terminal::size().ok().and_then(|(width, _)| width.checked_sub(1)).unwrap_or(79);
    let line = format!("\r{line:.*}", room.into());
    let _ = execute!(io::stderr(), Print(line), Clear(ClearType::UntilNewLine));
}

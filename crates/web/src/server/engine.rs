//! The one thread that searches for every visitor, a slice at a time and on all cores.
//!
//! Whoever has had the least time goes next, so nobody can keep the engine to themselves.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use mnk_ai::{Ai, Cancel};
use mnk_play::Report;
use mnk_rules::Rules;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::Work;

/// So many games keep their tables at once. Any other takes over those that have lain unused the longest.
const GAMES: usize = 4;
/// What the program and its visits take besides.
const OTHER_MEMORY: usize = 64 << 20;
/// Everyone's analysis gets a slice in about this time, as long as slices can be worth starting.
const ROUND: Duration = Duration::from_secs(1);
const SHORTEST_SLICE: Duration = Duration::from_millis(40);
/// A search that a player is waiting for gets so many times the share of any other.
const AWAITED_SHARE: u32 = 32;

pub(super) struct Engine(mpsc::Sender<Job>);

/// One visitor's line to the engine.
pub(super) struct Client {
    jobs: mpsc::Sender<Job>,
    /// The microseconds that count against this visitor.
    used: Arc<AtomicU64>,
    running: Option<(Cancel, UnboundedReceiver<Report>)>,
}

struct Job {
    work: Work,
    used: Arc<AtomicU64>,
    cancel: Cancel,
    reports: UnboundedSender<Report>,
}

impl Engine {
    pub(super) fn start(threads: Option<usize>, memory: usize) -> io::Result<Self> {
        let share = memory.saturating_sub(OTHER_MEMORY).max(memory / 4) / GAMES;
        let new_ai =
            move || threads.into_iter().fold(Ai::new().with_memory(share), Ai::with_threads);
        let (sender, jobs) = mpsc::channel();
        let builder = thread::Builder::new().stack_size(super::STACK_BYTES);
        builder.spawn(move || take_turns(&jobs, new_ai))?;
        Ok(Self(sender))
    }

    pub(super) fn client(&self) -> Client {
        Client { jobs: self.0.clone(), used: Arc::default(), running: None }
    }
}

impl Client {
    /// Drops the work in hand, and starts on any other.
    pub(super) fn start(&mut self, work: Option<Work>) {
        self.running.take().iter().for_each(|(cancel, _)| cancel.cancel());
        let Some(work) = work else { return };
        let (cancel, (reports, receiver)) = (Cancel::new(), unbounded_channel());
        self.running = Some((cancel.clone(), receiver));
        // If the engine is gone, the reports end at once.
        let _ = self.jobs.send(Job { work, used: self.used.clone(), cancel, reports });
    }

    pub(super) fn hurry(&self) {
        self.running.iter().for_each(|(cancel, _)| cancel.cancel());
    }

    /// Waits for the next reports on the work in hand. `None` if it has failed.
    pub(super) async fn reports(&mut self) -> Option<Vec<Report>> {
        let Some((_, receiver)) = &mut self.running else { return std::future::pending().await };
        let mut reports = Vec::new();
        receiver.recv_many(&mut reports, usize::MAX).await;
        if reports.last()?.is_last() {
            self.running = None;
        }
        Some(reports)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.start(None);
    }
}

fn take_turns(queue: &mpsc::Receiver<Job>, new_ai: impl Fn() -> Ai) {
    let (mut jobs, mut ais) = (Vec::<Job>::new(), Vec::<(Rules, Ai)>::new());
    // What the last to be served had used. Time that a visitor did not ask for cannot be saved up.
    let mut floor = 0;
    loop {
        let awaited = jobs.is_empty().then(|| queue.recv());
        let Ok(first) = awaited.transpose() else { return };
        for job in first.into_iter().chain(queue.try_iter()) {
            job.used.fetch_max(floor, Relaxed);
            jobs.push(job);
        }
        jobs.retain(|job| !job.reports.is_closed());
        let longest = (ROUND / jobs.len().max(1) as u32).max(SHORTEST_SLICE);
        let next = (0..jobs.len()).min_by_key(|&index| jobs[index].used.load(Relaxed));
        let Some(mut job) = next.map(|index| jobs.remove(index)) else { continue };

        let rules = job.work.task().rules();
        let kept = ais.iter().position(|it| it.0 == rules).or((ais.len() == GAMES).then_some(0));
        let mut ai = kept.map_or_else(&new_ai, |index| ais.remove(index).1);
        let (started, reports) = (Instant::now(), job.reports.clone());
        let tell = move |report| drop(reports.send(report));
        let slice = AssertUnwindSafe(|| job.work.run(&mut ai, longest, job.cancel.clone(), tell));
        // A fault in one search costs its visitor a new connection, and the others nothing.
        let Ok(is_over) = catch_unwind(slice) else { continue };
        ais.push((rules, ai));

        let share = if job.work.is_awaited() { AWAITED_SHARE } else { 1 };
        floor = job.used.fetch_add((started.elapsed() / share).as_micros() as u64, Relaxed);
        jobs.extend((!is_over).then_some(job));
    }
}

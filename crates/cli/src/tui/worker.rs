//! The thread that thinks, so that the interface never waits.
//!
//! The state names the one [`Job`] that it wants done. The worker cancels any other, and drops
//! whatever a cancelled job still reports, so a late answer never lands on the wrong position.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use mnk_ai::Cancel;

use super::event::Event;
use super::job::{Job, Report};
use crate::play::thinker::Thinker;

/// A report on its way to the interface.
pub(super) struct Delivery {
    order: u64,
    report: Report,
    last: bool,
}

/// How the job in hand is going.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    pub(super) elapsed: Duration,
    pub(super) depth: Option<u32>,
}

#[derive(Clone)]
struct Order {
    number: u64,
    job: Job,
    cancel: Cancel,
    started: Instant,
    /// The deepest search so far, or 0.
    depth: Arc<AtomicU32>,
}

pub(super) struct Worker {
    orders: Sender<Order>,
    thread: thread::Thread,
    current: Option<Order>,
    issued: u64,
}

impl Worker {
    pub(super) fn spawn(thinker: Thinker, events: Sender<Event>) -> Self {
        let (orders, inbox) = mpsc::channel();
        let handle = thread::spawn(move || serve(thinker, &inbox, &events));
        Self { orders, thread: handle.thread().clone(), current: None, issued: 0 }
    }

    /// Makes `wanted` the job in hand.
    pub(super) fn pursue(&mut self, wanted: Option<Job>) {
        if self.job() == wanted.as_ref() {
            return;
        }
        self.hurry();
        self.issued += 1;
        self.current = wanted.map(|job| Order {
            number: self.issued,
            job,
            cancel: Cancel::new(),
            started: Instant::now(),
            depth: Arc::default(),
        });
        if let Some(order) = &self.current {
            // The thread is gone only after a panic, which ends the game by its own event.
            let _ = self.orders.send(order.clone());
        }
    }

    /// Has the job in hand answer with what it has.
    pub(super) fn hurry(&self) {
        if let Some(order) = &self.current {
            order.cancel.cancel();
            self.thread.unpark();
        }
    }

    /// Unwraps a report, unless it answers something other than `wanted`.
    pub(super) fn accept(&mut self, delivery: Delivery, wanted: Option<&Job>) -> Option<Report> {
        let order = self.current.as_ref().filter(|order| order.number == delivery.order)?;
        let still_wanted = Some(&order.job) == wanted;
        if delivery.last {
            self.current = None;
        }
        still_wanted.then_some(delivery.report)
    }

    pub(super) fn activity(&self) -> Option<Activity> {
        let order = self.current.as_ref()?;
        let depth = Some(order.depth.load(Ordering::Relaxed)).filter(|&depth| depth > 0);
        Some(Activity { elapsed: order.started.elapsed(), depth })
    }

    fn job(&self) -> Option<&Job> {
        self.current.as_ref().map(|order| &order.job)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.hurry();
    }
}

fn serve(mut thinker: Thinker, inbox: &Receiver<Order>, events: &Sender<Event>) {
    while let Ok(first) = inbox.recv() {
        // Each order replaces those before it.
        let Order { number, job, cancel, started, depth } =
            inbox.try_iter().last().unwrap_or(first);
        let deliver = |report, last| {
            // Nobody listens if the game is ending.
            let _ = events.send(Event::Work(Delivery { order: number, report, last }));
        };
        thinker.watch(cancel.clone(), move |progress| {
            depth.fetch_max(progress.depth().unwrap_or(0), Ordering::Relaxed);
        });
        let report = job.run(&mut thinker, |interim| deliver(interim, false));
        while let Some(rest) = job.pace().checked_sub(started.elapsed())
            && !cancel.is_cancelled()
        {
            thread::park_timeout(rest);
        }
        deliver(report, true);
    }
}

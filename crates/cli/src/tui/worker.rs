//! The search thread, so that the interface never waits.
//!
//! The state names the one [`Job`] that it wants done. The worker cancels any other, and drops
//! whatever a cancelled job still reports, so a late answer never lands on the wrong position.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use mnk_ai::Cancel;

use super::event::{Event, TaskReport};
use crate::play::job::{Job, Report};
use crate::play::searcher::Searcher;

/// How the job in hand is going.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    pub(super) elapsed: Duration,
    pub(super) depth: Option<u32>,
}

#[derive(Clone)]
struct Task {
    number: u64,
    job: Job,
    cancel: Cancel,
    started: Instant,
    /// The deepest search so far, or 0.
    depth: Arc<AtomicU32>,
}

pub(super) struct Worker {
    tasks: Sender<Task>,
    thread: thread::Thread,
    current: Option<Task>,
    issued: u64,
}

impl Worker {
    pub(super) fn spawn(searcher: Searcher, events: Sender<Event>) -> Self {
        let (tasks, queue) = mpsc::channel();
        let handle = thread::spawn(move || serve(searcher, &queue, &events));
        Self { tasks, thread: handle.thread().clone(), current: None, issued: 0 }
    }

    /// Makes `wanted` the job in hand.
    pub(super) fn set_job(&mut self, wanted: Option<Job>) {
        if self.current.as_ref().map(|task| &task.job) == wanted.as_ref() {
            return;
        }
        self.stop_search();
        self.issued += 1;
        self.current = wanted.map(|job| Task {
            number: self.issued,
            job,
            cancel: Cancel::new(),
            started: Instant::now(),
            depth: Arc::default(),
        });
        if let Some(task) = &self.current {
            // The thread is gone only after a panic, which ends the game by its own event.
            let _ = self.tasks.send(task.clone());
        }
    }

    /// Has the job in hand answer with what it has.
    pub(super) fn stop_search(&self) {
        if let Some(task) = &self.current {
            task.cancel.cancel();
            self.thread.unpark();
        }
    }

    /// Unwraps a report, unless it answers something other than `wanted`.
    pub(super) fn accept(&mut self, message: TaskReport, wanted: Option<&Job>) -> Option<Report> {
        let task = self.current.as_ref().filter(|task| task.number == message.task)?;
        let still_wanted = Some(&task.job) == wanted;
        if message.last {
            self.current = None;
        }
        still_wanted.then_some(message.report)
    }

    pub(super) fn activity(&self) -> Option<Activity> {
        let task = self.current.as_ref()?;
        let depth = Some(task.depth.load(Ordering::Relaxed)).filter(|&depth| depth > 0);
        Some(Activity { elapsed: task.started.elapsed(), depth })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop_search();
    }
}

fn serve(mut searcher: Searcher, tasks: &Receiver<Task>, events: &Sender<Event>) {
    while let Ok(first) = tasks.recv() {
        // Each task replaces those before it.
        let Task { number, job, cancel, started, depth } = tasks.try_iter().last().unwrap_or(first);
        let events = events.clone();
        let send = move |report, last| {
            // Nobody listens if the game is ending.
            let _ = events.send(Event::Work(TaskReport { task: number, report, last }));
        };
        let live = matches!(job, Job::Analyze { turns: None, .. }).then(|| send.clone());
        searcher.watch(cancel.clone(), move |progress| {
            depth.fetch_max(progress.depth().unwrap_or(0), Ordering::Relaxed);
            if let (Some(send), Some(analysis)) = (&live, progress.analysis()) {
                send(Report::Analysis { analysis: analysis.clone(), complete: false }, false);
            }
        });
        let report = job.run(&mut searcher, |interim| send(interim, false));
        while let Some(rest) = job.min_time().checked_sub(started.elapsed())
            && !cancel.is_cancelled()
        {
            thread::park_timeout(rest);
        }
        send(report, true);
    }
}

//! The search thread, so that the interface never waits.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use mnk_ai::Cancel;
use mnk_play::Task;

use super::event::Event;
use crate::search::Searcher;

/// How the task in hand is going.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    pub(super) elapsed: Duration,
    pub(super) depth: Option<u32>,
}

#[derive(Clone)]
struct Run {
    task: Task,
    cancel: Cancel,
    started: Instant,
    /// The deepest search so far, or 0.
    depth: Arc<AtomicU32>,
}

pub(super) struct Worker {
    runs: Sender<Run>,
    thread: thread::Thread,
    current: Option<Run>,
}

impl Worker {
    pub(super) fn spawn(searcher: Searcher, events: Sender<Event>) -> Self {
        let (runs, queue) = mpsc::channel();
        let handle = thread::spawn(move || serve(searcher, &queue, &events));
        Self { runs, thread: handle.thread().clone(), current: None }
    }

    /// Makes `wanted` the task in hand, and cancels any other.
    pub(super) fn set_task(&mut self, wanted: Option<&Task>) {
        if self.current.as_ref().map(|run| &run.task) == wanted {
            return;
        }
        self.stop_search();
        let (cancel, started, depth) = (Cancel::new(), Instant::now(), Arc::default());
        self.current = wanted.cloned().map(|task| Run { task, cancel, started, depth });
        if let Some(run) = &self.current {
            // The thread is gone only after a panic, which ends the game by its own event.
            let _ = self.runs.send(run.clone());
        }
    }

    /// Has the task in hand answer with what it has.
    pub(super) fn stop_search(&self) {
        if let Some(run) = &self.current {
            run.cancel.cancel();
            self.thread.unpark();
        }
    }

    /// How `task` is going, if it has started.
    pub(super) fn activity(&self, task: Option<&Task>) -> Option<Activity> {
        let run = self.current.as_ref().filter(|run| Some(&run.task) == task)?;
        let depth = Some(run.depth.load(Ordering::Relaxed)).filter(|&depth| depth > 0);
        Some(Activity { elapsed: run.started.elapsed(), depth })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop_search();
    }
}

fn serve(mut searcher: Searcher, runs: &Receiver<Run>, events: &Sender<Event>) {
    while let Ok(first) = runs.recv() {
        // Each task replaces those before it.
        let Run { task, cancel, started, depth } = runs.try_iter().last().unwrap_or(first);
        // Nobody listens if the game is ending.
        let (events, watched, min_time) = (events.clone(), task.clone(), task.min_time());
        let send = move |report| drop(events.send(Event::Work(Box::new(report))));
        let send_early = send.clone();
        searcher.limits =
            searcher.limits.with_cancel(cancel.clone()).with_progress(move |progress| {
                depth.fetch_max(progress.depth().unwrap_or(0), Ordering::Relaxed);
                watched.report_on(progress).into_iter().for_each(&send_early);
            });
        for report in searcher.reports(task) {
            while let Some(rest) = min_time.checked_sub(started.elapsed())
                && !cancel.is_cancelled()
            {
                thread::park_timeout(rest);
            }
            send(report);
            if cancel.is_cancelled() {
                break;
            }
        }
    }
}

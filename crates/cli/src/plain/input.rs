//! What plain mode waits for: a typed line, or news of a match with a friend elsewhere.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Context, Result};

use crate::host::Host;
use crate::input::Lines;

const MAX_LINE_BYTES: usize = 64 << 10;

pub(super) enum Event {
    Line(String),
    /// No more lines will come.
    End,
    News,
}

pub(super) struct Input(Receiver<Result<Event>>);

impl Input {
    pub(super) fn start(host: &Host) -> Self {
        let (sender, events) = mpsc::sync_channel(1);
        let bell = sender.clone();
        // If an event is waiting already, the news is taken with that.
        host.on_news(move || drop(bell.try_send(Ok(Event::News))));
        thread::spawn(move || {
            let end = Lines::typed(MAX_LINE_BYTES).and_then(|mut lines| {
                lines.try_for_each(|line| {
                    let line = line.context("a line of standard input")?;
                    sender.send(Ok(Event::Line(line))).ok().context("the game has ended")
                })
            });
            let _ = sender.send(end.map(|()| Event::End));
        });
        Self(events)
    }

    pub(super) fn next(&self) -> Result<Event> {
        self.0.recv()?
    }
}

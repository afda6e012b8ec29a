//! The terminal game.
//!
//! An [`event`] becomes a [`command`], the command changes the [`state`], and [`screens`] draws the
//! state. Only then does the [`worker`] start on the [`job`] that the state wants done.

mod command;
mod event;
mod job;
mod screens;
mod state;
mod still;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod widgets;
mod worker;

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use self::event::Event;
use self::state::Request;
pub(crate) use self::state::{App, Start};
pub use self::still::Still;
use self::terminal::Terminal;
pub(crate) use self::theme::LookArgs;
use self::theme::Theme;
use self::view::View;
use self::worker::Worker;
use crate::play::thinker::Thinker;

/// How often the clock is redrawn while the AI thinks.
const TICK: Duration = Duration::from_millis(100);

/// Why the game ended.
enum Ending {
    Quit,
    #[cfg(unix)]
    Signal(i32),
}

/// Runs the game until the player leaves, with the terminal restored by the time it returns.
pub(crate) fn run(app: App, look: &LookArgs, thinker: Thinker) -> anyhow::Result<()> {
    let (sender, events) = mpsc::channel();
    #[cfg(unix)]
    event::forward_signals(sender.clone())?;
    let alarm = sender.clone();
    let terminal = Terminal::take(move || drop(alarm.send(Event::Panicked)))?;
    event::forward_input(sender.clone());
    let worker = Worker::spawn(thinker, sender);
    match (Runtime { app, view: View::new(Theme::detect(look)), worker, terminal }).run(&events)? {
        Ending::Quit => Ok(()),
        // Dying of the signal tells the parent what happened.
        #[cfg(unix)]
        Ending::Signal(signal) => Ok(signal_hook::low_level::emulate_default_handler(signal)?),
    }
}

struct Runtime {
    app: App,
    view: View,
    worker: Worker,
    terminal: Terminal,
}

impl Runtime {
    fn run(mut self, events: &Receiver<Event>) -> io::Result<Ending> {
        loop {
            self.view.activity = self.worker.activity().unwrap_or_default();
            self.terminal.draw(|frame| self.view.draw(&self.app, frame.buffer_mut()))?;
            self.worker.pursue(self.app.job());
            let first = match self.worker.activity() {
                Some(_) => events.recv_timeout(TICK).ok(),
                None => events.recv().ok(),
            };
            for event in first.into_iter().chain(events.try_iter()) {
                if let ControlFlow::Break(ending) = self.handle(event)? {
                    return Ok(ending);
                }
            }
        }
    }

    fn handle(&mut self, event: Event) -> io::Result<ControlFlow<Ending>> {
        match event {
            Event::Input(input) => {
                let command = self.view.interpret(&input, self.app.keymap());
                match command.and_then(|command| self.app.update(command)) {
                    Some(Request::Hurry) => self.worker.hurry(),
                    Some(Request::Redraw) => self.terminal.retake()?,
                    Some(Request::Suspend) => self.terminal.suspend()?,
                    Some(Request::Quit) => return Ok(ControlFlow::Break(Ending::Quit)),
                    None => {}
                }
            }
            Event::Work(delivery) => {
                if let Some(report) = self.worker.accept(delivery, self.app.job().as_ref()) {
                    self.app.receive(report);
                }
            }
            #[cfg(unix)]
            Event::Signal(signal_hook::consts::SIGTSTP) => self.terminal.stop()?,
            #[cfg(unix)]
            Event::Signal(signal_hook::consts::SIGCONT) => self.terminal.retake()?,
            #[cfg(unix)]
            Event::Signal(signal) => return Ok(ControlFlow::Break(Ending::Signal(signal))),
            Event::Closed(error) => return Err(error),
            Event::Panicked => {
                return Err(io::Error::other("the game stopped on an internal error"));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

//! The terminal game.
//!
//! An [`event`] becomes a [`command`], the [`state`] makes that an action of the game, and [`screens`]
//! draws the game's view. Only then does the [`worker`] start on the search that the game wants.

mod animation;
mod ansi;
mod command;
mod event;
mod headless;
mod painter;
mod screens;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod worker;

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, io, mem};

use crossterm::event::{Event as Input, KeyCode};

use self::animation::Animation;
use self::command::Command;
use self::event::Event;
pub use self::headless::Headless;
use self::painter::Painter;
pub(crate) use self::state::{App, Start};
use self::terminal::Terminal;
use self::theme::Theme;
pub(crate) use self::theme::ThemeArgs;
use self::worker::{Activity, Worker};
use crate::search::Searcher;

/// How often the clock is redrawn while the AI thinks.
const TICK: Duration = Duration::from_millis(100);
/// How often a falling disc is.
const FRAME: Duration = Duration::from_millis(16);
/// For this long after the AI, a friend or a clock ends a game, Enter is taken as late and not a rematch.
const REMATCH_DELAY: Duration = Duration::from_millis(500);
/// How long a letter waits for a digit that would make it part of a cell's name: `q` on a board that
/// has such a column, and a column's letter under gravity.
const ROW_DELAY: Duration = Duration::from_millis(800);

/// A frame is drawn after so many events, however fast they come.
const MOST_EVENTS: usize = 1000;

/// Runs the game until the player leaves, with the terminal restored by the time it returns.
pub(crate) fn run(app: App, args: &ThemeArgs, searcher: Searcher) -> anyhow::Result<()> {
    let (sender, events) = mpsc::channel();
    #[cfg(unix)]
    event::forward_signals(sender.clone())?;
    let alarm = sender.clone();
    let terminal = Terminal::take(move || drop(alarm.send(Event::Panicked)))?;
    event::forward_input(sender.clone())?;
    #[cfg(unix)]
    event::watch_for_hangup(sender.clone());
    let bell = sender.clone();
    app.host.on_news(move || drop(bell.send(Event::News)));
    let worker = Worker::spawn(searcher, sender);
    let painter = Painter::new(Theme::detect(args, |name| env::var(name).unwrap_or_default()));
    let (ended_unasked, key_pressed, is_q_waiting) = (None, Instant::now(), false);
    let runtime =
        Runtime { app, painter, worker, terminal, ended_unasked, key_pressed, is_q_waiting };
    let _signal = runtime.run(&events)?;
    // Dying of the signal tells the parent what happened.
    #[cfg(unix)]
    _signal.map_or(Ok(()), signal_hook::low_level::emulate_default_handler)?;
    Ok(())
}

struct Runtime {
    app: App,
    painter: Painter,
    worker: Worker,
    terminal: Terminal,
    ended_unasked: Option<Instant>,
    key_pressed: Instant,
    is_q_waiting: bool,
}

impl Runtime {
    /// Returns the signal that ended the game, if one did.
    fn run(mut self, events: &Receiver<Event>) -> io::Result<Option<i32>> {
        let (mut animation, mut clock_read) = (Animation::default(), Instant::now());
        while !self.app.has_quit {
            self.painter.falling = animation.advance(self.app.position(), Instant::now());
            self.painter.activity = self.activity().unwrap_or_default();
            self.terminal.capture_mouse(!self.app.shows_link())?;
            self.terminal
                .draw(|window| self.painter.frame(window, |it| screens::draw(&self.app, it)))?;
            self.worker.set_task(self.app.host.task());
            if mem::take(&mut self.app.host.is_hurried) {
                self.worker.stop_search();
            }
            let first = match self.time_to_next_frame() {
                Some(pause) => events.recv_timeout(pause).ok(),
                None => events.recv().ok(),
            };
            let now = Instant::now();
            if self.app.elapse(now - mem::replace(&mut clock_read, now)) {
                self.ended_unasked = Some(now);
            }
            if self.is_waiting_for_key() && self.key_pressed.elapsed() >= ROW_DELAY {
                let quits = mem::take(&mut self.is_q_waiting);
                self.app.update(if quits { Command::Quit } else { Command::Lull });
            }
            for event in first.into_iter().chain(events.try_iter().take(MOST_EVENTS)) {
                if self.app.has_quit {
                    break;
                } else if let Some(signal) = self.handle(event)? {
                    return Ok(Some(signal));
                }
            }
        }
        Ok(None)
    }

    fn activity(&self) -> Option<Activity> {
        self.worker.activity(self.app.host.task())
    }

    fn is_waiting_for_key(&self) -> bool {
        self.is_q_waiting || self.app.is_waiting_for_key()
    }

    /// How long the picture stays right if nothing happens. `None` is for ever.
    fn time_to_next_frame(&self) -> Option<Duration> {
        if !self.painter.falling.is_empty() {
            Some(FRAME)
        } else if self.activity().is_some() || self.is_waiting_for_key() {
            Some(TICK)
        } else {
            let left = self.app.host.controller().running_clock()?;
            Some(Duration::new(0, left.subsec_nanos()).max(FRAME))
        }
    }

    /// What `input` asks for, where that depends on when it comes.
    fn interpret(&mut self, input: &Input) -> Option<Command> {
        let command = self.painter.interpret(input, self.app.keymap())?;
        let Input::Key(key) = input else { return Some(command) };
        self.key_pressed = Instant::now();
        if mem::take(&mut self.is_q_waiting) {
            if !command.is_digit() {
                return Some(Command::Quit);
            }
            self.app.update(Command::Type('q'));
        } else if command == Command::Quit
            && key.code == KeyCode::Char('q')
            && self.app.has_column('q')
        {
            self.is_q_waiting = true;
            return None;
        }
        let is_late = self.app.is_game_over()
            && self.ended_unasked.is_some_and(|at| at.elapsed() < REMATCH_DELAY);
        Some(command).filter(|&command| !(is_late && command == Command::Confirm))
    }

    /// Makes a change that no key has asked for, and notes when one ends the game.
    fn take_unasked(&mut self, change: impl FnOnce(&mut App)) {
        let was_over = self.app.is_game_over();
        change(&mut self.app);
        if self.app.is_game_over() && !was_over {
            self.ended_unasked = Some(Instant::now());
        }
    }

    /// Returns a signal that ends the game.
    fn handle(&mut self, event: Event) -> io::Result<Option<i32>> {
        match event {
            Event::Input(Input::Paste(text)) => self.app.paste(&text),
            Event::Input(input) => {
                let Some(command) = self.interpret(&input) else { return Ok(None) };
                self.app.update(command);
                match command {
                    Command::Redraw => self.terminal.retake()?,
                    Command::Suspend => self.terminal.suspend()?,
                    _ => {}
                }
            }
            Event::Work(report) => self.take_unasked(|app| app.receive(*report)),
            Event::News => self.take_unasked(App::listen),
            #[cfg(unix)]
            Event::Signal(signal_hook::consts::SIGTSTP) => self.terminal.stop()?,
            #[cfg(unix)]
            Event::Signal(signal_hook::consts::SIGCONT) => self.terminal.retake()?,
            #[cfg(unix)]
            Event::Signal(signal) => return Ok(Some(signal)),
            Event::Closed(error) => return Err(error),
            Event::Panicked => Err(io::Error::other("the game stopped on an internal error"))?,
        }
        Ok(None)
    }
}

//! Everything that wakes the game arrives on one channel, so an idle game sleeps in `recv`.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use mnk_play::Report;

pub(super) enum Event {
    Input(crossterm::event::Event),
    Work(Box<Report>),
    /// There may be news of a match with a friend elsewhere.
    News,
    #[cfg(unix)]
    Signal(i32),
    /// The terminal can no longer be read.
    Closed(io::Error),
    /// A thread panicked, and the panic hook has given the terminal back.
    Panicked,
}

pub(super) fn forward_input(events: Sender<Event>) -> io::Result<()> {
    // crossterm hears of resizes only from its first call on, which must precede the first frame.
    crossterm::event::poll(Duration::ZERO)?;
    thread::spawn(move || {
        // Nobody listens if the game is already ending.
        loop {
            match crossterm::event::read() {
                Ok(input) => events.send(Event::Input(input))?,
                Err(error) => return events.send(Event::Closed(error)),
            }
        }
    });
    Ok(())
}

#[cfg(unix)]
pub(super) fn forward_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    thread::spawn(move || signals.forever().try_for_each(|it| events.send(Event::Signal(it))));
    Ok(())
}

/// Reports a terminal that has gone. SIGHUP may never come, and crossterm then retries its read
/// for ever.
#[cfg(unix)]
pub(super) fn watch_for_hangup(events: Sender<Event>) {
    use rustix::event::{PollFd, PollFlags, poll};

    thread::spawn(move || {
        let stdin = io::stdin();
        // A hang-up is reported without being asked for, and so input does not wake this thread.
        let mut terminal = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut terminal, None) == Err(rustix::io::Errno::INTR) {}
        if terminal[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            let _ = events.send(Event::Closed(io::Error::other("the terminal was closed")));
        }
    });
}

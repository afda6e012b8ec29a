//! Taking the terminal over, and giving it back however the game ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::ansi::BasicColors;

/// Whether the terminal's modes are ours. Global because the panic hook is.
static TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    /// What the window shows, so that only the changes are sent.
    shown: Buffer,
    has_mouse: bool,
}

impl Terminal {
    /// Takes the terminal until the value is dropped. A panic on any thread gives it back before
    /// the message is printed, and then calls `on_panic`.
    pub(super) fn take(on_panic: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let print_message = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            give_back();
            print_message(info);
            on_panic();
        }));
        // The theme has read NO_COLOR, and `--colors` outranks it.
        style::force_color_output(true);
        let mut terminal = Self { shown: Buffer::default(), has_mouse: true };
        terminal.retake()?;
        Ok(terminal)
    }

    /// Sets the modes afresh and forgets the screen, since anything may have happened to both.
    pub(super) fn retake(&mut self) -> io::Result<()> {
        give_back();
        (self.shown, self.has_mouse) = (Buffer::default(), true);
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        // The old console of Windows has no such mode.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)
    }

    /// Without the mouse, the terminal lets text be selected.
    pub(super) fn capture_mouse(&mut self, is_wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, is_wanted), is_wanted) {
            _ if !TAKEN.load(Ordering::SeqCst) => Ok(()),
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    pub(super) fn draw(&mut self, draw: impl FnOnce(Rect) -> Buffer) -> io::Result<()> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        let (frame, mut output) = (draw(window()), BasicColors::new(io::stdout()));
        if self.shown.area != frame.area {
            execute!(output, Clear(ClearType::All))?;
            self.shown = Buffer::empty(frame.area);
        }
        CrosstermBackend::new(&mut output).draw(self.shown.diff(&frame).into_iter())?;
        self.shown = frame;
        output.flush()
    }

    /// Does what Ctrl-Z does outside raw mode: signals the whole job, wrapper scripts included.
    /// Our own share of the signal comes back as an event, which calls [`Self::stop`].
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        // Other systems have no job control to return to.
        #[cfg(unix)]
        {
            give_back();
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        }
        Ok(())
    }

    /// Stops the process, with the terminal given back, until it is continued.
    #[cfg(unix)]
    pub(super) fn stop(&mut self) -> io::Result<()> {
        give_back();
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// A serial line or a new container reports 0x0. The environment may know better.
fn window() -> Rect {
    let (width, height) = terminal::size().unwrap_or_default();
    let side = |reported: u16, variable, usual| {
        let stated =
            || env::var(variable).ok()?.parse().ok().filter(|side| (1..1000).contains(side));
        if reported > 0 { reported } else { stated().unwrap_or(usual) }
    };
    Rect::new(0, 0, side(width, "COLUMNS", 80), side(height, "LINES", 24))
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // These fail when the window has closed, and then there is nothing to restore.
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::{env, thread};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::Terminal;

    /// The test runs itself again on a pseudo-terminal, and that copy panics.
    #[test]
    fn a_panic_gives_the_terminal_back_before_its_message() {
        const IS_COPY: &str = "MNK_TEST_PANIC";
        if env::var_os(IS_COPY).is_some() {
            // Never dropped, so only the hook can restore it.
            std::mem::forget(Terminal::take(|| ()).unwrap());
            thread::spawn(|| panic!("on purpose")).join().unwrap_err();
            return;
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios();
        let mut copy = CommandBuilder::new(env::current_exe().unwrap());
        copy.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
        copy.env(IS_COPY, "1");
        let mut child = pty.slave.spawn_command(copy).unwrap();
        drop(pty.slave);
        let mut output = String::new();
        pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
        assert!(child.wait().unwrap().success(), "{output}");

        let order = ["\x1b[?1049h", "\x1b[?1049l", "on purpose"].map(|text| output.find(text));
        assert!(order[0].is_some() && order.is_sorted(), "{output:?}");
        assert_eq!(pty.master.get_termios(), modes);
    }
}

//! The game on a real pseudo-terminal, seen through a terminal emulator.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use tempfile::TempDir;
use vt100::{MouseProtocolMode, Screen};

use crate::{MNK, PATIENCE, environment, home, homes};

/// `program`, for a terminal of the kind `term` that says nothing else of itself.
fn in_terminal(program: &str, term: &str, home: &TempDir) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    environment(home).into_iter().for_each(|(variable, path)| command.env(variable, path));
    ["COLORTERM", "NO_COLOR", "COLUMNS", "LINES"].iter().for_each(|it| command.env_remove(it));
    command.env("TERM", term);
    command.env("LC_ALL", "C.UTF-8");
    command
}

struct Window {
    pty: PtyPair,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    received: Vec<u8>,
    /// The terminal's modes before the program started.
    modes: String,
}

impl Window {
    fn open(arguments: &str, home: &TempDir) -> Self {
        Self::open_in("xterm-256color", PtySize::default(), arguments, home)
    }

    fn open_in(term: &str, size: PtySize, arguments: &str, home: &TempDir) -> Self {
        let pty = native_pty_system().openpty(size).unwrap();
        let modes = format!("{:?}", pty.master.get_termios());
        let mut command = in_terminal(MNK, term, home);
        command.args(arguments.split_whitespace());
        let child = pty.slave.spawn_command(command).unwrap();

        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self {
            pty,
            child,
            keyboard,
            output,
            emulator: vt100::Parser::new(24, 80, 0),
            received: Vec::new(),
            modes,
        }
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
    }

    #[track_caller]
    fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < PATIENCE, "no {what} in\n{}", self.screen().contents());
            if let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(20)) {
                self.emulator.process(&bytes);
                self.received.extend(bytes);
            }
        }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |window| window.screen().contents().contains(text));
    }

    fn screen(&self) -> &Screen {
        self.emulator.screen()
    }

    fn is_restored(&mut self) -> bool {
        let screen = self.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == MouseProtocolMode::None
            && format!("{:?}", self.pty.master.get_termios()) == self.modes
    }

    #[track_caller]
    fn wait_for_a_clean_end(&mut self) {
        self.wait_until("end", |window| window.child.try_wait().unwrap().is_some());
        self.wait_until("restored terminal", Self::is_restored);
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            self.signal(Signal::KILL);
            self.child.wait().unwrap();
        }
    }
}

#[test]
fn a_newcomer_plays_a_whole_game_and_a_rematch_begins() {
    let home = home();
    let mut window = Window::open("", &home);
    window.wait_for("Perfect play: a draw");
    // Each reply is the only one that does not lose, until the last, which wins.
    for (keys, reply) in [("m7", "last b2"), ("b1\r", "last c1"), ("6", "The AI wins.")] {
        window.press(keys);
        window.wait_for(reply);
    }
    window.wait_for("line a3 b2 c1");
    // An Enter that comes with the AI's last move is ignored.
    std::thread::sleep(std::time::Duration::from_millis(600));
    window.press("\r");
    window.wait_for("O Your move");
    window.press("q");
    window.wait_for_a_clean_end();
    assert!(window.child.wait().unwrap().success());
}

#[test]
fn q_before_a_digit_is_a_column_and_alone_quits() {
    let home = home();
    let mut window = Window::open("play 19,19,5 --side both --nodes 50", &home);
    window.wait_for("Player 1 to move");
    window.press("q3\r");
    window.wait_for("last q3");
    window.press("q");
    window.wait_for_a_clean_end();
}

#[test]
fn two_people_play_a_whole_game_with_the_mouse() {
    let home = home();
    let mut window = Window::open("play 3,3,3 --side both", &home);
    window.wait_for("Player 1 to move");
    for (digit, cell) in [("7", "a1"), ("8", "b1"), ("4", "a2"), ("5", "b2"), ("1", "a3")] {
        let board = (1..19).flat_map(|row| (8..40).map(move |column| (row, column)));
        let mut spots = board.filter(|&(row, column)| {
            window.screen().cell(row, column).unwrap().contents() == digit
        });
        let (row, column) = spots.next().unwrap();
        window.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1));
        window.wait_for(&format!("last {cell}"));
    }
    window.wait_for("Player 1 wins as x.");
}

#[test]
fn a_long_think_can_be_hurried_undone_and_left() {
    let home = home();
    let mut window = Window::open("play gomoku h8 c3 m3 c13 --time 60m", &home);
    window.wait_for("Your move");
    window.press("m13\r");
    window.wait_for("AI is thinking  last m13");
    window.press("u");
    window.wait_for("Your move  last c13");
    window.press("h12\r");
    window.wait_for("AI is thinking  last h12");
    window.press(" ");
    window.wait_for("Your move");
    window.press("a1\r");
    window.wait_for("AI is thinking");
    window.press("\x03");
    window.wait_for_a_clean_end();
}

#[test]
fn a_killed_game_is_offered_at_the_next_start() {
    let home = home();
    let mut window = Window::open("play 3,3,3", &home);
    window.wait_for("Your move");
    window.press("7");
    window.wait_for("last b2");
    drop(window);

    let mut window = Window::open("", &home);
    window.wait_for("Continue your game");
    window.press("c");
    window.wait_for("Your move  last b2");
}

#[test]
fn the_terminal_is_restored_after_each_signal() {
    let home = home();
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut window = Window::open("play 3,3,3", &home);
        window.wait_for("Your move");
        assert!(!window.is_restored());
        window.signal(signal);
        window.wait_for_a_clean_end();
    }
}

#[test]
fn the_game_steps_aside_for_ctrl_z_and_comes_back() {
    let home = home();
    let mut window = Window::open("play 3,3,3", &home);
    window.wait_for("Your move");
    window.press("\x1a");
    window.wait_until("restored terminal", Window::is_restored);
    // The process stops a moment after the terminal is restored, so one signal could be too early.
    window.wait_until("return", |window| {
        window.signal(Signal::CONT);
        thread::sleep(Duration::from_millis(200));
        window.screen().contents().contains("Your move")
    });
    window.press("7");
    window.wait_for("last b2");
}

#[test]
fn help_and_version_leave_the_modes_alone() {
    let home = home();
    for (arguments, last_words) in
        [("play --help", "screen reader"), ("--version", env!("CARGO_PKG_VERSION"))]
    {
        let mut window = Window::open(arguments, &home);
        window.wait_until(last_words, |window| {
            assert!(window.is_restored());
            window.screen().contents().contains(last_words)
        });
        window.wait_for_a_clean_end();
    }
}

#[test]
fn connect_four_takes_keys_while_its_discs_fall() {
    let home = home();
    let mut window = Window::open("connect4 --side both --nodes 50", &home);
    window.wait_for("Player 1 to move");
    window.press("4455667");
    window.wait_for("Player 1 wins as red.");
    window.wait_for("*X*");
}

#[test]
fn sixteen_colours_are_sent_as_sixteen() {
    let home = home();
    let mut window = Window::open_in("xterm", PtySize::default(), "connect4 44 --nodes 50", &home);
    window.wait_for("q quit");
    let sent = String::from_utf8_lossy(&window.received);
    assert!(sent.contains("\x1b[34;") && !sent.contains("8;5;"), "{sent:?}");
}

#[test]
fn a_window_of_no_size_is_drawn_and_follows_a_resize() {
    let (home, size) = (home(), PtySize { rows: 0, cols: 0, ..PtySize::default() });
    let mut window = Window::open_in("xterm", size, "play 3,3,3", &home);
    window.wait_for("Your move");
    window.pty.master.resize(PtySize { rows: 6, cols: 30, ..size }).unwrap();
    window.wait_for("Window too small");
    assert!(!window.screen().contents().contains("Your move"));
}

#[test]
fn the_game_is_saved_and_ends_when_its_terminal_goes_without_a_signal() {
    let home = home();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    // SIGHUP goes to the leader of the session, which here is a shell that outlives it.
    let mut shell = in_terminal("sh", "xterm", &home);
    shell.args(["-c", "trap : HUP; \"$0\" play 3,3,3 --side o; :", MNK]);
    let mut child = pty.slave.spawn_command(shell).unwrap();
    let (mut reader, mut drawn) = (pty.master.try_clone_reader().unwrap(), Vec::new());
    while !String::from_utf8_lossy(&drawn).contains("last") {
        let mut bytes = [0; 4096];
        let count = reader.read(&mut bytes).unwrap();
        drawn.extend(&bytes[..count]);
    }
    // A game that is still drawing would learn of it from a failed write.
    thread::sleep(Duration::from_millis(700));
    drop((reader, pty));
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if started.elapsed() > PATIENCE {
            let group = Pid::from_raw(child.process_id().unwrap() as i32).unwrap();
            kill_process_group(group, Signal::KILL).unwrap();
            panic!("the game outlived its terminal");
        }
        thread::sleep(Duration::from_millis(20));
    }
    Window::open("", &home).wait_for("Continue your game");
}

#[test]
fn a_paste_opens_and_a_letter_alone_drops_its_disc() {
    let home = home();
    let mut window = Window::open("play 3,3,3 --side both", &home);
    window.wait_until("bracketed paste", |window| window.screen().bracketed_paste());
    window.press("\x1b[200~quit\r\x1b[201~");
    window.wait_for("The pasted text is not opened");
    window.press("\x1b[200~connect4 4453\r\x1b[201~");
    window.wait_for("last c1");
    window.press("g");
    window.wait_for("last g1");
    window.press("q");
    window.wait_for_a_clean_end();
}

#[test]
fn two_windows_play_each_other_and_an_offer_takes_no_key() {
    let [ann, bob] = homes();
    let mut host = Window::open("host 3,3,3 --name Ann", &ann);
    host.wait_for("Any key shows the board");
    host.wait_until("free mouse", |it| {
        it.screen().mouse_protocol_mode() == MouseProtocolMode::None
    });
    let screen = host.screen().contents();
    let link = screen.split_whitespace().find(|word| word.starts_with("http")).unwrap();
    let mut guest = Window::open(&format!("join {link} --name Bob"), &bob);
    host.wait_for("online");
    assert_ne!(host.screen().mouse_protocol_mode(), MouseProtocolMode::None);
    host.press("b2\r");
    guest.wait_for("last b2");
    host.press("t");
    host.wait_for("The AI helps nobody");
    host.press("y=");
    guest.wait_for("Ann offers a draw.");
    guest.press("a1\r");
    host.wait_for("last a1");
    guest.press("y=");
    host.wait_for("Bob offers a draw.");
    host.press("yy");
    guest.wait_for("A draw by agreement.");
    guest.press("q");
    host.wait_for("Bob is not connected.");
    host.press("wq");
    host.wait_for_a_clean_end();
}

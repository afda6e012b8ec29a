//! The Gomocup protocol, as Piskvork and c-gomoku-cli speak it, on standard input and output.
//!
//! One thread reads, so that `END`, `YXSTOP` and the end of the input are noticed during a search. The other executes the
//! commands in order. Only Yixin-Board is told anything unasked, and nothing goes to standard error.

mod board;
mod brain;
mod command;
mod commentary;
mod settings;

use std::io::{self, BufRead, Read};
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use mnk_ai::Cancel;

use self::brain::{Brain, Clock};
use self::command::Command;
use crate::output::print_line as say;

/// The rest of a longer line is dropped.
const LINE_BYTES: u64 = 4096;
/// How long the commands that are still waiting when the input ends may take in all.
const GRACE: Duration = Duration::from_millis(250);
/// An `END` this soon after a command was sent with it, by a script that wants the reply.
const PIPELINED_WITHIN: Duration = Duration::from_millis(20);

/// The mnk engine for Gomocup managers such as Piskvork and c-gomoku-cli
///
/// It takes the protocol's commands on standard input. To try it, type START 15, then BEGIN, then END.
#[derive(Parser)]
#[command(name = "pbrain-mnk", version)]
struct Args {}

pub(crate) fn run() -> ExitCode {
    Args::parse();
    let (sender, requests) = mpsc::channel();
    let ended = Arc::new(OnceLock::new());
    let reader_ended = Arc::clone(&ended);
    thread::spawn(move || read_requests(sender, &reader_ended));
    let has_ended = Arc::clone(&ended);
    // If the manager has gone, the reply finds that out.
    let comment = move |line: &str| drop(has_ended.get().is_none().then(|| say(line)));
    let (mut brain, mut idle_since) = (Brain::new(Arc::new(comment)), Instant::now());
    for (command, Clock { received, cancel }) in requests {
        let clock = Clock { received: received.max(idle_since), cancel };
        let reply = brain.execute(&command, clock);
        if ended.get().is_some_and(|&ended| ended > received + PIPELINED_WITHIN) {
            break;
        }
        if let Some(line) = reply.unwrap_or_else(|error| Some(format!("ERROR {error}"))) {
            if say(&line).is_err() {
                break;
            }
            idle_since = Instant::now();
        }
    }
    ExitCode::SUCCESS
}

/// Sends on each command until `END`, whose time it notes, or until the input ends.
fn read_requests(requests: Sender<(Command, Clock)>, ended: &OnceLock<Instant>) {
    let (mut lines, mut cancel) = (lines(io::stdin().lock()), Cancel::new());
    while let Some(command) = command::read(&mut lines) {
        let received = Instant::now();
        match command.name.as_str() {
            "END" => {
                ended.get_or_init(|| received);
                break;
            }
            "YXSTOP" => std::mem::replace(&mut cancel, Cancel::new()).cancel(),
            // The other thread goes away only as the program ends.
            _ => drop(requests.send((command, Clock { received, cancel: cancel.clone() }))),
        }
    }
    drop(requests);
    thread::sleep(GRACE);
    cancel.cancel();
}

/// The lines of `input`, whatever their bytes and length.
fn lines(mut input: impl BufRead) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read = input.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line);
        read.ok().filter(|&bytes| bytes > 0)?;
        if line.len() as u64 == LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
        }
        Some(String::from_utf8_lossy(&line).into_owned())
    })
}

/// The replies to `input`, with every search cut short.
#[cfg(fuzzing)]
pub fn fuzz(input: &[u8]) -> Vec<String> {
    let (mut lines, mut brain, cancel) =
        (lines(input), Brain::new(Arc::new(|_| {})), Cancel::new());
    cancel.cancel();
    let reply = |command| {
        let reply =
            brain.execute(&command, Clock { received: Instant::now(), cancel: cancel.clone() });
        reply.unwrap_or_else(|error| Some(error.to_string()))
    };
    std::iter::from_fn(|| command::read(&mut lines)).filter_map(reply).collect()
}

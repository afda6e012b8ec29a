//! A running engine or solver, and the lines that pass to and from it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::contestant::Offence;

/// Some engines drop a command that comes in the instant after their move.
const BREATHER: Duration = Duration::from_millis(20);
/// How long an engine has to exit after it is told to.
const PARTING: Duration = Duration::from_millis(700);
const LINE_BYTES: u64 = 1 << 16;

pub(crate) struct Process {
    child: Child,
    /// Each line of output but the chatter, and when it came.
    lines: Receiver<(String, Instant)>,
    last_heard: Instant,
    /// What it is sent before its input is closed.
    goodbye: &'static str,
}

impl Process {
    pub(crate) fn spawn(command: &mut Command, goodbye: &'static str) -> Result<Self> {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            child.with_context(|| format!("cannot start {:?}", command.get_program()))?;
        let mut output = BufReader::new(child.stdout.take().expect("the output is piped"));
        let (sender, lines) = mpsc::sync_channel(256);
        thread::spawn(move || {
            let mut bytes = Vec::new();
            while let Ok(1..) = output.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes) {
                let line = String::from_utf8_lossy(&bytes).trim().to_owned();
                let is_chatter =
                    line.is_empty() || line.starts_with("MESSAGE") || line.starts_with("DEBUG");
                if !is_chatter && sender.send((line, Instant::now())).is_err() {
                    break;
                }
                bytes.clear();
            }
        });
        Ok(Self { child, lines, last_heard: Instant::now(), goodbye })
    }

    /// Sends `commands`, and returns the first line that `is_reply` and how long it took. Stray lines are skipped.
    pub(crate) fn ask(
        &mut self,
        commands: &str,
        patience: Duration,
        is_reply: impl Fn(&str) -> bool,
    ) -> Result<(String, Duration), Offence> {
        thread::sleep(BREATHER.saturating_sub(self.last_heard.elapsed()));
        let asked = Instant::now();
        self.send(commands)?;
        loop {
            let (line, heard) =
                match self.lines.recv_timeout(patience.saturating_sub(asked.elapsed())) {
                    Ok((line, heard)) if heard.saturating_duration_since(asked) <= patience => {
                        (line, heard)
                    }
                    Ok(_) | Err(RecvTimeoutError::Timeout) => return Err(Offence::Late(patience)),
                    Err(RecvTimeoutError::Disconnected) => return Err(Offence::Crashed),
                };
            self.last_heard = heard;
            if is_reply(&line) {
                return Ok((line, heard.saturating_duration_since(asked)));
            }
            if line.starts_with("ERROR") || line.starts_with("UNKNOWN") {
                return Err(Offence::Refused(line));
            }
        }
    }

    fn send(&mut self, commands: &str) -> Result<(), Offence> {
        let input = self.child.stdin.as_mut().expect("the input is piped");
        input.write_all(format!("{commands}\n").as_bytes()).map_err(|_| Offence::Crashed)
    }

    /// The most memory that the engine has held, in bytes, on a system that tells as Linux does.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each step fails only if the engine has gone already.
        let _ = self.send(self.goodbye);
        self.child.stdin = None;
        let deadline = Instant::now() + PARTING;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

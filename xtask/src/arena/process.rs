//! A running engine, and the lines that pass to and from it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::contestant::Offence;

/// Some engines drop a command that comes in the instant after their move.
const BREATHER: Duration = Duration::from_millis(20);
/// How long an engine has to exit after `END`.
const PARTING: Duration = Duration::from_millis(700);
const LINE_BYTES: u64 = 1 << 16;

pub(super) struct Process {
    child: Child,
    /// Each line of output but the chatter, and when it came.
    lines: Receiver<(String, Instant)>,
    last_heard: Instant,
}

impl Process {
    /// Starts the engine in its own folder, where engines look for their data.
    pub(super) fn spawn(path: &Path) -> Result<Self> {
        let mut command = Command::new(path);
        command
            .current_dir(path.parent().unwrap_or(path))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("cannot start {path:?}"))?;
        let mut output = BufReader::new(child.stdout.take().expect("the output is piped"));
        let (sender, lines) = mpsc::sync_channel(256);
        thread::spawn(move || {
            let mut bytes = Vec::new();
            while output
                .by_ref()
                .take(LINE_BYTES)
                .read_until(b'\n', &mut bytes)
                .is_ok_and(|count| count > 0)
            {
                let line = String::from_utf8_lossy(&bytes).trim().to_owned();
                let is_chatter =
                    line.is_empty() || line.starts_with("MESSAGE") || line.starts_with("DEBUG");
                if !is_chatter && sender.send((line, Instant::now())).is_err() {
                    break;
                }
                bytes.clear();
            }
        });
        Ok(Self { child, lines, last_heard: Instant::now() })
    }

    /// Sends `commands`, and returns the first line that `is_reply` and how long it took. Stray lines are skipped.
    pub(super) fn ask(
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
                    Ok((line, heard)) if heard <= asked + patience => (line, heard),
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

    /// The most memory that the engine has held, in bytes.
    pub(super) fn peak_memory(&self) -> Option<u64> {
        crate::memory::peak(&self.child)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each step fails only if the engine has gone already.
        let _ = self.send("END");
        self.child.stdin = None;
        let deadline = Instant::now() + PARTING;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

//! One solver's answer to one game, from a process of its own so that no table or memory carries over.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use mnk_rules::Rules;
use serde::{Deserialize, Serialize};

use crate::arena::contestant::Offence;
use crate::arena::process::Process;

/// A quick game is run again until this much time has gone, or this many times.
const REPEAT_FOR: Duration = Duration::from_secs(2);
const MOST_RUNS: usize = 9;

/// The fields of `mnk solve --json` that matter here. The time is the solver's own, from an empty table.
#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) value: String,
    pub(super) nodes: u64,
    pub(super) seconds: f64,
    pub(super) peak_bytes: Option<u64>,
}

/// The fastest of a few runs, which is the one least disturbed. `None` if the solver needs longer than `timeout`.
pub(super) fn best_run(
    solver: &mut Command,
    rules: Rules,
    timeout: Duration,
) -> Result<Option<Run>> {
    let (started, mut runs) = (Instant::now(), vec![]);
    while runs.len() < MOST_RUNS && started.elapsed() < REPEAT_FOR {
        runs.extend(run(solver, rules, timeout)?);
    }
    Ok(runs.into_iter().min_by(|one, other| one.seconds.total_cmp(&other.seconds)))
}

/// The solver waits for a second game after its answer, which leaves time to read its peak memory.
fn run(solver: &mut Command, rules: Rules, timeout: Duration) -> Result<Option<Run>> {
    let mut process = Process::spawn(solver, "")?;
    match process.ask(&rules.to_string(), timeout, |_| true) {
        Ok((line, _)) => {
            Ok(Some(Run { peak_bytes: process.peak_memory(), ..serde_json::from_str(&line)? }))
        }
        Err(Offence::Late(_)) => Ok(None),
        Err(_) => bail!("a solver ended without answering {rules}"),
    }
}

/// The child's side: answers each game on standard input.
pub(super) fn serve(solve: impl Fn(Rules) -> Run) -> Result<()> {
    for line in io::stdin().lines() {
        let Ok(rules) = line?.parse() else { break };
        println!("{}", serde_json::to_string(&solve(rules))?);
    }
    Ok(())
}

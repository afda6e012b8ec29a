//! `cargo xtask bench`: the solver beside its rivals, each run in a fresh process.

mod adapter;
mod measure;
mod report;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use mnk_ai::Value;
use mnk_ai::textbook::{self, Algorithm};
use mnk_rules::{Position, Rules};

use self::measure::Run;
use self::report::Row;
use crate::workspace;

const QUICK: [&str; 14] = [
    "3,3,3",
    "4,3,3",
    "5,4,4",
    "5,5,4",
    "6,5,4",
    "6,6,4",
    "7,7,5",
    "10,5,5",
    "8,7,5",
    "8,4,4",
    "6,6,4+gravity",
    "7,5,4+gravity",
    "8,5,4+gravity",
    "7,6,4+gravity",
];
const LONG: [&str; 3] = ["9,4,4", "8,8,5", "7,7,4+gravity"];

/// The games that the `minimax` crate is compared on, and the largest board that the plain minimax gets a try at.
const ADAPTER_GAMES: [&str; 4] = ["5,4,4", "5,5,4", "6,5,4", "6,6,4"];
const PLAIN_AREA: usize = 12;

/// Time the solver on one thread and on all, beside the `minimax` crate and a plain minimax
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Empty boards to solve [default: a ladder from 3,3,3 to 8,7,5 and Connect Four]
    games: Vec<Rules>,

    /// Add 9,4,4, 8,8,5 and 7,7,4+gravity, and give the rivals ten minutes a game instead of ten seconds
    #[arg(long)]
    long: bool,

    /// Save the run as JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Compare with a run saved earlier
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,

    /// Be this rival for one game, in the child process
    #[arg(long, hide = true)]
    rival: Option<Rival>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rival {
    Adapter,
    Plain,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        if let Some(rival) = self.rival {
            return measure::serve(|rules| rival.solve(rules));
        }
        let earlier = self.compare.as_deref().map(load).transpose()?;
        let build = ["build", "--release", "--package", workspace::APPLICATION];
        workspace::run(workspace::cargo().args(build))?;
        let mnk = workspace::target_dir()?.join("release").join("mnk");
        let ladder = QUICK.iter().chain(LONG.iter().filter(|_| self.long));
        let ladder = ladder.map(|game| game.parse()).collect::<Result<Vec<_>, _>>()?;
        let games = if self.games.is_empty() { ladder } else { self.games.clone() };
        let mut rows = vec![];
        println!("{}", report::heading(earlier.is_some()));
        for rules in games {
            let row = self.measure(&mnk, rules)?;
            println!("{}", report::line(&row, earlier.as_deref()));
            rows.push(row);
        }
        println!("\n{}", report::summary(&rows, earlier.as_deref()));
        let json = serde_json::to_string_pretty(&rows)?;
        Ok(self.save.iter().try_for_each(|path| fs_err::write(path, &json))?)
    }

    fn measure(&self, mnk: &Path, rules: Rules) -> Result<Row> {
        let (game, threads) =
            (rules.to_string(), std::thread::available_parallelism().map_or(1, NonZero::get));
        let ours = |threads: usize| {
            let mut command = Command::new(mnk);
            command.args(["solve", "-", "--json", "--threads", &threads.to_string()]);
            measure::best_run(&mut command, rules, Duration::MAX)?.context("mnk gave no answer")
        };
        let rival = |name: &str| {
            let timeout = Duration::from_secs(if self.long { 600 } else { 10 });
            let mut command = Command::new(std::env::current_exe()?);
            measure::best_run(command.args(["bench", "--rival", name]), rules, timeout)
        };
        let (one_thread, all_threads) = (ours(1)?, ours(threads)?);
        let is_chosen = !self.games.is_empty() && adapter::can_play(rules);
        let adapter =
            if is_chosen || ADAPTER_GAMES.contains(&&*game) { rival("adapter")? } else { None };
        let is_small = rules.size().area() <= PLAIN_AREA;
        let plain = if is_small { rival("plain")? } else { None };
        for Run { value, .. } in [&all_threads].into_iter().chain(&adapter).chain(&plain) {
            let first = &one_thread.value;
            ensure!(value == first, "{game} is called both a {value} and a {first}");
        }
        Ok(Row { game, threads, one_thread, all_threads, adapter, plain })
    }
}

impl Rival {
    fn solve(self, rules: Rules) -> Run {
        let started = Instant::now();
        let (value, nodes): (Value, u64) = match self {
            Rival::Adapter => adapter::solve(rules),
            Rival::Plain => plain_minimax(rules),
        };
        let seconds = started.elapsed().as_secs_f64();
        Run { value: value.to_string(), nodes, seconds, peak_bytes: None }
    }
}

/// The search that `mnk tree --compare` calls `minimax`.
fn plain_minimax(rules: Rules) -> (Value, u64) {
    let found = textbook::measure(Algorithm::Minimax, &Position::new(rules));
    (found.value.expect("it has no limits and no table"), found.nodes)
}

fn load(path: &Path) -> Result<Vec<Row>> {
    let text = fs_err::read_to_string(path)?;
    serde_json::from_str(&text).with_context(|| format!("{} is not a saved run", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rivals_find_the_known_values() {
        for (game, value) in [
            ("3,3,3", Value::Draw),
            ("4,3,3", Value::Win),
            ("4,4,4", Value::Draw),
            ("2,2,3", Value::Draw),
        ] {
            assert_eq!(adapter::solve(game.parse().unwrap()).0, value, "{game}");
        }
        assert_eq!(plain_minimax("2,2,2".parse().unwrap()), (Value::Win, 1 + 4 + 12 + 24));
    }
}

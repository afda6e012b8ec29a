//! The flags that every search takes, and Ctrl-C during one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use mnk_ai::{Ai, Cancel, Limits, Value};
use signal_hook::consts::SIGINT;

use crate::exit::Exit;

const MAX_THREADS: u64 = 1024;
const MIN_MEMORY: ByteSize = ByteSize::kib(1);
const MAX_MEMORY: ByteSize = ByteSize::tib(4);

/// What most commands give each position.
pub(crate) const ONE_SECOND: Option<Duration> = Some(Duration::from_secs(1));

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchArgs {
    /// Stop after this long on each position, as in 200ms, 5s or 2m
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub(crate) time: Option<Duration>,

    /// Stop after about N nodes on each position; lifts the default time limit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) nodes: Option<u64>,

    /// Search on N threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    pub(crate) threads: Option<usize>,

    /// Let the tables grow to this size, as in 256MiB or 4GiB [default: 512MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub(crate) memory: Option<usize>,
}

impl SearchArgs {
    /// An AI with the threads and memory asked for.
    pub(crate) fn ai(&self) -> Ai {
        let ai = Ai::new().with_memory(self.memory.unwrap_or(Ai::DEFAULT_MEMORY));
        self.threads.into_iter().fold(ai, Ai::with_threads)
    }

    /// The time asked for. `default` applies only if no limit is, so that `--nodes` is reproducible.
    pub(crate) fn time_limit(&self, default: Option<Duration>) -> Option<Duration> {
        self.time.or(default.filter(|_| self.nodes.is_none()))
    }

    /// The limits asked for.
    pub(crate) fn limits(&self, default_time: Option<Duration>) -> Limits {
        let time = self.time_limit(default_time);
        let limits = time.into_iter().fold(Limits::none(), Limits::with_time);
        self.nodes.into_iter().fold(limits, Limits::with_nodes)
    }
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    humantime::parse_duration(&text.to_lowercase())
        .map_err(|_| "a time is a number and a unit, as in 200ms, 5s or 2m")
}

fn parse_memory(text: &str) -> Result<usize, String> {
    let has_unit = text.ends_with(|letter: char| letter.is_ascii_alphabetic());
    let size = text.parse::<ByteSize>().ok().filter(|&size| has_unit || size >= ByteSize::mib(1));
    let size = size.ok_or("a size is a number and a unit, as in 256MiB or 4GiB")?;
    let bytes =
        usize::try_from(size.as_u64()).ok().filter(|_| (MIN_MEMORY..=MAX_MEMORY).contains(&size));
    bytes.ok_or_else(|| format!("the memory has to be from {MIN_MEMORY} to {MAX_MEMORY}"))
}

/// Turns Ctrl-C during a search into its cancellation. At any other time Ctrl-C ends the program.
pub(crate) struct CtrlC {
    pressed: Arc<AtomicBool>,
    is_idle: Arc<AtomicBool>,
}

impl CtrlC {
    pub(crate) fn watch() -> Result<Self> {
        let (pressed, is_idle) = (Arc::default(), Arc::new(AtomicBool::new(true)));
        let quit_if = |flag| {
            signal_hook::flag::register_conditional_shutdown(
                SIGINT,
                Exit::Interrupted as i32,
                Arc::clone(flag),
            )
        };
        quit_if(&is_idle)
            .and_then(|_| quit_if(&pressed))
            .and_then(|_| signal_hook::flag::register(SIGINT, Arc::clone(&pressed)))
            .context("cannot listen for Ctrl-C")?;
        Ok(Self { pressed, is_idle })
    }

    /// Runs `search` under `limits`, until Ctrl-C at the latest.
    pub(crate) fn during<T>(&self, limits: &Limits, search: impl FnOnce(&Limits) -> T) -> T {
        self.is_idle.store(false, Ordering::SeqCst);
        let result = search(&limits.clone().with_cancel(Cancel::from(Arc::clone(&self.pressed))));
        self.is_idle.store(true, Ordering::SeqCst);
        result
    }

    /// The status to end with, if Ctrl-C has been pressed.
    pub(crate) fn exit(&self) -> Option<Exit> {
        self.pressed.load(Ordering::SeqCst).then_some(Exit::Interrupted)
    }
}

/// A value as output names it.
pub(crate) fn value_name(value: Option<Value>) -> String {
    value.map_or_else(|| "unknown".into(), |value| value.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_sizes_are_read_with_their_units() {
        assert_eq!(parse_time("200ms"), Ok(Duration::from_millis(200)));
        assert_eq!(parse_time("1.5S"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_time("2m"), Ok(Duration::from_secs(120)));
        assert_eq!(parse_memory("256MiB"), Ok(256 << 20));
        assert_eq!(parse_memory("1gb"), Ok(1_000_000_000));
        assert_eq!(parse_memory("2097152"), Ok(2 << 20));
    }

    #[test]
    fn doubtful_times_and_sizes_are_refused() {
        for time in ["5", "soon", "-1s", "", "99999999999999999999999s"] {
            assert!(parse_time(time).is_err(), "{time}");
        }
        for size in ["256", "0MiB", "lots", "-1GiB", "9999TiB"] {
            assert!(parse_memory(size).is_err(), "{size}");
        }
    }
}

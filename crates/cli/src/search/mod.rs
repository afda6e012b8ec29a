//! What the commands that search share: their flags, Ctrl-C and journals.

mod ctrl_c;
pub(crate) mod journal;
mod searcher;

use std::time::Duration;

use anyhow::Error;
use bytesize::ByteSize;
use mnk_ai::{Ai, Level, Limits, Unfinished};
use mnk_play::Effort;
use mnk_rules::Game;

pub(crate) use self::ctrl_c::CtrlC;
pub(crate) use self::searcher::Searcher;
use crate::exit::bad_input;
use crate::flag_values::up_to;

pub(crate) const MAX_THREADS: usize = 1024;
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
    #[arg(long, value_name = "N", value_parser = up_to(MAX_THREADS))]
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

    /// The effort asked for. `default_time` applies only if no limit is, so that `--nodes` is reproducible.
    fn effort(&self, default_time: Option<Duration>) -> Effort {
        let time = self.time.or(default_time.filter(|_| self.nodes.is_none()));
        Effort { time, nodes: self.nodes }
    }

    /// The same as limits.
    pub(crate) fn limits(&self, default_time: Option<Duration>) -> Limits {
        self.effort(default_time).limit(&Limits::none())
    }
}

/// How the AI plays.
#[derive(clap::Args)]
pub(crate) struct PlayerArgs {
    /// How well the AI plays: 1 to 10, or easy (2), medium (4), hard (6) or max (10)
    #[arg(long, default_value_t)]
    level: Level,

    /// Fix the choice among equally good moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl PlayerArgs {
    pub(crate) fn ai(&self, search: &SearchArgs) -> Ai {
        self.seed.into_iter().fold(search.ai().with_level(self.level), Ai::with_seed)
    }
}

/// Why `game` got no answer, as an error that the user can mend.
pub(crate) fn refusal(game: &Game, reason: Unfinished) -> Error {
    bad_input(format_args!("{game}: {reason}"))
}

pub(crate) fn parse_time(text: &str) -> Result<Duration, &'static str> {
    humantime::parse_duration(&text.to_lowercase())
        .map_err(|_| "a time is a number and a unit, as in 200ms, 5s or 2m")
}

pub(crate) fn parse_memory(text: &str) -> Result<usize, String> {
    let has_unit = text.ends_with(|letter: char| letter.is_ascii_alphabetic());
    let size = text.parse::<ByteSize>().ok().filter(|&size| has_unit || size >= ByteSize::mib(1));
    let size = size.ok_or("a size is a number and a unit, as in 256MiB or 4GiB")?;
    let bytes =
        usize::try_from(size.as_u64()).ok().filter(|_| (MIN_MEMORY..=MAX_MEMORY).contains(&size));
    bytes.ok_or_else(|| format!("the memory has to be from {MIN_MEMORY} to {MAX_MEMORY}"))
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

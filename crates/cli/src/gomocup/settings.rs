//! What `INFO` sets, and the time that it leaves for a move.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use mnk_ai::{Ai, Limits};
use mnk_rules::Rule;

use super::command::quoted;

/// The limit for a move until the manager names one, of time, nodes or depth.
const DEFAULT_TURN_MS: i64 = 5_000;
/// The memory that the program needs besides its tables, and each thread besides that.
const OVERHEAD: i64 = 6 << 20;
const THREAD_OVERHEAD: i64 = 2 << 20;
pub(super) const MOST_THREADS: i64 = 256;
/// No search goes this deep. Yixin-Board sends such a depth for no limit.
const UNLIMITED_DEPTH: i64 = 60;
const KEYS: [&str; 11] = [
    "timeout_turn",
    "timeout_match",
    "time_left",
    "time_increment",
    "max_memory",
    "hash_size",
    "max_node",
    "max_depth",
    "thread_num",
    "rule",
    "win_length",
];

/// The values as they were sent. One that cannot be honoured is an error only when a move is asked for.
#[derive(Default)]
pub(super) struct Settings {
    values: BTreeMap<&'static str, String>,
    /// The time taken in this game since `time_left` was last sent.
    used: Duration,
}

/// What an [`Ai`] is built with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Resources {
    pub(super) threads: usize,
    pub(super) memory: usize,
}

impl Settings {
    pub(super) fn set(&mut self, key: &str, value: String) {
        let Some(key) = KEYS.into_iter().find(|&known| known == key) else { return };
        self.values.insert(key, value);
        if key == "time_left" {
            self.used = Duration::ZERO;
        }
    }

    /// Forgets a `time_left` that belongs to the last game. One on which no move has been made was sent for the next.
    pub(super) fn restart_clock(&mut self) {
        if !self.used.is_zero() {
            self.values.remove("time_left");
        }
        self.used = Duration::ZERO;
    }

    pub(super) fn charge(&mut self, time: Duration) {
        self.used += time;
    }

    fn number(&self, key: &str) -> Result<Option<i64>> {
        let Some(value) = self.values.get(key) else { return Ok(None) };
        let fault = || format!("{key} is {}, not a whole number", quoted(value));
        // Far beyond any real limit, and small enough that no sum overflows.
        Ok(Some(value.parse::<i128>().with_context(fault)?.clamp(-1 << 48, 1 << 48) as i64))
    }

    /// A limit for which zero means none.
    fn limit(&self, key: &str) -> Result<Option<i64>> {
        Ok(self.number(key)?.filter(|&limit| limit > 0))
    }

    /// Yixin-Board's number for renju is the protocol's for a continuous game.
    pub(super) fn rule(&self, is_yixin: bool) -> Result<Rule> {
        match self.number("rule")?.unwrap_or(0) {
            0 => Ok(Rule::Freestyle),
            1 => Ok(Rule::Exact),
            2 if is_yixin => Ok(Rule::Renju),
            4 | 5 => Ok(Rule::Renju),
            8 => Ok(Rule::FreeCaro),
            9 => Ok(Rule::Caro),
            rule => bail!(
                "rule {rule} is not played, only 0 (freestyle), 1 (exactly five), 4 (renju), 8 and 9 (caro)"
            ),
        }
    }

    pub(super) fn win_length(&self) -> Result<usize> {
        Ok(self.number("win_length")?.map_or(5, |k| k.try_into().unwrap_or(0)))
    }

    pub(super) fn resources(&self) -> Result<Resources> {
        let threads = self.limit("thread_num")?.unwrap_or(1).min(MOST_THREADS);
        let overhead = OVERHEAD + threads * THREAD_OVERHEAD;
        let room = match self.limit("max_memory")? {
            Some(limit) if limit < overhead => {
                bail!("max_memory is {limit}, and {overhead} bytes are needed")
            }
            limit => limit.map(|limit| limit - overhead),
        };
        let asked = self.limit("hash_size")?.map(|kibibytes| kibibytes << 10);
        let memory = room.into_iter().chain(asked).min().and_then(|bytes| bytes.try_into().ok());
        Ok(Resources { threads: threads as usize, memory: memory.unwrap_or(Ai::DEFAULT_MEMORY) })
    }

    /// The limits for a move that was asked for `waited` ago, on a board with `empty` cells.
    pub(super) fn limits(&self, empty: usize, waited: Duration) -> Result<Limits> {
        let time = self.thinking_time(empty)?.map(|time| time.saturating_sub(waited));
        let limits = time.into_iter().fold(Limits::none(), Limits::with_time);
        let limits = self.nodes()?.into_iter().fold(limits, Limits::with_nodes);
        Ok(self.depth()?.into_iter().fold(limits, Limits::with_depth))
    }

    fn nodes(&self) -> Result<Option<u64>> {
        Ok(self.limit("max_node")?.map(|nodes| nodes as u64))
    }

    fn depth(&self) -> Result<Option<u32>> {
        let depth = self.limit("max_depth")?.filter(|&depth| depth < UNLIMITED_DEPTH);
        Ok(depth.map(|depth| depth as u32))
    }

    /// `None` if the manager limits only the nodes or the depth.
    fn thinking_time(&self, empty: usize) -> Result<Option<Duration>> {
        // A game clock of zero is unlimited, whatever `time_left` says; a move limit of zero is not.
        let clock = match self.number("timeout_match")? {
            Some(..=0) => None,
            whole => self.number("time_left")?.or(whole).filter(|&left| left < i32::MAX.into()),
        };
        let increment = self.limit("time_increment")?.unwrap_or(0);
        let share = clock.map(|clock| {
            let left = clock - self.used.as_millis() as i64;
            // Most games are decided within twenty moves each, and a share of what is left never runs out.
            let moves_to_come = (empty as i64 / 2).clamp(2, 16);
            (left / moves_to_come + increment).min(left / 2)
        });
        let default =
            (self.nodes()?.is_none() && self.depth()?.is_none()).then_some(DEFAULT_TURN_MS);
        let Some(allowed) = self.number("timeout_turn")?.into_iter().chain(share).min().or(default)
        else {
            return Ok(None);
        };
        let allowed = Duration::from_millis(allowed.max(0) as u64);
        // The reserve covers the reply's way to the manager, and the stalls of a shared machine.
        // It shrinks with the limit, so as not to swallow a short one.
        let reserve = (allowed / 4).min(Duration::from_millis(35))
            + (allowed / 50).min(Duration::from_millis(100));
        Ok(Some(allowed - reserve))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(info: &[(&str, &str)]) -> Settings {
        let mut settings = Settings::default();
        info.iter().for_each(|&(key, value)| settings.set(key, value.into()));
        settings
    }

    fn thinking_ms(info: &[(&str, &str)]) -> u128 {
        settings(info).thinking_time(200).unwrap().unwrap().as_millis()
    }

    #[test]
    fn the_two_zeros_differ() {
        assert_eq!(thinking_ms(&[("timeout_turn", "0")]), 0);
        assert!((150..170).contains(&thinking_ms(&[
            ("timeout_turn", "200"),
            ("timeout_match", "0"),
            ("time_left", "0")
        ])));
    }

    #[test]
    fn a_short_limit_keeps_most_of_its_time() {
        assert!((14..20).contains(&thinking_ms(&[("timeout_turn", "20")])));
    }

    #[test]
    fn extreme_clocks_are_survived() {
        assert!(
            (900..1000)
                .contains(&thinking_ms(&[("timeout_turn", "1000"), ("time_left", "2147483647")]))
        );
        assert!(thinking_ms(&[("time_left", "2147483647")]) <= 5000);
        assert_eq!(
            thinking_ms(&[("timeout_turn", "1000"), ("time_left", "-99999999999999999999")]),
            0
        );
    }

    #[test]
    fn a_game_clock_lasts_the_whole_game_without_reminders() {
        let mut settings = settings(&[("timeout_match", "10000"), ("timeout_turn", "30000")]);
        for empty in (1..=400).rev().step_by(2) {
            settings.charge(settings.thinking_time(empty).unwrap().unwrap());
        }
        assert!((9000..10_000).contains(&settings.used.as_millis()), "{:?}", settings.used);
    }

    #[test]
    fn a_new_game_keeps_the_time_left_that_was_sent_for_it_and_no_other() {
        let mut settings = settings(&[("timeout_match", "160000"), ("time_left", "1000")]);
        settings.restart_clock();
        assert!(settings.thinking_time(200).unwrap() < Some(Duration::from_millis(100)));
        settings.charge(Duration::from_millis(50));
        settings.restart_clock();
        assert!(settings.thinking_time(200).unwrap() > Some(Duration::from_secs(9)));
    }

    #[test]
    fn a_limit_on_nodes_or_depth_lifts_the_default_time_but_not_a_clock() {
        for limit in [("max_node", "9000000"), ("max_depth", "12")] {
            let no_clock = [limit, ("timeout_match", "0"), ("time_left", "2147483647")];
            assert_eq!(settings(&no_clock).thinking_time(200).unwrap(), None);
            assert!(thinking_ms(&[limit, ("timeout_turn", "200")]) < 200);
        }
        assert!((4000..5000).contains(&thinking_ms(&[("max_node", "-1"), ("max_depth", "225")])));
    }

    #[test]
    fn the_hash_size_is_in_kibibytes_and_gives_way_to_the_memory_limit() {
        let memory = |info: &[_]| settings(info).resources().unwrap().memory;
        assert_eq!(memory(&[("hash_size", "1048576")]), 1 << 30);
        assert_eq!(memory(&[("hash_size", "1024"), ("max_memory", "67108864")]), 1 << 20);
        assert!(memory(&[("hash_size", "1048576"), ("max_memory", "67108864")]) < 60 << 20);
    }

    #[test]
    fn the_tables_stay_under_the_memory_limit() {
        let memory = |limit| {
            settings(&[("max_memory", limit)]).resources().map(|resources| resources.memory)
        };
        assert!(memory("67108864").unwrap() < 60 << 20);
        assert_eq!(memory("0").unwrap(), Ai::DEFAULT_MEMORY);
        assert!(memory("1000").is_err());
    }
}

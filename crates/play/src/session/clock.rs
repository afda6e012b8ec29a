//! The time that each person has for a game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

const MAX_TIME: Duration = Duration::from_secs(24 * 60 * 60);

/// A time for the whole game, and a time that each move adds: Fischer's clock. Its text is such as `5m+3s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TimeControl {
    pub(super) initial: Duration,
    pub(super) increment: Duration,
}

impl TimeControl {
    /// Reads a time control, or `off` or nothing for none.
    ///
    /// # Errors
    ///
    /// A sentence for the player, if `text` is neither.
    pub fn parse_setting(text: &str) -> Result<Option<Self>, String> {
        let is_off = ["", "off", "none"].iter().any(|word| text.trim().eq_ignore_ascii_case(word));
        (!is_off).then(|| text.parse()).transpose().map_err(|cause| format!("Not set: {cause}."))
    }
}

impl TryFrom<String> for TimeControl {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<TimeControl> for String {
    fn from(clock: TimeControl) -> Self {
        clock.to_string()
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    /// `5m+3s` or `90s`. Bare numbers are minutes and seconds, as players write them: `5+3`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (initial, increment) = (read_time(initial, "m").zip(read_time(increment, "s")))
            .ok_or("a clock is a time and perhaps an increment, as in 10m or 5m+3s")?;
        if initial < Duration::from_secs(1) || initial.max(increment) > MAX_TIME {
            return Err("a clock has from one second to 24 hours");
        }
        Ok(Self { initial, increment })
    }
}

/// A number alone is in `unit`. After hours it is minutes, and after minutes seconds, as in `1h30` and `2m30`.
fn read_time(text: &str, unit: &str) -> Option<Duration> {
    let text = text.trim().to_lowercase();
    // humantime would read `5 3` as 53.
    if text.split(char::is_alphabetic).any(|number| number.trim().contains(char::is_whitespace)) {
        return None;
    }
    let unit = match text.rsplit(|it: char| !it.is_alphabetic()).find(|word| !word.is_empty()) {
        _ if text.ends_with(char::is_alphabetic) => "",
        None => unit,
        Some("h" | "hr" | "hrs" | "hour" | "hours") => "m",
        Some("m" | "min" | "mins" | "minute" | "minutes") => "s",
        Some(_) => return None,
    };
    humantime::parse_duration(&format!("{text}{unit}")).ok()
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", humantime::format_duration(self.initial))?;
        if !self.increment.is_zero() {
            write!(f, "+{}", humantime::format_duration(self.increment))?;
        }
        Ok(())
    }
}

/// `4:59` or `1:04:59`, rounded up so that only a fallen flag shows `0:00`.
pub fn clock_face(time: Duration) -> String {
    let seconds = time.as_nanos().div_ceil(1_000_000_000);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_read_as_players_write_it() {
        let (initial, increment) = (Duration::from_secs(300), Duration::from_secs(3));
        for text in ["5+3", "5m+3s", " 5M + 3 ", "300s+3000ms"] {
            assert_eq!(text.parse(), Ok(TimeControl { initial, increment }), "{text}");
        }
        assert_eq!("90s".parse::<TimeControl>().unwrap().to_string(), "1m 30s");
        for (text, seconds) in [("2m30", 150), ("2 min 30", 150), ("1h30", 5400), ("1.5", 90)] {
            assert_eq!(text.parse::<TimeControl>().unwrap().initial.as_secs(), seconds, "{text}");
        }
        for text in ["0", "soon", "5+", "+3", "-5", "25h", "1+99999999999999999999", "5 3", "9s5"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_face_rounds_up() {
        let faces = [0, 1, 59_001, 3_725_000].map(|ms| clock_face(Duration::from_millis(ms)));
        assert_eq!(faces, ["0:00", "0:01", "1:00", "1:02:05"]);
    }
}

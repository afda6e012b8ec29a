//! How well the AI plays.

use std::fmt;
use std::str::FromStr;

/// How well the AI plays, from 1 to 10. The lower levels err as people do: they look less far ahead.
///
/// It displays as its name if it has one and as its number otherwise, and parses from either.
///
/// ```
/// use mnk_ai::Level;
///
/// let level: Level = "hard".parse()?;
/// assert_eq!((level, level.number()), (Level::Hard, 6));
/// assert_eq!(level.above().unwrap().to_string(), "7");
/// # Ok::<(), mnk_ai::ParseLevelError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Plays almost at random.
    One = 1,
    /// Takes a win that is in front of it, and overlooks much else.
    Easy,
    /// Blocks every direct threat.
    Three,
    /// Looks one move ahead, and often walks into forks.
    Medium,
    /// Looks at the reply too.
    Five,
    /// Sees a few moves ahead.
    Hard,
    /// Sees some forced wins.
    Seven,
    /// Sees long forced wins.
    Eight,
    /// Plays as [`Max`](Self::Max) does, proofs and books included, but for a lapse now and then.
    Nine,
    /// Proves the value where time allows, and never gives up what it has proved.
    #[default]
    Max,
}

impl Level {
    /// Every level, from the weakest to the strongest.
    pub const ALL: &'static [Self] = {
        use Level::*;
        &[One, Easy, Three, Medium, Five, Hard, Seven, Eight, Nine, Max]
    };

    /// The level with this number, if there is one.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=10) { Some(Self::ALL[number as usize - 1]) } else { None }
    }

    /// The number, from 1.
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The name, which four of the levels have.
    pub const fn name(self) -> Option<&'static str> {
        match self {
            Self::Easy => Some("easy"),
            Self::Medium => Some("medium"),
            Self::Hard => Some("hard"),
            Self::Max => Some("max"),
            _ => None,
        }
    }

    /// The next stronger one.
    pub const fn above(self) -> Option<Self> {
        Self::new(self.number() + 1)
    }

    /// The next weaker one.
    pub const fn below(self) -> Option<Self> {
        Self::new(self.number() - 1)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => self.number().fmt(f),
        }
    }
}

/// A word that names no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are easy, medium, hard and max, or a number from 1 to 10")]
#[non_exhaustive]
pub struct ParseLevelError;

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let word = word.trim();
        let is_named = |level: &Self| level.name().is_some_and(|it| it.eq_ignore_ascii_case(word));
        let numbered = word.parse().ok().and_then(Self::new);
        numbered.or(Self::ALL.iter().copied().find(is_named)).ok_or(ParseLevelError)
    }
}

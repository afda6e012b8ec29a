//! What a certificate says that it proves.

use std::fmt;
use std::io::BufRead;

use crate::Error;
use crate::position::Position;

pub(crate) const MAGIC: &str = "mnk-proof 2 ";

/// The first version lacks three steps, and is read in the same way.
const FIRST_MAGIC: &str = "mnk-proof 1 ";

/// The largest board, as a diagram and then filled by moves, takes half of this.
pub(crate) const LONGEST_CLAIM: usize = 8 << 10;

/// The result of perfect play, or a bound on it, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// The side to move can force a win.
    Win,
    /// Neither side can force a win.
    Draw,
    /// The other side can force a win.
    Loss,
    /// The side to move cannot force a win: a draw or a loss.
    NoWin,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::NoWin => "no-win",
        })
    }
}

/// A position and its value. It displays as in a certificate's first line: `draw 3,3,3 b2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    value: Value,
    notation: String,
    pub(crate) position: Box<Position>,
}

impl Claim {
    /// As a clause: "3,3,3 is a draw for the side to move".
    pub fn in_words(&self) -> String {
        let worth = match self.value() {
            Value::NoWin => "not a win".into(),
            value => format!("a {value}"),
        };
        format!("{} is {worth} for the side to move", self.position())
    }

    /// Reads the first line of a certificate, and checks nothing after it.
    ///
    /// # Errors
    ///
    /// If `input` cannot be read, or does not start as a certificate does.
    pub fn read(input: impl BufRead) -> Result<Self, Error> {
        let mut line = vec![];
        input.take(LONGEST_CLAIM as u64).read_until(b'\n', &mut line)?;
        let Some(rest) =
            [MAGIC, FIRST_MAGIC].iter().find_map(|it| line.strip_prefix(it.as_bytes()))
        else {
            return Err(Error::NotACertificate(match line.starts_with(b"mnk-proof ") {
                true => "its format version is not 1 or 2",
                false => "it does not start with `mnk-proof`",
            }));
        };
        rest.strip_suffix(b"\n").and_then(Self::parse).ok_or(Error::NotACertificate(
            "its first line does not hold a value and a position in canonical notation",
        ))
    }

    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        let (name, notation) = str::from_utf8(text).ok()?.split_once(' ')?;
        let values = [Value::Win, Value::Draw, Value::Loss, Value::NoWin];
        let value = values.into_iter().find(|value| value.to_string() == name)?;
        let position = Box::new(Position::parse(notation)?);
        Some(Self { value, notation: notation.into(), position })
    }

    /// The value, for the side to move.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The position, in canonical notation.
    pub fn position(&self) -> &str {
        &self.notation
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.value, self.notation)
    }
}

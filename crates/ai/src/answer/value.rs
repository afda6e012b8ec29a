//! What is known of a position: a proved value, a claim or an estimate, and what it rests on.

use std::fmt;
use std::ops::{Neg, Not};

use mnk_rules::{Outcome, Player};

/// A proved result of perfect play, for one side. A value that is not proved is `None`.
///
/// Values are ordered from worst to best, and `!value` is the same result for the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Value {
    /// The other side can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// This side can force a win.
    Win,
}

impl Value {
    /// What a finished game is worth to `player`.
    pub(crate) fn of(outcome: Outcome, player: Player) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == player => Value::Win,
            Outcome::Win(_) => Value::Loss,
            Outcome::Draw => Value::Draw,
        }
    }

    /// The points that it scores, on the scale of an [expected result](Score::expected_result).
    pub(crate) fn result(self) -> f64 {
        match self {
            Value::Win => 1.0,
            Value::Draw => 0.5,
            Value::Loss => 0.0,
        }
    }
}

impl Not for Value {
    type Output = Value;

    fn not(self) -> Value {
        match self {
            Value::Loss => Value::Win,
            Value::Draw => Value::Draw,
            Value::Win => Value::Loss,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Value::Loss => "loss",
            Value::Draw => "draw",
            Value::Win => "win",
        })
    }
}

/// What a certificate proves of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClaimedValue {
    /// The position has this value.
    Value(Value),
    /// The side to move cannot force a win. Whether it loses is left open.
    NoWin,
}

/// As in a certificate's first line.
impl fmt::Display for ClaimedValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::NoWin => f.pad("no-win"),
        }
    }
}

/// An estimate for one side, never a proof. Higher is better, the default of 0 is level, and `-score` is the same
/// estimate for the other side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Score(pub(crate) i32);

impl Score {
    /// The number.
    pub const fn get(self) -> i32 {
        self.0
    }

    /// The result that it stands for, from 0 (a loss) to 1 (a win): `1 / (1 + exp(-score / 200))`.
    pub fn expected_result(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.0) / 200.0).exp())
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Stored results that an answer has believed, and not proved again.
///
/// An answer that rests on both names the journal, which comes from outside the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Source {
    /// The opening book that is built into the program.
    Book,
    /// The [`Journal`](crate::Journal), whether this search read it or an earlier one that left its facts in the tables.
    Journal,
}

impl Source {
    /// What an answer names that rests on both `first` and `second`.
    pub(crate) fn of_both(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        if first == Some(Self::Journal) { first } else { second.or(first) }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Book => "book",
            Self::Journal => "journal",
        })
    }
}

//! What is known of a position's value, for one side.

use std::ops::{Neg, Not};

use crate::answer::{Score, Value, Verdict};

/// Proved bounds on a value, and an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Standing {
    least: Value,
    most: Value,
    score: Option<Score>,
}

impl Standing {
    pub(super) const UNKNOWN: Self = Self { least: Value::Loss, most: Value::Win, score: None };

    pub(super) fn proved(value: Value) -> Self {
        Self { least: value, most: value, score: None }
    }

    pub(super) fn of(verdict: &Verdict) -> Self {
        let most = if verdict.is_win_ruled_out() { Value::Draw } else { Value::Win };
        let bounds = verdict.value().map_or(Self { most, ..Self::UNKNOWN }, Self::proved);
        Self { score: verdict.score(), ..bounds }
    }

    pub(super) fn value(self) -> Option<Value> {
        (self.least == self.most).then_some(self.least)
    }

    /// What is known of a value that is no worse than this one.
    pub(super) fn or_better(self) -> Self {
        Self { least: self.least, ..Self::UNKNOWN }
    }

    pub(super) fn or_worse(self) -> Self {
        Self { most: self.most, ..Self::UNKNOWN }
    }

    /// The bounds alone.
    pub(super) fn without_score(self) -> Self {
        Self { score: None, ..self }
    }

    /// All that the two say of the same value.
    pub(super) fn and(self, other: Self) -> Self {
        let (least, most) = (self.least.max(other.least), self.most.min(other.most));
        Self { least, most, score: other.score.or(self.score) }
    }

    /// The result to expect, from 0 to 1, within the bounds.
    pub(super) fn expectation(self) -> Option<f64> {
        let result = |value| match value {
            Value::Win => 1.0,
            Value::Draw => 0.5,
            Value::Loss => 0.0,
        };
        let estimate =
            |score: Score| score.expected_result().max(result(self.least)).min(result(self.most));
        self.value().map(result).or(self.score.map(estimate))
    }
}

/// The same for the other side.
impl Not for Standing {
    type Output = Self;

    fn not(self) -> Self {
        Self { least: !self.most, most: !self.least, score: self.score.map(Score::neg) }
    }
}

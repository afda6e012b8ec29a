//! Estimates.

use std::fmt;
use std::ops::Neg;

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

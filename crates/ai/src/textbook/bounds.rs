//! Values as textbooks give them: +1 if x wins, 0 for a draw and -1 if o wins. So x maximises and o minimises.

use mnk_rules::{Outcome, Player};

use crate::answer::Value;

/// What is proved of a value: it lies in `lower..=upper`.
///
/// A move that is never tried may be worth anything, so a node with a cut-off has only a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// What x can force.
    pub lower: i8,
    /// What o can hold x to.
    pub upper: i8,
}

impl Bounds {
    /// Nothing is proved.
    pub const UNKNOWN: Self = Self { lower: -1, upper: 1 };

    /// The value that is `value` for `player`.
    pub fn exactly(value: Value, player: Player) -> Self {
        let score = match if player == Player::X { value } else { !value } {
            Value::Loss => -1,
            Value::Draw => 0,
            Value::Win => 1,
        };
        Self { lower: score, upper: score }
    }

    pub(super) fn of(outcome: Outcome) -> Self {
        Self::exactly(Value::of(outcome, Player::X), Player::X)
    }

    /// Whether the bounds meet.
    pub fn is_exact(self) -> bool {
        self.lower == self.upper
    }

    /// The value for `player`, if it is exact.
    pub fn value(self, player: Player) -> Option<Value> {
        let values = [Value::Loss, Value::Draw, Value::Win];
        values.into_iter().find(|&value| Self::exactly(value, player) == self)
    }

    /// What a choice between this and `other` is worth, when `mover` chooses.
    #[must_use]
    pub fn better(self, other: Self, mover: Player) -> Self {
        let choose = if mover == Player::X { i8::max } else { i8::min };
        Self { lower: choose(self.lower, other.lower), upper: choose(self.upper, other.upper) }
    }
}

/// What each side is already sure of, by some move on the way from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Window {
    /// x can get at least this.
    pub alpha: i8,
    /// o can hold x to this.
    pub beta: i8,
}

impl Window {
    /// From minus to plus infinity.
    pub const WHOLE: Self = Self { alpha: i8::MIN, beta: i8::MAX };

    /// The window once `mover` has found a move that is worth `value`.
    #[must_use]
    pub fn narrowed(self, value: Bounds, mover: Player) -> Self {
        match mover {
            Player::X => Self { alpha: self.alpha.max(value.lower), ..self },
            Player::O => Self { beta: self.beta.min(value.upper), ..self },
        }
    }

    /// Whether one side can do as well by avoiding this position, so that its other moves cannot matter.
    pub(super) fn is_closed(self) -> bool {
        self.alpha >= self.beta
    }

    /// Whether a search with this window would learn no more than `value`, which one with the window `earlier` found.
    pub(super) fn is_answered_by(self, value: Bounds, earlier: Self) -> bool {
        let is_outside = value.upper <= self.alpha || value.lower >= self.beta;
        value.is_exact() || is_outside || (earlier.alpha <= self.alpha && self.beta <= earlier.beta)
    }
}

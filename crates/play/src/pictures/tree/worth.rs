//! How a value is written.

use mnk_ai::textbook::{Bounds, Kind, Node, Window};
use serde::{Deserialize, Serialize};

/// What is said of a node's value, which is for x: 1, 0 or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Worth {
    /// It is this.
    Exactly(i8),
    /// It is this or more.
    AtLeast(i8),
    /// It is this or less.
    AtMost(i8),
    /// Nothing is proved.
    Unknown,
}

impl Worth {
    pub(crate) fn of(node: &Node) -> Self {
        let is_unsearched = matches!(node.kind, Kind::Horizon | Kind::Pruned);
        Self::within(node.value, if is_unsearched { Window::WHOLE } else { node.window })
    }

    /// "At most +1" rules nothing out, yet it is the whole answer to a search whose alpha is +1.
    pub(crate) fn within(Bounds { lower, upper }: Bounds, window: Window) -> Self {
        match (lower, upper) {
            _ if lower == upper => Self::Exactly(lower),
            (0, _) => Self::AtLeast(lower),
            (_, 0) => Self::AtMost(upper),
            _ if upper <= window.alpha => Self::AtMost(upper),
            _ if lower >= window.beta => Self::AtLeast(lower),
            _ => Self::Unknown,
        }
    }

    /// `+1`, `<=0`, `?`.
    pub(crate) fn in_signs(self) -> String {
        self.written([">=", "<=", "?"])
    }

    /// `+1`, `at most 0`, `unknown`.
    pub fn in_words(self) -> String {
        self.written(["at least ", "at most ", "unknown"])
    }

    fn written(self, [at_least, at_most, unknown]: [&str; 3]) -> String {
        match self {
            Self::Exactly(value) => score(value).to_owned(),
            Self::AtLeast(value) => format!("{at_least}{}", score(value)),
            Self::AtMost(value) => format!("{at_most}{}", score(value)),
            Self::Unknown => unknown.to_owned(),
        }
    }
}

/// A value, alpha or beta.
pub(crate) fn score(score: i8) -> &'static str {
    match score {
        ..-1 => "-inf",
        -1 => "-1",
        0 => "0",
        1 => "+1",
        2.. => "+inf",
    }
}

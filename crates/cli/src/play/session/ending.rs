//! The ways that a game ends off the board.

use std::fmt;

use mnk_rules::{Outcome, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Resignation {
        loser: Player,
    },
    Timeout {
        loser: Player,
    },
    /// A forfeit, or any other win that a record declares.
    Declared {
        loser: Player,
    },
    AgreedDraw,
}

impl Ending {
    pub(crate) fn outcome(self) -> Outcome {
        match self {
            Self::Resignation { loser } | Self::Timeout { loser } | Self::Declared { loser } => {
                Outcome::Win(!loser)
            }
            Self::AgreedDraw => Outcome::Draw,
        }
    }

    /// Reads SGF's `RE`. A void or unknown result is no ending.
    pub(super) fn from_sgf(result: &str) -> Option<Self> {
        let result = result.to_lowercase();
        let (loser, how) = match result.split_once('+') {
            Some(("b", how)) => (Player::O, how),
            Some(("w", how)) => (Player::X, how),
            _ => return ["0", "draw"].contains(&result.as_str()).then_some(Self::AgreedDraw),
        };
        Some(match how {
            "r" | "resign" => Self::Resignation { loser },
            "t" | "time" => Self::Timeout { loser },
            _ => Self::Declared { loser },
        })
    }

    pub(super) fn to_sgf(self) -> String {
        let (loser, how) = match self {
            Self::Resignation { loser } => (loser, "R"),
            Self::Timeout { loser } => (loser, "T"),
            Self::Declared { loser } => (loser, ""),
            Self::AgreedDraw => return "0".to_owned(),
        };
        format!("{}+{how}", if loser == Player::O { 'B' } else { 'W' })
    }

    /// The words that follow "x wins" or "a draw".
    pub(super) fn manner(self) -> &'static str {
        match self {
            Self::Resignation { .. } => " by resignation",
            Self::Timeout { .. } => " on time",
            Self::Declared { .. } => "",
            Self::AgreedDraw => " by agreement",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.outcome() {
            Outcome::Win(winner) => write!(f, "{winner} wins{}", self.manner()),
            Outcome::Draw => write!(f, "a draw{}", self.manner()),
        }
    }
}

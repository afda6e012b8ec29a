//! The ways that a game ends off the board.

use std::fmt;

use mnk_rules::{Outcome, Player, Record};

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

    /// What `record` declares, unless its board shows the same.
    pub(super) fn of(record: &Record) -> Option<Self> {
        let declared =
            record.declared().filter(|&it| Some(it) != record.game().position().outcome())?;
        let Outcome::Win(winner) = declared else { return Some(Self::AgreedDraw) };
        let (result, loser) = (record.detail("RE")?.to_lowercase(), !winner);
        Some(match result.split_once('+').unwrap_or_default().1 {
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

//! The ways that a game ends off the board.

use std::fmt;

use mnk_rules::{Outcome, Player, Record};
use serde::{Deserialize, Serialize};

/// A win names its loser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Resignation(Player),
    Timeout(Player),
    /// A forfeit, or any other win that a record declares.
    Declared(Player),
    AgreedDraw,
}

impl Ending {
    /// The outcome, SGF's letter for how it came about, and the words that follow "x wins" or "a draw".
    fn parts(self) -> (Outcome, &'static str, &'static str) {
        match self {
            Self::Resignation(loser) => (Outcome::Win(!loser), "R", " by resignation"),
            Self::Timeout(loser) => (Outcome::Win(!loser), "T", " on time"),
            Self::Declared(loser) => (Outcome::Win(!loser), "", ""),
            Self::AgreedDraw => (Outcome::Draw, "", " by agreement"),
        }
    }

    pub(super) fn outcome(self) -> Outcome {
        self.parts().0
    }

    pub(super) fn manner(self) -> &'static str {
        self.parts().2
    }

    /// What `record` declares, unless its board shows the same.
    pub(super) fn of(record: &Record) -> Option<Self> {
        let declared =
            record.declared().filter(|&it| Some(it) != record.game().position().outcome())?;
        let Outcome::Win(winner) = declared else { return Some(Self::AgreedDraw) };
        let (result, loser) = (record.detail("RE")?.to_lowercase(), !winner);
        Some(match result.split_once('+').unwrap_or_default().1 {
            "r" | "resign" => Self::Resignation(loser),
            "t" | "time" => Self::Timeout(loser),
            _ => Self::Declared(loser),
        })
    }

    pub(super) fn to_sgf(self) -> String {
        let (Outcome::Win(winner), how, _) = self.parts() else { return "0".to_owned() };
        format!("{}+{how}", if winner == Player::X { 'B' } else { 'W' })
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

//! The names and values of properties that both reading and writing need.

use crate::record::model::RESULT;
use crate::{Outcome, Player};

/// Our private property: `MNK[1:K:RULE]`, or `MNK[2:K:RULE:gravity]`.
pub(super) const GAME: &str = "MNK";
/// The newest version, raised only by a change that an older reader would misread. A game is
/// written in the oldest version that holds it.
pub(super) const VERSION: usize = 2;
/// Our private property for the tags of a record: `MNKT[KEY:VALUE][KEY:VALUE]`.
pub(super) const TAG: &str = "MNKT";

/// The standard's game information, which is carried along unread.
pub(super) const DETAILS: [&str; 18] = [
    "GN", "EV", "RO", "DT", "PC", "BR", "WR", "BT", "WT", "TM", "OT", "ON", "GC", "AN", "SO", "US",
    "CP", RESULT,
];

pub(super) fn colour(player: Player) -> &'static str {
    match player {
        Player::X => "B",
        Player::O => "W",
    }
}

/// The value of [`RESULT`]; `how` says how a win came about.
pub(super) fn result(outcome: Outcome, how: &str) -> String {
    outcome.winner().map_or("0".into(), |winner| format!("{}+{how}", colour(winner)))
}

//! Smart Game Format: `syntax` finds each game's main line, and `read` gives it its meaning.

mod read;
mod syntax;
mod write;

pub(super) use self::read::read;
pub(super) use self::syntax::opens_game;
pub(super) use self::write::write;
use crate::{Outcome, Player};

/// Our private property: `MNK[VERSION:K:RULE]`.
const GAME: &str = "MNK";
/// Raised only by a change that an older reader would misread.
const VERSION: usize = 1;
/// Our private property for the tags of a record: `MNKT[KEY:VALUE][KEY:VALUE]`.
const TAG: &str = "MNKT";

pub(super) const RESULT: &str = "RE";
/// The standard's game information, which is carried along unread.
const DETAILS: [&str; 18] = [
    "GN", "EV", "RO", "DT", "PC", "BR", "WR", "BT", "WT", "TM", "OT", "ON", "GC", "AN", "SO", "US",
    "CP", RESULT,
];

fn colour(player: Player) -> &'static str {
    match player {
        Player::X => "B",
        Player::O => "W",
    }
}

/// The value of [`RESULT`]; `how` says how a win came about.
pub(super) fn result(outcome: Outcome, how: &str) -> String {
    outcome.winner().map_or("0".into(), |winner| format!("{}+{how}", colour(winner)))
}

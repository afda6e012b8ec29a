//! The names and values of properties that both reading and writing need.

use crate::Player;
use crate::record::model::DETAILS;

/// Our private property: `MNK[1:K:RULE]`, `MNK[2:K:RULE:gravity]`, or `MNK[3:K:RULE]` under an opening rule of renju.
pub(super) const GAME: &str = "MNK";
/// The newest version, raised only by a change that an older reader would misread. A game is
/// written in the oldest version that holds it.
pub(super) const VERSION: usize = 3;
/// Our private property for the tags of a record: `MNKT[KEY:VALUE][KEY:VALUE]`.
pub(super) const TAG: &str = "MNKT";

/// Properties that say how a file was written, which each writer sets anew.
pub(super) const HOUSEKEEPING: [&str; 4] = ["FF", "GM", "CA", "AP"];
/// Properties that say how a record is shown or printed, and whose loss nobody needs told.
pub(crate) const LAYOUT: [&str; 3] = ["ST", "FG", "PM"];
/// Properties that put stones on the board or take them off.
pub(super) const SET_UP: [&str; 3] = ["AB", "AW", "AE"];

pub(super) fn colour(player: Player) -> &'static str {
    match player {
        Player::X => "B",
        Player::O => "W",
    }
}

/// Whether a property speaks of the whole game wherever it stands, and is written at the start.
pub(super) fn is_of_whole_game(name: &str) -> bool {
    [&["SZ", "RU", "PB", "PW", GAME, TAG][..], &HOUSEKEEPING, &SET_UP, &DETAILS]
        .iter()
        .any(|names| names.contains(&name))
}

/// `text` as it stands between brackets.
pub(crate) fn escape(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace(']', "\\]");
    // Text that ends inside a bracket would look like a value that has lost its `]`.
    if text.rfind('[') > text.rfind(']') { escaped.replace('[', "\\[") } else { escaped }
}

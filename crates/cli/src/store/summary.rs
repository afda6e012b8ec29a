//! A saved game in the few words of a list.

use mnk_play::words::phrases;
use mnk_rules::Player;
use mnk_rules::escape::{escape, truncate};

use super::Entry;

/// A record's date is any text, and ours has ten characters.
const MAX_DATE: usize = 21;

pub(crate) struct Summary {
    /// "Ann - Bob", with x first.
    pub(crate) players: String,
    /// "x wins", "draw", "unfinished" or "damaged".
    pub(crate) result: String,
    pub(crate) date: String,
    /// "15,15,5, 31 moves".
    pub(crate) game: String,
}

impl Summary {
    pub(crate) fn of(entry: &Entry) -> Self {
        let date = escape(truncate(&entry.date(), MAX_DATE));
        let Ok(session) = entry.session() else {
            return Self { players: "?".into(), result: "damaged".into(), date, game: "?".into() };
        };
        let game = session.main_line();
        Self {
            players: Player::ALL.map(|player| truncate(&session.name(player), 40)).join(" - "),
            result: session.outcome().map_or("unfinished".into(), |outcome| outcome.to_string()),
            date,
            game: format!("{}, {}", game.rules(), phrases::moves(game.moves().len())),
        }
    }
}

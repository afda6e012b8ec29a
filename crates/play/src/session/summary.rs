//! A game in the few words of a list.

use mnk_rules::Player;
use mnk_rules::escape::{escape, truncate};
use serde::{Deserialize, Serialize};

use super::Session;
use crate::words::phrases;

/// A record's date is any text, and ours has ten characters.
const MAX_DATE: usize = 21;
const MAX_NAME: usize = 40;

/// A game in the few words of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// "Ann - Bob", with x first.
    pub players: String,
    /// "x wins", "draw", "unfinished" or "damaged".
    pub result: String,
    /// The day on which it was played.
    pub date: String,
    /// "Gomoku, 31 moves".
    pub game: String,
}

impl Summary {
    /// Of a `session`, or of a game that cannot be read. `day` stands in for a date that it does not have.
    pub fn new(session: Option<&Session>, day: &str) -> Self {
        let date = escape(truncate(session.and_then(Session::date).unwrap_or(day), MAX_DATE));
        let Some(session) = session else {
            return Self { players: "?".into(), result: "damaged".into(), date, game: "?".into() };
        };
        let (game, moves) = (session.game().rules(), session.main_line().moves().len());
        let result = session.outcome().map(|it| phrases::outcome(it, session.pieces()));
        Self {
            players: Player::ALL.map(|it| truncate(&session.name(it), MAX_NAME)).join(" - "),
            result: result.unwrap_or("unfinished".into()),
            date,
            game: format!("{}, {}", phrases::game(game), phrases::moves(moves)),
        }
    }
}

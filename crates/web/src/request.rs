//! What the page says to its [`Visit`](crate::Visit), as JSON.

use mnk_play::protocol::Token;
use mnk_play::{Action, Setup};
use mnk_rules::{Cell, Player};
use serde::{Deserialize, Serialize};

/// Each is answered by a frame, after any other replies.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    Arrive(Box<Arrival>),
    Act(Action),
    /// What the player has typed.
    Write(Subject, String),
    /// Shows so many moves of the best line that starts with this cell, or ends that.
    Preview(Option<(Cell, Option<usize>)>),
    /// Shows these choices for the next game.
    Choose(Setup),
    /// Opens a match with a friend. The page fills in its name and its invitation, at random.
    Invite(Setup, Option<[Token; 2]>),
    /// The player's day, when that has changed or just to see that the host is there.
    Today(String),
    /// Announces the file that the next binary message holds.
    Upload(Upload),
    /// Lists the games of the library, from this index.
    List(usize),
    /// The games that the browser keeps: the place of each, and its SGF.
    OwnGames(Vec<(String, String)>),
    Open(Stored),
    Delete(String),
    /// Asks for the game as a file.
    Export,
}

/// The page has loaded, has found its host again, or has gone to another entry of its history.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Arrival {
    /// The position or the match in the address. Without either, the first screen is shown.
    pub(crate) address: String,
    /// The rest of the address.
    pub(crate) site: String,
    /// What this browser's seats belong to.
    pub(crate) secret: Option<Token>,
    /// Its last copy of the match, if that is played by correspondence.
    pub(crate) letter: Option<String>,
    /// The last frame's, if the page has been here before.
    pub(crate) mark: Option<String>,
    pub(crate) stored: Stored,
    /// Whether the game was not being saved.
    pub(crate) is_unsaved: bool,
    /// The player's own day, as SGF writes it.
    pub(crate) today: String,
    /// What the browser has kept. Anything that this version cannot read is passed over.
    pub(crate) choices: serde_json::Value,
    pub(crate) results: Vec<serde_json::Value>,
}

/// A game that is kept in a library's `place`, or else is this `sgf`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub(crate) place: Option<String>,
    pub(crate) sgf: Option<String>,
}

/// What a text is typed for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    Move,
    Comment,
    Player(Player),
    Clock,
    /// A cell, and what to draw on it.
    Markup,
    Filter,
    /// The name to save the game under.
    Save,
    /// The same, if another game has that name.
    Replace,
}

/// A file's name, and what the player says of it. Blank means nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Upload {
    pub(crate) name: String,
    pub(crate) encoding: String,
    pub(crate) game: String,
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

//! What a game asks of its host.

use mnk_rules::Rules;
use serde::{Deserialize, Serialize};

use crate::protocol::Request;
use crate::results::Achievement;
use crate::search::Task;
use crate::session::{Setup, Snapshot};

/// Something for the host to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Keep something for another day.
    Save(Save),
    /// Drop the search in hand, and start on this one, if there is one.
    Search(Option<Task>),
    /// Have the search in hand [answer with what it has](crate::Search::hurry).
    Hurry,
    /// Pass this to the authority of the match that the controller [follows](crate::Controller::follow).
    Send(Request),
    /// Tell the people here something, once.
    Notice(String),
    /// Hand the player a new file, and tell them where it is.
    File {
        /// A name for it, such as `mnk-puzzles-3-3-3.html`.
        name: String,
        /// Its contents.
        text: String,
    },
    /// Give the controller [the games that are kept](crate::Controller::set_own_games).
    OwnGames,
    /// Open the one of those that is kept in this place, so that it goes on there.
    Open(String),
}

impl Effect {
    pub(crate) fn file(subject: &str, rules: Rules, extension: &str, text: String) -> Self {
        let game = rules.to_string().replace([',', '+'], "-");
        Self::File { name: format!("mnk-{subject}-{game}.{extension}"), text }
    }
}

/// What to keep. Each game has one place, which is written over as the game goes on.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Save {
    /// The game in hand as it stands, or `None` if it has nothing that is not kept elsewhere.
    Game(Option<Box<Snapshot>>),
    /// The game so far stays where it is, and the next has a place of its own.
    NextGame,
    /// The game in hand is dropped, and the one before it goes on in its old place.
    PreviousGame,
    /// One more for the [`Results`](crate::Results).
    Result(Achievement),
    /// The choices to offer at the next start.
    Setup(Setup),
}

/// Why a host has not done what was typed, such as to save a game by name. Each holds a sentence for the player.
#[derive(Clone, Debug)]
pub enum Objection {
    /// The name is another game's. The sentence also says what replacing that would leave out.
    Taken(String),
    /// Any other cause.
    Failed(String),
}

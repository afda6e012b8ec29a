//! What a [`Visit`](crate::Visit) says to its page, as JSON. `page/app/types.js` is the page's side of it.

use mnk_ai::Level;
use mnk_play::{Achievement, Seating, Setup, Summary};
use mnk_rules::{OpeningRule, Rules};
use serde::{Deserialize, Serialize};

use crate::frame::{Control, Frame};
use crate::library::Entry;

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reply {
    /// Comes first. Without a library, the page keeps the games. A page from another version has to be loaded again.
    Welcome {
        version: &'static str,
        has_library: bool,
        max_upload: usize,
    },
    /// The next frame is the answer to an arrival.
    Arrived,
    Frame(Box<Frame>),
    /// The game in hand as SGF, whenever that changes. With the frame's mark, it is all that an arrival needs.
    Game(String),
    Keep(Keep),
    Notice(String),
    /// A question or a prompt, as if this control had been pressed.
    Ask(Control),
    List {
        from: usize,
        total: usize,
        entries: Vec<Entry>,
    },
    /// The page is to send the games that it keeps.
    WantsGames,
    /// The page is to open the saved game in this place, as if it had been tapped in their list.
    Open(String),
    /// What came of an upload: it is open, or why not, or what is doubtful about it.
    Read(Result<Option<String>, String>),
    /// A certificate is being checked.
    Checking,
    /// A sentence on it, and its position if it holds.
    Checked {
        text: String,
        position: Option<String>,
    },
    File {
        name: String,
        text: String,
    },
}

impl Reply {
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key of a reply is a string")
    }
}

/// What the page is to keep in the browser. These forms are stored, so later versions have to read them.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Keep {
    /// As for [`Save`](mnk_play::Save).
    Game(Option<KeptGame>),
    NextGame,
    PreviousGame,
    /// The game in hand goes on in the place that it was opened from.
    GoOnIn(String),
    Named(String, KeptGame),
    Result(Achievement),
    Choices(Choices),
}

#[derive(Debug, Serialize)]
pub(crate) struct KeptGame {
    pub(crate) sgf: String,
    pub(crate) summary: Summary,
    pub(crate) is_finished: bool,
    /// For a game with a friend, of which all tabs keep one copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) in_match: Option<String>,
}

/// A [`Setup`] in the words of the command line.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Choices {
    game: Rules,
    side: String,
    level: u8,
    clock: Option<String>,
    opening: Option<OpeningRule>,
}

impl From<Setup> for Choices {
    fn from(Setup { rules, seating, level, clock, opening }: Setup) -> Self {
        let (side, clock) = (seating.to_string(), clock.map(String::from));
        Self { game: rules, side, level: level.number(), clock, opening }
    }
}

impl Choices {
    pub(crate) fn to_setup(&self) -> Option<Setup> {
        Some(Setup {
            rules: self.game,
            seating: self.side.parse::<Seating>().ok()?,
            level: Level::new(self.level)?,
            clock: self.clock.as_deref().map(str::parse).transpose().ok()?,
            opening: self.opening,
        })
    }
}

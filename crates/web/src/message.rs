//! What the page and its [`Visit`](crate::Visit) say to each other, as JSON. `page/app/types.js` is the page's side of it.

use mnk_ai::{Level, Value};
use mnk_play::{Action, Seating, Setup, Summary};
use mnk_rules::{Cell, Player, Rules};
use serde::{Deserialize, Serialize};

use crate::frame::{Control, Frame};
use crate::library::Entry;

/// From the page. Each is answered by a frame, after any other replies.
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
    /// Announces the file that the next binary message holds.
    Upload(Upload),
    /// Lists the games of the library or the last file, from this index.
    List(Source, usize),
    /// Opens a game of the last file.
    Pick(usize),
    Open(Stored),
    Delete(String),
    Export(Export),
}

/// The page has loaded, has found its host again, or has gone to another entry of its history.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Arrival {
    /// The position in the address. Without one, the first screen is shown.
    pub(crate) address: String,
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

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    Library,
    File,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Export {
    Sgf,
    Picture,
}

/// To the page.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reply {
    /// Comes first. Without a library, the page keeps the games.
    Welcome {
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
        source: Source,
        from: usize,
        total: usize,
        entries: Vec<Entry>,
    },
    /// What came of an upload: a game is open, or why not, or what is doubtful about it.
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
    Result(KeptResult),
    Choices(Choices),
}

#[derive(Debug, Serialize)]
pub(crate) struct KeptGame {
    pub(crate) sgf: String,
    pub(crate) summary: Summary,
    pub(crate) is_finished: bool,
}

/// The game, the number of the level, and what the person achieved.
pub(crate) type KeptResult = (Rules, u8, Value);

/// A [`Setup`] in the words of the command line.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Choices {
    game: Rules,
    side: String,
    level: u8,
    clock: Option<String>,
    swap2: bool,
}

impl From<Setup> for Choices {
    fn from(Setup { rules, seating, level, clock, swap2 }: Setup) -> Self {
        let (side, clock) = (seating.to_string(), clock.map(String::from));
        Self { game: rules, side, level: level.number(), clock, swap2 }
    }
}

impl Choices {
    pub(crate) fn to_setup(&self) -> Option<Setup> {
        Some(Setup {
            rules: self.game,
            seating: self.side.parse::<Seating>().ok()?,
            level: Level::new(self.level)?,
            clock: self.clock.as_deref().map(str::parse).transpose().ok()?,
            swap2: self.swap2,
        })
    }
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Reply {
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key of a reply is a string")
    }
}

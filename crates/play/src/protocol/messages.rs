//! The messages, and how they are read.

use mnk_rules::escape::{escape, truncate};
use mnk_rules::{Cell, Choice, Game, OpeningRule};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Link, MatchState, Token};
use crate::session::{Offer, Seat, TimeControl};

/// Two programs play only if they have the same.
pub const VERSION: u32 = 1;

/// A client's first message. Sent again, it changes nothing.
///
/// The client makes every token, and keeps them before it sends them. So no lost answer can cost it its seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    /// The client's [`VERSION`]. Every version has this field.
    pub protocol: u32,
    /// The match.
    pub game: Token,
    /// As in its [`Link`].
    pub invite: Option<Token>,
    /// What the client's seat belongs to. Without one, it watches.
    pub secret: Option<Token>,
    /// What a player who now takes a seat is called.
    pub name: Option<String>,
    /// What to play, if the match is still to be opened.
    pub terms: Option<Terms>,
}

impl Hello {
    /// Asks for the seat that belongs to `secret`, or else for the free one.
    pub fn new(link: &Link, secret: Option<Token>) -> Self {
        let (game, invite) = (link.game.clone(), link.invite.clone());
        Self { protocol: VERSION, game, invite, secret, name: None, terms: None }
    }

    /// Reads the message.
    ///
    /// # Errors
    ///
    /// A sentence for the client, which says who has to upgrade if the versions differ.
    pub fn read(message: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            protocol: u32,
        }
        let advice = match read::<Versioned>(message, "server")?.protocol {
            VERSION => return read(message, "server"),
            ..VERSION => "Your mnk is too old for this server. Upgrade it",
            _ => "The server's mnk is too old for yours. Ask its owner to upgrade it",
        };
        Err(format!("{advice}: the server has mnk {}.", env!("CARGO_PKG_VERSION")))
    }
}

/// What a match is opened with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// The game, and any moves that it starts with.
    pub game: Game,
    /// The time that each player has.
    pub clock: Option<TimeControl>,
    /// The rule by which it opens, if any.
    pub opening: Option<OpeningRule>,
    /// The seat of whoever opens it.
    pub seat: Seat,
}

/// What a player can do in a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// To move.
    Play(Cell),
    /// To make the choice that an opening rule asks for.
    Choose(Choice),
    /// To give the game up.
    Resign,
    /// To offer this, or to accept it if the other side has.
    Offer(Offer),
    /// To turn the other side's offer down.
    Decline,
    /// To be called this.
    Name(String),
}

/// Any later message of a client. One that comes twice or late changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// That of the match as the player saw it.
    pub revision: u64,
    /// What they want.
    pub deed: Deed,
}

impl Request {
    /// Reads the message.
    ///
    /// # Errors
    ///
    /// A sentence for the client.
    pub fn read(message: &str) -> Result<Self, String> {
        read(message, "server")
    }
}

/// What a client hears of its match.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    /// The match as it is on the server's disk. It answers a hello, and acknowledges a request.
    Update(Box<Update>),
    /// A request has changed nothing.
    Refusal {
        /// The request's.
        revision: u64,
        /// A sentence for the player.
        reason: String,
    },
    /// The connection ends for this reason, and is worth another try.
    Interruption(String),
    /// It ends for this reason, which another try would meet again. Every version has this message.
    Farewell(String),
}

impl News {
    /// Reads the message. One with an illegal move is not read, and like any other of those becomes a farewell.
    pub fn read(message: &str) -> Self {
        read(message, "client").unwrap_or_else(Self::Farewell)
    }
}

/// A match, and who is at it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Update {
    /// The match.
    pub state: MatchState,
    /// The client's seat, unless it watches.
    pub seat: Option<Seat>,
    /// At the first seat and the second.
    pub presence: [Presence; 2],
    /// Whether time is passing on the clock of the side to act.
    pub is_clock_running: bool,
}

/// Whether someone is at a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// Nobody has taken it yet.
    Awaited,
    /// Its player is connected.
    Connected,
    /// Its player is not.
    Away,
}

/// A newer program may know a game or a deed that this one, the `reader`, does not.
fn read<T: DeserializeOwned>(message: &str, reader: &str) -> Result<T, String> {
    serde_json::from_str(message).map_err(|error| {
        let cause = escape(truncate(&error.to_string(), 120));
        format!(
            "The {reader} cannot accept a message: {cause}. If its mnk is the older, upgrade that."
        )
    })
}

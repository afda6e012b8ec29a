//! A match on a server, and whose its seats are.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::referee;
use crate::action::{Refusal, refuse};
use crate::protocol::{Deed, Hello, MatchState, Request, Terms, Token};
use crate::session::Seat;

/// Of the text in which a table is kept.
const VERSION: u32 = 1;

/// The one authority on a match. A server keeps it before it tells anyone of a change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    version: u32,
    invite: Token,
    secrets: [Option<Token>; 2],
    state: MatchState,
}

impl Table {
    /// Says whether a match could be opened on these `terms`.
    ///
    /// # Errors
    ///
    /// Why not.
    pub fn check(terms: &Terms) -> Result<(), Refusal> {
        referee::open(terms).map(drop)
    }

    /// Opens the match that `hello` has the terms of, and seats its sender.
    ///
    /// # Errors
    ///
    /// If it has none, or they cannot be played.
    pub fn open(hello: &Hello) -> Result<Self, Refusal> {
        let Hello { invite: Some(invite), secret: Some(_), terms: Some(terms), .. } = hello else {
            return refuse(
                "The server has no such game. It may have expired, or the link may be wrong.",
            );
        };
        let (invite, state) = (invite.clone(), referee::open(terms)?);
        let mut table = Self { version: VERSION, invite, secrets: Default::default(), state };
        table.give(terms.seat, hello)?;
        Ok(table)
    }

    /// The seat of the sender of `hello`, who takes the free one if they are invited. Anyone else watches.
    ///
    /// # Errors
    ///
    /// If the invitation is not this match's.
    pub fn admit(&mut self, hello: &Hello) -> Result<Option<Seat>, Refusal> {
        let (Some(invite), Some(_)) = (&hello.invite, &hello.secret) else { return Ok(None) };
        if *invite != self.invite {
            return refuse("The link is not right for this game, so ask for it again.");
        }
        let seat_of =
            |secret| Seat::ALL.into_iter().find(|&it| self.secrets[it as usize] == secret);
        match (seat_of(hello.secret.clone()), seat_of(None)) {
            (None, Some(free)) => self.give(free, hello).map(|()| Some(free)),
            (own, _) => Ok(own),
        }
    }

    fn give(&mut self, seat: Seat, hello: &Hello) -> Result<(), Refusal> {
        self.secrets[seat as usize].clone_from(&hello.secret);
        referee::apply(&mut self.state, seat, &Deed::Name(hello.name.clone().unwrap_or_default()))
    }

    /// Whether someone has taken `seat`.
    pub fn is_taken(&self, seat: Seat) -> bool {
        self.secrets[seat as usize].is_some()
    }

    /// The match.
    pub fn state(&self) -> &MatchState {
        &self.state
    }

    /// Does what `seat` asks for, unless the request has come before or comes too late.
    ///
    /// # Errors
    ///
    /// If that is not possible. Nothing has changed then.
    pub fn act(&mut self, seat: Seat, request: &Request) -> Result<(), Refusal> {
        match self.state.admits(seat, request) {
            true => referee::apply(&mut self.state, seat, &request.deed),
            false => Ok(()),
        }
    }

    /// The seat whose clock runs, and its time. None runs until both are taken.
    pub fn timed_seat(&self) -> Option<(Seat, Duration)> {
        referee::timed_seat(&self.state).filter(|_| !self.secrets.contains(&None))
    }

    /// Takes `time` off that clock, which counts whole milliseconds.
    pub fn elapse(&mut self, time: Duration) {
        referee::elapse(&mut self.state, time);
    }

    /// The text to keep, which holds the seats' secrets.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key of a table is a string")
    }

    /// Reads that text.
    ///
    /// # Errors
    ///
    /// Why it cannot be read.
    pub fn from_json(text: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        // The parser's own words might quote a secret.
        let damaged =
            |error: serde_json::Error| format!("it is damaged at byte {}", error.column());
        match serde_json::from_slice::<Versioned>(text).map_err(damaged)?.version {
            VERSION => serde_json::from_slice(text).map_err(damaged),
            version => Err(format!("it has version {version}, and this mnk reads {VERSION}")),
        }
    }
}

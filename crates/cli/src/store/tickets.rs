//! What brings a player back to their seat in a match, each in a file that one window holds at a time.

use std::path::PathBuf;
use std::time::Duration;

use mnk_play::protocol::{Link, Token};
use mnk_web::server::EXPIRY;
use serde::{Deserialize, Serialize};

use super::file::{self, Result, StoreError};
use super::lock::{self, Lock};
use super::{Entry, Store, saves};
use crate::serving::Listening;

const VERSION: u32 = 1;
const EXTENSION: &str = "toml";
/// From its last use. It has to outlast the match, which the other player may keep alive.
const LIFE: Duration = Duration::from_secs(90 * 24 * 60 * 60);

#[derive(Serialize, Deserialize)]
pub(crate) struct Ticket {
    version: u32,
    pub(crate) secret: Token,
    /// The place of this player's own copy of the game.
    copy: Option<String>,
    pub(crate) link: Link,
    /// If the match's server is this player's `mnk host`.
    pub(crate) hosting: Option<Listening>,
    #[serde(skip)]
    file: Option<(PathBuf, Lock)>,
}

impl Ticket {
    pub(crate) fn new(link: Link, secret: Token, hosting: Option<Listening>) -> Self {
        Self { version: VERSION, secret, copy: None, link, hosting, file: None }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.file.is_some()
    }

    /// Deletes its file, since it has led to no seat.
    pub(crate) fn discard(&mut self) {
        // One that stays behind expires.
        let _ = self.file.take().map(|(path, _lock)| file::remove(&path));
    }
}

impl Store {
    /// The latest first. Each is held from now on, or else is not [saved](Ticket::is_saved), as another window has it.
    fn tickets(&self, is_wanted: impl Fn(&Ticket) -> bool) -> impl Iterator<Item = Ticket> {
        let all = self.paths.iter().flat_map(|it| lock::expire(&it.tickets, EXTENSION, LIFE));
        all.filter_map(move |path| {
            let ticket = file::read_toml(&path, VERSION).ok()?.filter(&is_wanted)?;
            Some(Ticket { file: Lock::claim(&path).ok().map(|lock| (path, lock)), ..ticket })
        })
    }

    /// The link of the last match in which a ticket has led to a seat.
    pub(crate) fn last_link(&self) -> Option<Link> {
        Some(self.tickets(|ticket| ticket.copy.is_some()).next()?.link)
    }

    /// The site has to be the same, so that no other gets the secret.
    pub(crate) fn ticket_for(&self, link: &Link) -> Option<Ticket> {
        // If both players are on this machine, the guest's seat is of no use before the host is back.
        let rank =
            |ticket: &Ticket| (!ticket.is_saved(), ticket.is_saved() && ticket.hosting.is_none());
        self.tickets(|ticket| ticket.link == *link).min_by_key(rank)
    }

    /// The ticket of the match that `entry` is a copy of, if that may still be going on.
    pub(crate) fn ticket_of(&self, entry: &Entry) -> Option<Ticket> {
        let is_recent = file::age(&entry.path).is_none_or(|age| age < EXPIRY);
        entry.session().ok().filter(|session| is_recent && session.outcome().is_none())?;
        let place = Some(saves::place_of(&entry.path));
        self.tickets(|ticket| ticket.copy == place).next()
    }

    pub(crate) fn copy_of(&self, ticket: &Ticket) -> Option<Entry> {
        self.find(ticket.copy.as_ref()?)
    }

    /// Saves `ticket`, or warns.
    pub(crate) fn keep_ticket(&mut self, ticket: &mut Ticket) {
        if let Err(error) = self.write_ticket(ticket) {
            self.warnings.push(format!("You may not be able to come back to this game: {error}."));
        }
    }

    /// Has a saved `ticket` lead to the game in hand, whose file changes as it starts and as it ends.
    pub(crate) fn note_copy(&mut self, ticket: &mut Ticket) {
        let copy = self.current.path().map(saves::place_of);
        if ticket.is_saved() && ticket.copy != copy {
            ticket.copy = copy;
            self.keep_ticket(ticket);
        }
    }

    fn write_ticket(&self, ticket: &mut Ticket) -> Result<()> {
        let text = toml::to_string(ticket).expect("a ticket is a table");
        let (path, _) = match &mut ticket.file {
            Some(file) => file,
            none => {
                let folder = &self.paths.as_ref().ok_or(StoreError::NoHome)?.tickets;
                let path = file::new_path(folder, EXTENSION)?;
                let lock = Lock::claim(&path)?;
                none.insert((path, lock))
            }
        };
        file::write_secret(path, &text)
    }
}

//! The store as the library of the owner's pages, and the key that shows a page to be the owner's.

use std::thread;
use std::time::Duration;

use mnk_play::protocol::{Link, Token};
use mnk_play::{Objection, Results, Save, Setup, Snapshot};
use mnk_rules::Record;
use mnk_web::Library;

use super::autosave::Autosave;
use super::file::{self, Result, StoreError};
use super::saves::place_of;
use super::{Entry, Existing, Opened, Store, Ticket};

const KEY_LENGTH: usize = 32;
/// After a reload, the old page's hold on its game ends about when the new page asks for it.
const LOCK_WAIT: Duration = Duration::from_millis(300);

impl Store {
    /// The key that is kept, or else `fresh`, which is kept from now on.
    pub(crate) fn keep_key(&self, fresh: &Token) -> Result<Token> {
        let path = &self.paths.as_ref().ok_or(StoreError::NoHome)?.key;
        let kept = file::read(path).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        match kept.filter(|text| text.len() == KEY_LENGTH).and_then(|text| text.parse().ok()) {
            Some(key) => Ok(key),
            None => file::write_secret(path, fresh.as_str()).map(|()| fresh.clone()),
        }
    }
}

pub(crate) struct WebLibrary {
    store: Store,
    /// Where the game that has just been read goes on.
    opened: Option<Autosave>,
    /// What takes a terminal to the page's seat in a match.
    ticket: Option<Ticket>,
}

impl WebLibrary {
    pub(crate) fn locate() -> Box<dyn Library> {
        Box::new(Self { store: Store::locate(), opened: None, ticket: None })
    }

    fn find(&self, place: &str) -> Result<Entry, String> {
        self.store.find(place).ok_or("That game is no longer among the saved games.".into())
    }
}

fn listed(entry: &Entry) -> mnk_web::Entry {
    mnk_web::Entry {
        place: place_of(&entry.path),
        name: entry.name.clone(),
        summary: entry.summary(),
    }
}

impl Library for WebLibrary {
    fn setup(&mut self) -> Setup {
        self.store.load_settings()
    }

    fn results(&self) -> Results {
        self.store.results()
    }

    fn keep(&mut self, save: Save) {
        let opened = self.opened.take_if(|_| matches!(save, Save::NextGame));
        self.store.keep(save);
        opened.into_iter().for_each(|place| self.store.go_on_in(place));
        self.ticket.iter_mut().for_each(|ticket| self.store.note_copy(ticket));
    }

    fn current(&self) -> (Option<String>, Option<String>) {
        (self.store.current.path().map(place_of), self.store.name().map(String::from))
    }

    fn failure(&self) -> Option<String> {
        self.store.failure()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.store.take_warnings()
    }

    fn list(&self, from: usize, count: usize) -> (Vec<mnk_web::Entry>, usize) {
        let all = self.store.list();
        (all.iter().skip(from).take(count).map(listed).collect(), all.len())
    }

    fn files(&self) -> Vec<(String, Vec<u8>)> {
        self.store.files()
    }

    fn latest_unfinished(&mut self) -> Option<mnk_web::Entry> {
        self.store.latest_unfinished().as_ref().map(listed)
    }

    fn open(&mut self, place: &str) -> Result<(Record, bool), String> {
        let entry = self.find(place)?;
        let opened = self.store.open(&entry).or_else(|_| {
            thread::sleep(LOCK_WAIT);
            self.store.open(&entry)
        });
        let Opened { record, is_autosave, place } =
            opened.map_err(|it| format!("Not opened: {it}."))?;
        self.opened = Some(place);
        Ok((record, is_autosave))
    }

    fn note_match(&mut self, seat: Option<(Link, Token)>) {
        self.ticket = None;
        if let Some((link, secret)) = seat {
            let kept = self.store.ticket_for(&link).filter(|ticket| ticket.secret == secret);
            let ticket = self.ticket.insert(kept.unwrap_or(Ticket::new(link, secret, None)));
            self.store.keep_ticket(ticket);
        }
    }

    fn is_in_match(&self, place: &str) -> bool {
        self.store.find(place).and_then(|entry| self.store.ticket_of(&entry)).is_some()
    }

    fn save_as(&mut self, name: &str, game: Snapshot, replaces: bool) -> Result<String, Objection> {
        let existing = if replaces { Existing::Replace } else { Existing::Keep };
        self.store.save_named(name, game, existing).inspect(|_| self.store.mark_named(name))
    }

    fn delete(&mut self, place: &str) -> Result<(), String> {
        let entry = self.find(place)?;
        self.store.delete(&entry).map_err(|error| format!("Not removed: {error}."))
    }
}

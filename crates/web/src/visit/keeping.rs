//! Keeping games, in a library or in the browser, and finding the way back to one.

use mnk_ai::Level;
use mnk_play::{
    Achievement, Action, Bookmark, Results, Save, Seating, Session, Setup, Snapshot, Summary,
};
use mnk_rules::escape::{escape, truncate};
use mnk_rules::{Game, Record};
use serde::{Deserialize, Serialize};

use super::{Visit, friends};
use crate::reply::{Choices, Keep, KeptGame, Reply};
use crate::request::{Arrival, Stored};

/// What an entry of the page's history says, besides its game. One that another version wrote may not be read.
#[derive(Serialize, Deserialize)]
struct Mark {
    game_id: u32,
    bookmark: Bookmark,
    menu: Setup,
}

impl Visit {
    pub(super) fn mark(&self) -> String {
        let (game_id, bookmark, menu) = (self.game_id, self.controller.bookmark(), self.menu);
        serde_json::to_string(&Mark { game_id, bookmark, menu }).expect("a mark has no map")
    }

    pub(super) fn set_today(&mut self, day: &str) {
        self.today = escape(truncate(day, 10));
    }

    pub(super) fn arrive(&mut self, arrival: Arrival) -> Result<(), String> {
        self.reply(Reply::Arrived);
        self.friends.note(&arrival);
        self.set_today(&arrival.today);
        let (setup, results) = match &mut self.library {
            Some(library) => (library.setup(), library.results()),
            None => kept_in_browser(&arrival),
        };
        self.controller.set_results(results);
        (self.menu, self.preview) = (setup, None);
        self.act(Action::Hold(false))?;
        if arrival.address.is_empty() {
            return self.show_first_screen(setup);
        }
        let mark = arrival.mark.as_ref().and_then(|mark| serde_json::from_str::<Mark>(mark).ok());
        let is_in_hand = mark.as_ref().is_some_and(|mark| mark.game_id == self.game_id);
        if !is_in_hand && friends::is_match(&arrival.address) {
            self.rejoin(&arrival).or_else(|cause| self.show_first_screen(setup).and(Err(cause)))?;
        } else if !is_in_hand && !self.go_on_with(&arrival) {
            let followed = self.follow_link(&arrival.address, setup.level);
            return followed.or_else(|cause| self.show_first_screen(setup).and(Err(cause)));
        }
        if let Some(Mark { game_id, bookmark, menu }) = mark {
            self.controller.return_to(&bookmark);
            self.carry_out_effects();
            (self.game_id, self.menu) = (game_id, menu);
        }
        Ok(())
    }

    /// An empty board of the last game, on which a person moves first.
    pub(super) fn show_first_screen(&mut self, last: Setup) -> Result<(), String> {
        let seating = if last.seating == Seating::BOTH { Seating::BOTH } else { Seating::X };
        self.open_session(&Session::from_setup(Setup { seating, opening: None, ..last }))?;
        self.offer = self.library.as_mut().and_then(|library| library.latest_unfinished());
        self.is_at_start = true;
        Ok(())
    }

    /// A finished game is a record to study, and in any other the person has the move against the AI.
    fn follow_link(&mut self, address: &str, level: Level) -> Result<(), String> {
        let refuse = |cause: &dyn std::fmt::Display| format!("The link is not opened: {cause}.");
        let game: Game = address.replace('_', " ").parse().map_err(|error| refuse(&error))?;
        game.position().check_fouls().map_err(|error| refuse(&error))?;
        match game.position().to_move() {
            Some(side) => self.open_session(&Session::new(game, Seating::of(side), level)),
            None => self.open_record(Record::new(game), false),
        }
    }

    /// Opens the game that the page had: where it is kept if that can be done, and otherwise as the page last saw it.
    pub(super) fn go_on_with(
        &mut self,
        Arrival { address, stored, is_unsaved, .. }: &Arrival,
    ) -> bool {
        if stored.place.is_some() && !is_unsaved {
            match self.open(stored) {
                Ok(()) => return true,
                // A match has all that its copy would.
                Err(_) if friends::is_match(address) => {}
                Err(cause) => self.tell(format!("{cause} This is a copy of it.")),
            }
        }
        let Ok(record) = self.read_sgf(stored) else { return false };
        if *is_unsaved { self.open_and_keep(record) } else { self.open_record(record, false) }
            .is_ok()
    }

    /// The page goes back to a match of its own by its link, so a copy that it asks for is of a terminal's.
    pub(super) fn open_alone(&mut self, stored: &Stored) -> Result<(), String> {
        match self.library.as_ref().zip(stored.place.as_ref()) {
            Some((library, place)) if library.is_in_match(place) => {
                Err("That game with a friend is still going on. Open it in the terminal.".into())
            }
            _ => self.open(stored),
        }
    }

    fn open(&mut self, stored: &Stored) -> Result<(), String> {
        let (Some(library), Some(place)) = (&mut self.library, &stored.place) else {
            self.open_record(self.read_sgf(stored)?, stored.place.is_some())?;
            let place = stored.place.clone().map(Keep::GoOnIn);
            place.into_iter().for_each(|place| self.reply(Reply::Keep(place)));
            return Ok(());
        };
        if library.current().0.as_ref() == Some(place) {
            return (0..self.controller.study_count()).try_for_each(|_| self.act(Action::Leave));
        }
        let (record, is_autosave) = library.open(place)?;
        self.open_record(record, is_autosave)
    }

    fn read_sgf(&self, stored: &Stored) -> Result<Record, String> {
        let sgf = stored.sgf.as_deref().unwrap_or_default();
        // A game may have grown a little past the limit, and must still open.
        self.check_size(sgf.len() / 2)?;
        Record::read(sgf.as_bytes()).map_err(|error| format!("Not opened: {error}."))
    }

    pub(super) fn open_session(&mut self, session: &Session) -> Result<(), String> {
        self.open_record(session.snapshot().record, false)
    }

    /// Opens a game that has no other copy.
    pub(super) fn open_and_keep(&mut self, record: Record) -> Result<(), String> {
        self.open_record(record, true)?;
        self.keep(Save::Game(Some(self.controller.session().snapshot().into())));
        Ok(())
    }

    fn open_record(&mut self, record: Record, is_autosave: bool) -> Result<(), String> {
        self.act(Action::Open { record: record.into(), is_autosave })
    }

    pub(super) fn keep(&mut self, save: Save) {
        if matches!(save, Save::NextGame | Save::PreviousGame) {
            self.game_id = fastrand::u32(..);
        }
        (self.has_new_sgf, self.is_at_start) = (true, false);
        if let Some(library) = &mut self.library {
            let is_result = matches!(save, Save::Result(..));
            library.keep(save);
            if is_result {
                // Other windows add to them too.
                self.controller.set_results(library.results());
            }
            return;
        }
        let keep = match save {
            Save::Game(snapshot) => {
                Keep::Game(snapshot.map(|snapshot| self.for_browser(*snapshot)))
            }
            Save::NextGame => Keep::NextGame,
            Save::PreviousGame => Keep::PreviousGame,
            Save::Result(achievement) => Keep::Result(achievement),
            Save::Setup(setup) => Keep::Choices(setup.into()),
        };
        self.reply(Reply::Keep(keep));
    }

    pub(super) fn for_browser(&self, snapshot: Snapshot) -> KeptGame {
        let (is_finished, record) = (snapshot.is_finished, self.dated(snapshot));
        let sgf = record.to_sgf();
        let summary = Summary::new(Some(&Session::from_record(record)), &self.today);
        KeptGame { sgf, summary, is_finished, in_match: self.name_in_match() }
    }

    pub(super) fn dated(&self, snapshot: Snapshot) -> Record {
        let day = snapshot.is_played.then_some(&*self.today);
        snapshot.dated(day)
    }
}

/// The last choices, at a higher level if that has been earned, and the results.
fn kept_in_browser(arrival: &Arrival) -> (Setup, Results) {
    let mut results = Results::default();
    arrival.results.iter().flat_map(Achievement::deserialize).for_each(|it| results.add(&it));
    let choices = Choices::deserialize(&arrival.choices).ok();
    let setup = choices.and_then(|choices| choices.to_setup()).unwrap_or_else(Setup::first);
    (Setup { level: results.promoted(setup.rules, setup.level), ..setup }, results)
}

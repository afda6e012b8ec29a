//! What both interfaces do for a game: they keep it on disk, and note what it wants searched and told.

mod remote;

use std::mem;

use mnk_play::view::View;
use mnk_play::{Action, Controller, Effect, Objection, Refusal, Save, Session, Task};

use crate::friend::{Bell, Friend};
use crate::store::{Entry, Existing, Opened, Store, StoreError};

pub(crate) struct Host {
    controller: Controller,
    /// An interface lists games here, and asks what is not saved.
    pub(crate) store: Store,
    task: Option<Task>,
    /// Whether that search is to answer at once. Whoever runs it resets this.
    pub(crate) is_hurried: bool,
    /// Whether a game has been started or opened since an interface reset this.
    pub(crate) has_new_game: bool,
    notices: Vec<String>,
    /// While the game is a match with someone elsewhere.
    friend: Option<Friend>,
    bell: Bell,
}

impl Host {
    pub(crate) fn new(session: Session, store: Store, puzzle_seed: u64) -> Self {
        let mut controller = Controller::new(session, puzzle_seed);
        controller.set_results(store.results());
        let (task, is_hurried, has_new_game, notices, friend, bell) = Default::default();
        let mut host =
            Self { controller, store, task, is_hurried, has_new_game, notices, friend, bell };
        host.change(|_| ());
        host
    }

    pub(crate) fn controller(&self) -> &Controller {
        &self.controller
    }

    pub(crate) fn session(&self) -> &Session {
        self.controller.session()
    }

    pub(crate) fn view(&self) -> View {
        self.controller.view()
    }

    /// The search that should be running now.
    pub(crate) fn task(&self) -> Option<&Task> {
        self.task.as_ref()
    }

    /// What the player has not been told yet.
    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        [mem::take(&mut self.notices), self.store.take_warnings()].concat()
    }

    pub(crate) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        self.change(|controller| controller.act(action))
    }

    /// Puts the game itself on show.
    pub(crate) fn leave_studies(&mut self) {
        for _ in 0..self.controller.study_count() {
            self.act(Action::Leave).expect("a study can always be left");
        }
    }

    /// Makes a change to the game, and carries out its effects.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Controller) -> T) -> T {
        let result = change(&mut self.controller);
        for effect in self.controller.effects() {
            match effect {
                Effect::Save(save @ Save::Result(..)) => {
                    self.store.keep(save);
                    // Other windows add to them too.
                    self.controller.set_results(self.store.results());
                }
                Effect::Save(save) => {
                    self.has_new_game |= matches!(save, Save::NextGame | Save::PreviousGame);
                    self.store.keep(save);
                }
                Effect::Search(task) => (self.task, self.is_hurried) = (task, false),
                Effect::Hurry => self.is_hurried = true,
                Effect::Notice(notice) => self.notices.push(notice),
                Effect::File { name, text } => {
                    self.notices.extend(self.store.hand_out(&name, &text))
                }
                Effect::OwnGames => self.controller.set_own_games(self.store.files()),
                Effect::Open(place) => {
                    let gone =
                        Refusal::Other("That game is no longer among the saved games.".into());
                    let opened =
                        self.store.find(&place).map_or(Err(gone), |entry| self.open(&entry));
                    self.notices.extend(opened.err().map(|refusal| refusal.to_string()));
                }
                Effect::Send(request) => self.friend.iter().for_each(|it| it.send(request.clone())),
            }
        }
        self.friend.take_if(|_| !self.controller.is_following());
        self.friend.iter_mut().for_each(|friend| self.store.note_copy(&mut friend.ticket));
        result
    }

    /// Opens a listed game. If that is the copy of a match that is still going on, it goes back to the match.
    pub(crate) fn open(&mut self, entry: &Entry) -> Result<(), Refusal> {
        if self.store.is_current(entry) {
            self.has_new_game = true;
            self.leave_studies();
            return Ok(());
        }
        self.go_on_with(self.store.open(entry))?;
        self.store.ticket_of(entry).map_or(Ok(()), |ticket| self.return_to_seat(ticket))
    }

    pub(crate) fn open_named(&mut self, name: &str) -> Result<(), Refusal> {
        self.go_on_with(self.store.open_named(name, None))
    }

    fn go_on_with(&mut self, opened: Result<Opened, StoreError>) -> Result<(), Refusal> {
        let Opened { record, is_autosave, place } =
            opened.map_err(|error| Refusal::Other(format!("Not opened: {error}.")))?;
        self.act(Action::Open { record: record.into(), is_autosave })?;
        self.store.go_on_in(place);
        Ok(())
    }

    /// Saves the game by name, and says where it went and what it left out. A review on show is
    /// written into the game only if that succeeds.
    pub(crate) fn save(&mut self, name: &str, existing: Existing) -> Result<String, Objection> {
        let game =
            self.controller.game_to_save().map_err(|it| Objection::Failed(it.to_string()))?;
        let sentence = self.store.save_named(name, game, existing)?;
        self.act(Action::MarkSaved).expect("a save can always be noted");
        self.store.mark_named(name);
        Ok(sentence)
    }

    /// Saves to a new file at any `path`, and says so, or why not.
    pub(crate) fn export(&mut self, path: &str) -> Result<String, String> {
        self.store.export(path, self.controller.session().snapshot()).map_err(|it| it.not_saved())
    }

    pub(crate) fn delete(&mut self, entry: &Entry) -> Result<(), Refusal> {
        self.store.delete(entry).map_err(|error| Refusal::Other(format!("Not removed: {error}.")))
    }

    /// Tries once more to save what is not saved, and says whether every game now is.
    pub(crate) fn save_before_leaving(&mut self) -> bool {
        self.change(Controller::save_clock);
        self.store.retry_all();
        self.store.unsaved_games().is_empty()
    }
}

/// A signal or an error ends a game too.
impl Drop for Host {
    fn drop(&mut self) {
        self.change(Controller::save_clock);
    }
}

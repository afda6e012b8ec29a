//! What the game keeps on disk: the last choices, results, every game as it is played, and games
//! saved by name.
//!
//! No failure here stops play. What cannot be saved is held and tried again, and a file that cannot
//! be read is never written over.

mod autosave;
mod file;
mod lock;
mod results;
mod saves;
mod settings;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{env, mem};

use etcetera::BaseStrategy;
use mnk_ai::Value;
use mnk_rules::Encoding;

use self::autosave::{Autosave, Unsaved};
use self::file::write;
pub(crate) use self::file::{MAX_NAME, StoreError};
use self::lock::Lock;
pub(crate) use self::saves::{Entry, fits_name, losses};
use crate::atomic::{Folder, remove_stale_drafts, write_atomically};
use crate::play::results::Results;
use crate::play::session::{Session, Setup};

/// What to do when a name is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Keep,
    Replace,
}

struct Paths {
    settings: PathBuf,
    results: PathBuf,
    named: PathBuf,
    unfinished: PathBuf,
    finished: PathBuf,
}

/// The default store keeps nothing, and misses nothing.
#[derive(Default)]
pub(crate) struct Store {
    paths: Option<Paths>,
    /// Whether there should have been paths.
    lacks_home: bool,
    /// The game in hand.
    current: Autosave,
    /// The game before it, and before that any earlier ones that are not saved yet.
    earlier: Vec<Autosave>,
    /// As last read or written, with the pending ones.
    results: Results,
    pending_results: Vec<(Setup, Value)>,
    /// Why those are not in the file.
    results_failure: Option<StoreError>,
    warnings: Vec<String>,
}

impl Store {
    /// The store in the user's own folders.
    pub(crate) fn locate() -> Self {
        let Ok(base) = etcetera::choose_base_strategy() else {
            return Self { lacks_home: true, ..Self::default() };
        };
        Self::in_folders(
            &base.config_dir(),
            &base.data_dir(),
            &base.state_dir().unwrap_or(base.data_dir()),
        )
    }

    pub(crate) fn in_folders(config: &Path, data: &Path, state: &Path) -> Self {
        let paths = Paths {
            settings: config.join("mnk").join("settings.toml"),
            results: data.join("mnk").join("results.toml"),
            named: data.join("mnk").join("games"),
            unfinished: state.join("mnk").join("unfinished"),
            finished: data.join("mnk").join("finished"),
        };
        for folder in [
            &config.join("mnk"),
            &data.join("mnk"),
            &paths.named,
            &paths.unfinished,
            &paths.finished,
        ] {
            remove_stale_drafts(folder, Folder::Ours);
        }
        // A damaged file is reported when there is a result to add to it.
        let results = results::read(&paths.results).unwrap_or_default();
        Self { paths: Some(paths), results, ..Self::default() }
    }

    /// What has gone wrong since the last call.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    /// What is not saved and why, for as long as that is so.
    pub(crate) fn failure(&self) -> Option<String> {
        let earlier = self.earlier.iter().find_map(|game| game.unsaved.as_ref());
        match (&self.current.unsaved, earlier, &self.results_failure) {
            (Some(Unsaved { cause, .. }), ..) => {
                Some(format!("This game is not being saved: {cause}."))
            }
            (_, Some(Unsaved { cause, .. }), _) => {
                Some(format!("An earlier game is not saved: {cause}."))
            }
            (.., cause) => Some(format!("Your results are not saved: {}.", cause.as_ref()?)),
        }
    }

    /// The games that leaving now would lose, as SGF.
    pub(crate) fn unsaved_games(&self) -> String {
        let games = self.earlier.iter().chain([&self.current]);
        games.filter_map(|game| Some(game.unsaved.as_ref()?.record.to_sgf())).collect()
    }

    /// The choices of the last game, at a higher level if that has been earned, or else those of a first game.
    pub(crate) fn load_settings(&mut self) -> Setup {
        let Some(paths) = &self.paths else { return Setup::first() };
        let setup = settings::read(&paths.settings).unwrap_or_else(|error| {
            self.warnings.push(format!("Settings not read: {error}."));
            Setup::first()
        });
        Setup { level: self.results.promoted(setup.rules, setup.level), ..setup }
    }

    pub(crate) fn results(&self) -> &Results {
        &self.results
    }

    /// Counts a game against the AI.
    pub(crate) fn add_result(&mut self, setup: Setup, result: Value) {
        self.results.add(setup.rules, setup.level, result);
        self.pending_results.push((setup, result));
        self.save_results();
    }

    fn save_results(&mut self) {
        let Some(paths) = self.paths.as_ref().filter(|_| !self.pending_results.is_empty()) else {
            return;
        };
        match results::add(&paths.results, &self.pending_results) {
            Ok(all) => {
                (self.results, self.pending_results, self.results_failure) = (all, Vec::new(), None)
            }
            Err(error) => self.results_failure = Some(error),
        }
    }

    pub(crate) fn save_settings(&mut self, setup: Setup) {
        // A damaged file was reported by `load_settings`.
        if let Some(paths) = &self.paths
            && settings::read(&paths.settings).is_ok()
            && let Err(error) = write(&paths.settings, &settings::to_toml(setup))
        {
            self.warnings.push(format!("Settings not saved: {error}."));
        }
    }

    /// Leaves the game so far where it is, and gives the next move a file of its own.
    pub(crate) fn begin_game(&mut self) {
        self.go_on_with(Autosave::default());
    }

    fn go_on_with(&mut self, next: Autosave) {
        self.current.leave();
        self.earlier.retain(|game| game.unsaved.is_some());
        self.earlier.push(mem::replace(&mut self.current, next));
    }

    /// Forgets the game in hand, and goes back to the one that [`Self::begin_game`] left.
    pub(crate) fn resume_previous_game(&mut self) {
        self.discard_current();
        self.current = self.earlier.pop().unwrap_or_default();
    }

    fn discard_current(&mut self) {
        if let Err(error) = self.current.discard() {
            self.warnings.push(format!("An unfinished game was not removed: {error}."));
        }
    }

    /// The name that the game in hand was opened or last saved under.
    pub(crate) fn name(&self) -> Option<&str> {
        self.current.name.as_deref()
    }

    /// Keeps the game in hand, unless it has nothing that is not kept elsewhere.
    pub(crate) fn autosave(&mut self, session: &Session) {
        if !session.needs_autosave() {
            self.discard_current();
        } else if self.paths.is_some() || self.lacks_home {
            // The study of a record is work in progress, however its game ended.
            let is_finished = session.outcome().is_some() && !session.is_record();
            let folder = self
                .paths
                .as_ref()
                .map(|paths| if is_finished { &paths.finished } else { &paths.unfinished });
            let record = self.current.dated(session);
            self.current.save(record, folder.cloned());
        }
        self.retry();
    }

    /// Tries again to save the earlier games and the results.
    pub(crate) fn retry(&mut self) {
        self.earlier.iter_mut().for_each(Autosave::retry);
        self.save_results();
    }

    pub(crate) fn is_current_unsaved(&self) -> bool {
        self.current.unsaved.is_some()
    }

    /// The latest game that was left unfinished and is not being played.
    pub(crate) fn latest_unfinished(&mut self) -> Option<Entry> {
        let all = saves::list(&[&self.paths.as_ref()?.unfinished], false).into_iter();
        all.filter(|entry| !Lock::is_held(&entry.path)).find(|entry| {
            let report =
                |cause| self.warnings.push(format!("An unfinished game was not read: {cause}."));
            entry.session().map_err(report).is_ok()
        })
    }

    /// The named games and then all the others, each latest first.
    pub(crate) fn list(&self) -> Vec<Entry> {
        let Some(paths) = &self.paths else { return Vec::new() };
        let mut entries = saves::list(&[&paths.named], true);
        entries.extend(saves::list(&[&paths.unfinished, &paths.finished], false));
        entries
    }

    /// Whether `entry` is the file of the game in hand.
    pub(crate) fn is_current(&self, entry: &Entry) -> bool {
        self.current.is_at(&entry.path)
    }

    /// Makes a listed game the game in hand. A named one stays as it is until it is saved again.
    pub(crate) fn open(&mut self, entry: &Entry) -> Result<Session, StoreError> {
        let is_ours = entry.name.is_none() && saves::check_replaceable(&entry.path).is_ok();
        let next = match is_ours {
            true => Autosave::resume(&entry.path)?,
            false => Autosave::named(entry.name.clone().filter(|name| fits_name(name))),
        };
        // Another window may have played on since the list was made.
        let mut session = saves::read(&entry.path, None)?;
        if is_ours {
            session.mark_autosaved();
        }
        self.go_on_with(next);
        Ok(session)
    }

    pub(crate) fn open_named(
        &mut self,
        name: &str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Session, StoreError> {
        let path = self.path_of(name)?;
        if !path.exists() {
            return Err(StoreError::Missing(name.to_owned()));
        }
        let session = saves::read(&path, encoding)?;
        self.go_on_with(Autosave::named(Some(name.trim().to_owned())));
        Ok(session)
    }

    pub(crate) fn save_as(
        &mut self,
        name: &str,
        session: &mut Session,
        existing: Existing,
    ) -> Result<PathBuf, StoreError> {
        let path = self.path_of(name)?;
        if path.exists() {
            saves::check_replaceable(&path)?;
            if existing == Existing::Keep {
                return Err(StoreError::Taken(name.to_owned()));
            }
        }
        write(&path, saves::to_sgf(&self.current.dated(session))?.text())?;
        session.mark_saved();
        self.autosave(session);
        // Even if that failed, the game is on disk.
        (self.current.name, self.current.unsaved) = (Some(name.trim().to_owned()), None);
        Ok(path)
    }

    /// Writes a new file at `path`, which a person has typed: the games that are not saved, or else `session`.
    pub(crate) fn export(&mut self, path: &str, session: &Session) -> Result<PathBuf, StoreError> {
        let path = match path.trim().strip_prefix("~/").zip(env::home_dir()) {
            Some((within, home)) => home.join(within),
            None if path.trim().is_empty() => return Err(StoreError::NoPath),
            None => path.trim().into(),
        };
        if path.symlink_metadata().is_ok() {
            return Err(StoreError::Exists(path));
        }
        let unsaved = Some(self.unsaved_games()).filter(|games| !games.is_empty());
        let text = unsaved.unwrap_or_else(|| self.current.dated(session).to_sgf());
        write_atomically(&path, text.as_bytes(), Folder::Shared).map_err(StoreError::at(&path))?;
        self.earlier.iter_mut().chain([&mut self.current]).for_each(|game| game.unsaved = None);
        Ok(path)
    }

    pub(crate) fn delete(&mut self, entry: &Entry) -> Result<(), StoreError> {
        if self.is_current(entry) {
            return self.current.discard();
        }
        let _lock = entry.name.is_none().then(|| Lock::claim(&entry.path)).transpose()?;
        file::remove(&entry.path)
    }

    fn path_of(&self, name: &str) -> Result<PathBuf, StoreError> {
        let name = name.trim();
        if name.is_empty() || !fits_name(name) || cfg!(windows) && is_device(name) {
            return Err(StoreError::Name(name.to_owned()));
        }
        Ok(self.paths.as_ref().ok_or(StoreError::NoHome)?.named.join(format!("{name}.sgf")))
    }
}

/// Whether Windows takes the name for a device, whatever extension follows it.
fn is_device(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_port =
        |kind| name.strip_prefix(kind).is_some_and(|it| matches!(it.as_bytes(), [b'1'..=b'9']));
    ["con", "prn", "aux", "nul"].contains(&&*name) || is_port("com") || is_port("lpt")
}

//! What the game keeps on disk: the last choices, results, every game as it is played, games
//! saved by name, and the matches with friends that it serves or has a seat in.
//!
//! No failure here stops play. What cannot be saved is held and tried again, and a file that cannot
//! be read is never written over.

mod autosave;
mod file;
mod hosted;
mod lock;
mod results;
mod saves;
mod settings;
#[cfg(test)]
mod tests;
mod tickets;
mod web;

use std::path::{Path, PathBuf};
use std::{env, iter, mem};

use etcetera::BaseStrategy;
use mnk_play::{Achievement, Objection, Results, Save, Setup, Snapshot};
use mnk_rules::{Encoding, Record};

use self::autosave::Autosave;
pub(crate) use self::file::{MAX_NAME, StoreError};
use self::file::{Result, write};
use self::lock::Lock;
pub(crate) use self::saves::{Entry, fits_name};
pub(crate) use self::tickets::Ticket;
pub(crate) use self::web::WebLibrary;
use crate::atomic::{Folder, remove_stale_drafts, write_atomically};

/// What to do when a name is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Keep,
    Replace,
}

/// A game that has been read, and the place in which it would go on.
pub(crate) struct Opened {
    pub(crate) record: Record,
    pub(crate) is_autosave: bool,
    pub(crate) place: Autosave,
}

struct Paths {
    settings: PathBuf,
    results: PathBuf,
    named: PathBuf,
    unfinished: PathBuf,
    finished: PathBuf,
    key: PathBuf,
    hosted: PathBuf,
    tickets: PathBuf,
}

/// The default store keeps nothing, and misses nothing.
#[derive(Default)]
pub(crate) struct Store {
    paths: Option<Paths>,
    /// Whether there should have been paths.
    lacks_home: bool,
    /// Where pictures and sheets go.
    handouts: Option<PathBuf>,
    /// The game in hand.
    current: Autosave,
    /// The game before it, and before that any earlier ones that are not saved yet.
    earlier: Vec<Autosave>,
    pending_results: Vec<Achievement>,
    /// Why those are not in the file.
    results_failure: Option<StoreError>,
    warnings: Vec<String>,
}

impl Store {
    /// The store in the user's own folders.
    pub(crate) fn locate() -> Self {
        let handouts = Some(env::current_dir().unwrap_or_default());
        let Ok(base) = etcetera::choose_base_strategy() else {
            return Self { lacks_home: true, handouts, ..Self::default() };
        };
        let (data, state) = (base.data_dir(), base.state_dir());
        let state = state.as_ref().unwrap_or(&data);
        Self { handouts, ..Self::in_folders(&base.config_dir(), &data, state) }
    }

    pub(crate) fn in_folders(config: &Path, data: &Path, state: &Path) -> Self {
        let [config, data, state] = [config, data, state].map(|folder| folder.join("mnk"));
        let paths = Paths {
            settings: config.join("settings.toml"),
            results: data.join("results.toml"),
            named: data.join("games"),
            unfinished: state.join("unfinished"),
            finished: data.join("finished"),
            key: state.join("serve.key"),
            hosted: state.join("hosted"),
            tickets: state.join("seats"),
        };
        for folder in [&config, &data, &paths.named, &paths.unfinished, &paths.finished] {
            remove_stale_drafts(folder, Folder::Ours);
        }
        Self { paths: Some(paths), ..Self::default() }
    }

    /// What has gone wrong since the last call.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    /// What is not saved and why, for as long as that is so.
    pub(crate) fn failure(&self) -> Option<String> {
        let cause = |game: &Autosave| Some(game.unsaved.as_ref()?.cause.clone());
        Some(match (cause(&self.current), self.earlier.iter().find_map(cause)) {
            (Some(cause), _) => format!("This game is not being saved: {cause}."),
            (_, Some(cause)) => format!("An earlier game is not saved: {cause}."),
            _ => format!("Your results are not saved: {}.", self.results_failure.as_ref()?),
        })
    }

    /// The games that leaving now would lose, as SGF.
    pub(crate) fn unsaved_games(&self) -> String {
        self.earlier.iter().chain([&self.current]).filter_map(Autosave::unsaved_sgf).collect()
    }

    /// The choices of the last game, at a higher level if that has been earned, or else those of a first game.
    pub(crate) fn load_settings(&mut self) -> Setup {
        let Some(paths) = &self.paths else { return Setup::first() };
        let setup = settings::read(&paths.settings).unwrap_or_else(|error| {
            self.warnings.push(format!("Settings not read: {error}."));
            Setup::first()
        });
        Setup { level: self.results().promoted(setup.rules, setup.level), ..setup }
    }

    /// Those in the file, and those that are pending. A damaged file is reported when there is one to add to it.
    pub(crate) fn results(&self) -> Results {
        let kept = self.paths.as_ref().and_then(|paths| results::read(&paths.results).ok());
        results::with(kept.unwrap_or_default(), &self.pending_results)
    }

    pub(crate) fn keep(&mut self, save: Save) {
        match save {
            Save::Game(snapshot) => self.autosave(snapshot),
            Save::NextGame => {
                self.current.leave();
                self.earlier.retain(|game| game.unsaved.is_some());
                self.earlier.push(mem::take(&mut self.current));
            }
            Save::PreviousGame => {
                self.discard_current();
                self.current = self.earlier.pop().unwrap_or_default();
            }
            Save::Result(achievement) => {
                self.pending_results.push(achievement);
                self.save_results();
            }
            Save::Setup(setup) => self.save_settings(setup),
        }
    }

    fn save_results(&mut self) {
        if let Some(paths) = self.paths.as_ref().filter(|_| !self.pending_results.is_empty()) {
            self.results_failure = results::add(&paths.results, &self.pending_results).err();
            self.pending_results.retain(|_| self.results_failure.is_some());
        }
    }

    fn save_settings(&mut self, setup: Setup) {
        // A damaged file was reported by `load_settings`.
        if let Some(paths) = &self.paths
            && settings::read(&paths.settings).is_ok()
            && let Err(error) = write(&paths.settings, &settings::to_toml(setup))
        {
            self.warnings.push(format!("Settings not saved: {error}."));
        }
    }

    /// Has the game in hand, which is not saved yet, go on in the `place` that it was opened from.
    pub(crate) fn go_on_in(&mut self, place: Autosave) {
        self.current = place;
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

    fn autosave(&mut self, snapshot: Option<Box<Snapshot>>) {
        match snapshot {
            None => self.discard_current(),
            Some(snapshot) if self.paths.is_some() || self.lacks_home => {
                let paths = self.paths.as_ref();
                let folder = paths
                    .map(|it| if snapshot.is_finished { &it.finished } else { &it.unfinished });
                let record = self.current.dated(*snapshot);
                self.current.save(record, folder.cloned());
            }
            Some(_) => {}
        }
        self.retry_earlier();
    }

    fn retry_earlier(&mut self) {
        for game in &mut self.earlier {
            game.retry();
            game.leave();
        }
        self.save_results();
    }

    /// Tries again to save every game and the results.
    pub(crate) fn retry_all(&mut self) {
        self.current.retry();
        self.retry_earlier();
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

    /// The place and the file of each of those. The list tells of any that cannot be read.
    pub(crate) fn files(&self) -> Vec<(String, Vec<u8>)> {
        let read =
            |entry: Entry| Some((saves::place_of(&entry.path), file::read(&entry.path).ok()?));
        self.list().into_iter().filter_map(read).collect()
    }

    /// Writes a new file in the working folder, with a number in its `name` if that is taken, and says where or why not.
    pub(crate) fn hand_out(&self, name: &str, text: &str) -> Option<String> {
        let (folder, (stem, extension)) = (self.handouts.as_ref()?, name.rsplit_once('.')?);
        let numbered = (2..).map(|number: u32| format!("{stem}-{number}.{extension}"));
        let mut paths = iter::once(name.to_owned()).chain(numbered).map(|name| folder.join(name));
        let path = paths.find(|path| path.symlink_metadata().is_err())?;
        Some(match write_atomically(&path, text.as_bytes(), Folder::Shared) {
            Ok(()) => format!("Saved as {}", path.display()),
            Err(error) => StoreError::at(&path)(error).not_saved(),
        })
    }

    /// A place is looked for in the list and never made into a path, so none leads to any other file.
    pub(crate) fn find(&self, place: &str) -> Option<Entry> {
        self.list().into_iter().find(|entry| saves::place_of(&entry.path) == place)
    }

    /// Whether `entry` is the file of the game in hand.
    pub(crate) fn is_current(&self, entry: &Entry) -> bool {
        self.current.path() == Some(&entry.path)
    }

    /// Reads a listed game. A named one stays as it is until it is saved again.
    pub(crate) fn open(&self, entry: &Entry) -> Result<Opened> {
        let is_autosave = entry.name.is_none() && saves::check_replaceable(&entry.path).is_ok();
        let place = match is_autosave {
            true => Autosave::resume(&entry.path)?,
            false => Autosave::named(entry.name.clone().filter(|name| fits_name(name))),
        };
        // Another window may have played on since the list was made.
        Ok(Opened { record: saves::read(&entry.path, None)?, is_autosave, place })
    }

    pub(crate) fn open_named(
        &self,
        name: &str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Opened> {
        let path = self.path_of(name)?;
        if !path.exists() {
            return Err(StoreError::Missing(name.to_owned()));
        }
        let place = Autosave::named(Some(name.trim().to_owned()));
        Ok(Opened { record: saves::read(&path, encoding)?, is_autosave: false, place })
    }

    /// Saves a game by name, and says where it went and what it left out.
    pub(crate) fn save_named(
        &mut self,
        name: &str,
        game: Snapshot,
        existing: Existing,
    ) -> Result<String, Objection> {
        let lost = saves::losses(&game.record);
        let path = self.save_as(name, game, existing).map_err(|error| match error {
            StoreError::Taken(_) => {
                Objection::Taken(error.not_saved() + " " + &telling("Replacing it drops", &lost))
            }
            _ => Objection::Failed(error.not_saved()),
        })?;
        Ok(format!("{}Saved as {}", telling("Dropped", &lost), path.display()))
    }

    fn save_as(&mut self, name: &str, game: Snapshot, existing: Existing) -> Result<PathBuf> {
        let path = self.path_of(name)?;
        if path.exists() {
            saves::check_replaceable(&path)?;
            if existing == Existing::Keep {
                return Err(StoreError::Taken(name.to_owned()));
            }
        }
        write(&path, saves::to_sgf(&self.current.dated(game))?.text())?;
        Ok(path)
    }

    /// Notes that the game in hand is on disk under `name`, even if its autosave has failed.
    pub(crate) fn mark_named(&mut self, name: &str) {
        (self.current.name, self.current.unsaved) = (Some(name.trim().to_owned()), None);
    }

    /// Writes a new file at `path`, which a person has typed: any earlier games that are not saved, and `game`.
    pub(crate) fn export(&mut self, path: &str, game: Snapshot) -> Result<String> {
        let lost = saves::losses(&game.record);
        let path = match path.trim().strip_prefix("~/").zip(env::home_dir()) {
            Some((within, home)) => home.join(within),
            None if path.trim().is_empty() => return Err(StoreError::NoPath),
            None => path.trim().into(),
        };
        if path.symlink_metadata().is_ok() {
            return Err(StoreError::Exists(path));
        }
        let mut text = String::from_iter(self.earlier.iter().filter_map(Autosave::unsaved_sgf));
        if text.is_empty() || self.current.unsaved.is_some() || game.record.tree().move_count() > 0
        {
            text += &self.current.dated(game).to_sgf();
        }
        write_atomically(&path, text.as_bytes(), Folder::Shared).map_err(StoreError::at(&path))?;
        self.earlier.iter_mut().chain([&mut self.current]).for_each(|game| game.unsaved = None);
        Ok(format!("{}Saved as {}", telling("Dropped", &lost), path.display()))
    }

    pub(crate) fn delete(&mut self, entry: &Entry) -> Result<()> {
        if self.is_current(entry) {
            return self.current.discard();
        }
        let _lock = entry.name.is_none().then(|| Lock::claim(&entry.path)).transpose()?;
        file::remove(&entry.path)
    }

    fn path_of(&self, name: &str) -> Result<PathBuf> {
        let name = name.trim();
        if name.is_empty() || !fits_name(name) || cfg!(windows) && is_device(name) {
            return Err(StoreError::Name(name.to_owned()));
        }
        Ok(self.paths.as_ref().ok_or(StoreError::NoHome)?.named.join(format!("{name}.sgf")))
    }
}

/// A sentence on what a save leaves out, with a space after it, or nothing if nothing is `lost`.
fn telling(verb: &str, lost: &str) -> String {
    if lost.is_empty() { String::new() } else { format!("{verb} {lost}. ") }
}

/// Whether Windows takes the name for a device, whatever extension follows it.
fn is_device(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_port =
        |kind| name.strip_prefix(kind).is_some_and(|it| matches!(it.as_bytes(), [b'1'..=b'9']));
    ["con", "prn", "aux", "nul"].contains(&&*name) || is_port("com") || is_port("lpt")
}

/// Reads `path` as each of the store's TOML files. What it holds is read the same once it is written again.
#[cfg(fuzzing)]
pub fn fuzz(path: &Path) {
    let _ = file::read_toml::<Ticket>(path, 1);
    if let Ok(setup) = settings::read(path) {
        write(path, &settings::to_toml(setup)).unwrap();
        assert_eq!(settings::read(path).unwrap(), setup);
    } else if let Ok(before) = results::read(path).map(|it| toml::to_string(&it)) {
        results::add(path, &[]).unwrap();
        assert_eq!(toml::to_string(&results::read(path).unwrap()), before);
    }
}

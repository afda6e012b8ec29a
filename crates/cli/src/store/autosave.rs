//! One game that is saved as it is played: its file, and whatever has not reached that.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use mnk_play::Snapshot;
use mnk_rules::Record;

use super::file::{self, Result, StoreError};
use super::lock::Lock;
use super::saves;

#[derive(Default)]
pub(crate) struct Autosave {
    /// The name that the game was opened or last saved under.
    pub(super) name: Option<String>,
    /// From its first move.
    path: Option<PathBuf>,
    lock: Option<Lock>,
    /// When the file had last changed as this window let go of it.
    left_at: Option<SystemTime>,
    /// The day of the first move that was made here.
    date: Option<String>,
    pub(super) unsaved: Option<Unsaved>,
}

/// The game as it stands, while no file holds that.
pub(super) struct Unsaved {
    record: Record,
    folder: Option<PathBuf>,
    pub(super) cause: String,
}

impl Autosave {
    pub(super) fn named(name: Option<String>) -> Self {
        Self { name, ..Self::default() }
    }

    /// Goes on in the file at `path`, unless another window has it.
    pub(super) fn resume(path: &Path) -> Result<Self> {
        match Lock::claim(path) {
            Ok(lock) => Ok(Self { path: Some(path.into()), lock: Some(lock), ..Self::default() }),
            Err(StoreError::InUse) => Err(StoreError::InUse),
            // In a read-only folder the game can still be played, and its first save says why it is not kept.
            Err(_) => Ok(Self::default()),
        }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The game's record, with the day on which it was played.
    pub(super) fn dated(&mut self, snapshot: Snapshot) -> Record {
        if snapshot.is_played {
            self.date.get_or_insert_with(|| saves::date(SystemTime::now()));
        }
        snapshot.dated(self.date.as_deref())
    }

    /// Saves `record` in `folder`, which is `None` if there is no home, or else keeps it for another try.
    pub(super) fn save(&mut self, record: Record, folder: Option<PathBuf>) {
        let saved =
            folder.as_ref().ok_or(StoreError::NoHome).and_then(|it| self.write(&record, it));
        self.unsaved =
            saved.err().map(|error| Unsaved { record, folder, cause: error.to_string() });
    }

    pub(super) fn unsaved_sgf(&self) -> Option<String> {
        Some(self.unsaved.as_ref()?.record.to_sgf())
    }

    /// Tries again to save what is not saved.
    pub(super) fn retry(&mut self) {
        if let Some(Unsaved { record, folder, .. }) = self.unsaved.take() {
            self.save(record, folder);
        }
    }

    fn write(&mut self, record: &Record, folder: &Path) -> Result<()> {
        let text = saves::to_sgf(record)?;
        self.reclaim();
        if let Some(path) = self.path.as_ref().filter(|path| path.parent() == Some(folder)) {
            return file::write(path, text.text());
        }
        let path = file::new_path(folder, "sgf")?;
        let lock = Lock::claim(&path)?;
        file::write(&path, text.text())?;
        // At worst, the game is then listed twice.
        let _ = self.discard();
        (self.path, self.lock) = (Some(path), Some(lock));
        Ok(())
    }

    /// Lets other windows have the file.
    pub(super) fn leave(&mut self) {
        if let Some(_lock) = self.lock.take() {
            self.left_at = self.path.as_deref().and_then(file::modified);
        }
    }

    /// Takes the file back, or gives it up for good if anyone has had it since it was left.
    fn reclaim(&mut self) {
        if self.lock.is_none() {
            let is_untouched = |path: &Path| file::modified(path) == self.left_at;
            let claim = |path: &Path| Lock::claim(path).ok().filter(|_| is_untouched(path));
            self.lock = self.path.as_deref().and_then(claim);
            self.path.take_if(|_| self.lock.is_none());
        }
    }

    /// Deletes the file.
    pub(super) fn discard(&mut self) -> Result<()> {
        self.reclaim();
        let (path, _lock) = (self.path.take(), self.lock.take());
        self.unsaved = None;
        path.map_or(Ok(()), |path| file::remove(&path))
    }
}

//! The file of one unfinished game, held by the one process that plays it.
//!
//! The lock is on a second file, because each atomic write replaces the first. The system lets go
//! of it when the process dies, which is how a killed game comes to be offered again.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::file::{StoreError, create_folder};

pub(super) struct AutosaveFile {
    path: PathBuf,
    lock: File,
}

fn lock_path(path: &Path) -> PathBuf {
    path.with_extension("lock")
}

impl AutosaveFile {
    pub(super) fn create(folder: &Path) -> Result<Self, StoreError> {
        create_folder(folder)?;
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Self::claim(&folder.join(format!("{seconds}-{:016x}.sgf", fastrand::u64(..))))
    }

    pub(super) fn claim(path: &Path) -> Result<Self, StoreError> {
        let lock = File::create(lock_path(path)).map_err(StoreError::at(path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
            // On a file system without locks, an unguarded save is better than none.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path: path.to_owned(), lock }),
        }
    }

    pub(super) fn is_held(path: &Path) -> bool {
        let Ok(lock) = File::open(lock_path(path)) else { return false };
        let is_held = matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock));
        release(&lock);
        is_held
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Deletes the game.
    pub(super) fn discard(self) -> Result<(), StoreError> {
        // A lock file that stays behind does no harm.
        let _ = fs::remove_file(lock_path(&self.path));
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(StoreError::at(&self.path)(error))
            }
            _ => Ok(()),
        }
    }
}

impl Drop for AutosaveFile {
    fn drop(&mut self) {
        release(&self.lock);
    }
}

/// Closing the file is not enough while a forked child still has a copy of it.
fn release(lock: &File) {
    // If this fails, closing the file lets go all the same.
    let _ = lock.unlock();
}

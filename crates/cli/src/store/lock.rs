//! A window's hold on the file of a game, so that no two write to it.
//!
//! The lock is on a second file, because each atomic write replaces the first. The system lets go
//! of it when the process dies, which is how a killed game comes to be offered again.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::file::{self, Result, StoreError};
use crate::atomic::{Folder, remove_stale_drafts};

/// Another window may be letting go of a lock, or looking at it, just as it is claimed.
const ATTEMPTS: u32 = 100;
const PAUSE: Duration = Duration::from_millis(2);

pub(super) struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    pub(super) fn claim(game: &Path) -> Result<Self> {
        let path = lock_path(game);
        for _ in 0..ATTEMPTS {
            let file = File::options().write(true).create(true).truncate(false).open(&path);
            let file = file.map_err(StoreError::at(game))?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if Self::is_held(game) => break,
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                // Its last holder has removed it since it was opened here.
                _ if file.metadata().is_ok_and(|it| it.len() > 0) => release(&file),
                // On a file system without locks, an unguarded save is better than none.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { path, file }),
            }
        }
        Err(StoreError::InUse)
    }

    pub(super) fn is_held(game: &Path) -> bool {
        let Ok(file) = File::open(lock_path(game)) else { return false };
        let is_held = matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        release(&file);
        is_held
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A lock on a removed file keeps nobody out, so a byte in it tells whoever has it open to start
        // again. A lock file that stays behind is empty, and does no harm.
        let _ = fs::remove_file(&self.path).and_then(|()| self.file.set_len(1));
        release(&self.file);
    }
}

/// Deletes the files of `folder` that nobody holds and that are older than `age`. Returns the others, the latest first.
pub(super) fn expire(folder: &Path, extension: &str, age: Duration) -> Vec<PathBuf> {
    remove_stale_drafts(folder, Folder::Ours);
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    let mut files = Vec::from_iter(files.filter(|it| it.extension() == Some(extension.as_ref())));
    let is_removed = |path: &Path| Lock::claim(path).and_then(|_lock| file::remove(path)).is_ok();
    files.retain(|path| file::age(path) < Some(age) || !is_removed(path));
    files.sort_by_cached_key(|path| Reverse(file::modified(path)));
    files
}

fn lock_path(game: &Path) -> PathBuf {
    game.with_extension("lock")
}

/// Closing the file is not enough while a forked child still has a copy of it.
pub(super) fn release(lock: &File) {
    // If this fails, closing the file lets go all the same.
    let _ = lock.unlock();
}

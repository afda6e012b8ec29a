//! Writes files so that a crash or a full disk leaves the old one whole.
//!
//! A writer holds a shared lock on the folder while its draft exists. Whoever gets the exclusive
//! lock therefore knows that any draft there was left by a process that died.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

const DRAFT_PREFIX: &str = ".mnk-";
const DRAFT_SUFFIX: &str = ".draft";
/// Where a folder cannot be locked, a draft of this age is taken to be dead.
const STALE_AGE: Duration = Duration::from_secs(3600);
/// A sweep holds the lock for a moment. Another program may hold it for good.
const LOCK_ATTEMPTS: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

/// Whether a write to `path` replaces `other`, which need not exist yet.
pub(crate) fn would_replace(path: &Path, other: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    real(path) == real(other)
}

/// Who else keeps files in a folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Folder {
    /// Nobody, so the drafts of 0.1.0, which have no suffix, can be told from other files.
    Ours,
    Shared,
}

/// Replaces the file at `path` with `contents`, all at once or not at all.
pub(crate) fn write_atomically(path: &Path, contents: &[u8], kind: Folder) -> io::Result<()> {
    let draft = Draft::create(path, kind)?;
    draft.file().write_all(contents)?;
    draft.commit()
}

/// The new contents of a file. They replace the old ones when committed, and vanish if this is dropped.
pub(crate) enum Draft {
    Beside {
        draft: tempfile::NamedTempFile,
        path: PathBuf,
        _lock: Option<fs::File>,
    },
    /// A device or a pipe has no contents to lose, and must not be replaced by a file.
    InPlace(fs::File),
}

impl Draft {
    /// A link is followed, and an existing file keeps its permissions. The folder must exist.
    pub(crate) fn create(path: &Path, kind: Folder) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        match &old {
            Some(old) if !old.is_file() => return fs::File::create(path).map(Self::InPlace),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
            }
            _ => {}
        }
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = folder_of(&path);
        // Our own folders may be large, and are swept once, at the start.
        if kind == Folder::Shared {
            remove_stale_drafts(folder, kind);
        }
        let _lock = lock_shared(folder);
        // Opened by hand, the draft gets the permissions of any new file, not a temporary file's.
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(DRAFT_SUFFIX)
            .make_in(folder, |draft| fs::File::create_new(draft))?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self::Beside { draft, path, _lock })
    }

    pub(crate) fn file(&self) -> &fs::File {
        match self {
            Self::Beside { draft, .. } => draft.as_file(),
            Self::InPlace(file) => file,
        }
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        if let Self::Beside { draft, path, _lock } = self {
            draft.as_file().sync_all()?;
            draft.persist(&path)?;
            sync_folder(folder_of(&path))?;
        }
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the names in `folder` outlast a power cut, as syncing a file does not.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder, and some file systems cannot sync one.
    match fs::File::open(folder).map(|folder| folder.sync_all()) {
        Ok(Err(error))
            if ![ErrorKind::InvalidInput, ErrorKind::Unsupported].contains(&error.kind()) =>
        {
            Err(error)
        }
        _ => Ok(()),
    }
}

/// Deletes the drafts that killed processes left in `folder`. What fails is tried again next time.
pub(crate) fn remove_stale_drafts(folder: &Path, kind: Folder) {
    let attempt = fs::File::open(folder).ok().map(|lock| (lock.try_lock(), lock));
    // A proof may go for hours without a write, so age says nothing while a writer holds the lock.
    let can_lock = matches!(attempt, Some((Ok(()) | Err(fs::TryLockError::WouldBlock), _)));
    let lock = attempt.and_then(|(locked, lock)| locked.ok().map(|()| lock));
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        let has_suffix = name.ends_with(DRAFT_SUFFIX)
            || (kind == Folder::Ours && file.path().extension().is_none());
        let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
        if name.starts_with(DRAFT_PREFIX)
            && has_suffix
            && (lock.is_some() || !can_lock && kind == Folder::Ours && age() > Some(STALE_AGE))
        {
            let _ = fs::remove_file(file.path());
        }
    }
    // Closing the folder is not enough while a forked child still has a copy of it.
    let _ = lock.map(|lock| lock.unlock());
}

fn lock_shared(folder: &Path) -> Option<fs::File> {
    let lock = fs::File::open(folder).ok()?;
    for _ in 0..LOCK_ATTEMPTS {
        match lock.try_lock_shared() {
            Err(fs::TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
            _ => break,
        }
    }
    Some(lock)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_write_clears_dead_drafts_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let [draft, other, game] =
            [".mnk-a1B2c3.draft", ".mnk-config", "game.sgf"].map(|name| folder.path().join(name));
        for path in [&draft, &other] {
            fs::write(path, "").unwrap();
        }
        let writer = lock_shared(folder.path()).unwrap();
        remove_stale_drafts(folder.path(), Folder::Shared);
        assert!(draft.exists(), "its writer may be alive");
        writer.unlock().unwrap();
        write_atomically(&game, b"(;)", Folder::Shared).unwrap();
        assert_eq!([draft, other, game].map(|path| path.exists()), [false, true, true]);
    }
}

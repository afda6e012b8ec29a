//! Reading and writing one file of the store, and what can go wrong.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use mnk_rules::{Encoding, Record, WriteError};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::atomic::{Folder, sync_folder, write_atomically};

pub(crate) const MAX_NAME: usize = 40;

pub(super) type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("there is no home folder to keep games in")]
    NoHome,
    #[error("\"{0}\" is not a name: use up to {MAX_NAME} letters, digits, spaces, - and _")]
    Name(String),
    #[error("a game named \"{0}\" exists already")]
    Taken(String),
    #[error("no game is saved as \"{0}\"")]
    Missing(String),
    #[error("that game is open in another window")]
    InUse,
    #[error("{}: {}; the file is kept as it is", .0.display(), .1)]
    Damaged(PathBuf, String),
    #[error("{} is not clean UTF-8, so it is not written over: choose another name", .0.display())]
    NotUtf8(PathBuf),
    #[error("{} exists already", .0.display())]
    Exists(PathBuf),
    #[error("give the path of a new file")]
    NoPath,
    #[error(transparent)]
    TooLarge(#[from] WriteError),
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

impl StoreError {
    pub(crate) fn not_saved(&self) -> String {
        format!("Not saved: {self}.")
    }

    pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.to_owned(), cause }
    }
}

/// Creates what is missing of `folder`, for its owner alone as the XDG specification asks.
pub(super) fn create_folder(folder: &Path) -> Result<()> {
    let missing = folder.ancestors().take_while(|folder| !folder.exists()).count();
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let created = builder.recursive(true).create(folder);
    let synced = |()| folder.ancestors().skip(1).take(missing).try_for_each(sync_folder);
    created.and_then(synced).map_err(StoreError::at(folder))
}

/// A name that nothing in `folder` has. The folder then exists.
pub(super) fn new_path(folder: &Path, extension: &str) -> Result<PathBuf> {
    create_folder(folder)?;
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    Ok(folder.join(format!("{seconds}-{:016x}.{extension}", fastrand::u64(..))))
}

pub(super) fn age(path: &Path) -> Option<Duration> {
    modified(path)?.elapsed().ok()
}

pub(super) fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Deletes a file, if there is one.
pub(super) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(StoreError::at(path)(error)),
        _ => Ok(()),
    }
}

pub(super) fn write(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().expect("every file of the store is in a folder");
    create_folder(folder)?;
    write_atomically(path, text.as_bytes(), Folder::Ours).map_err(StoreError::at(path))
}

/// The same, for its owner's eyes alone.
pub(super) fn write_secret(path: &Path, text: &str) -> Result<()> {
    // A file keeps its permissions when it is written.
    create_folder(path.parent().expect("every file of the store is in a folder"))?;
    fs::File::options().create(true).append(true).open(path).map_err(StoreError::at(path))?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))
        .map_err(StoreError::at(path))?;
    write(path, text)
}

/// Reads one of our own files, which may be as large as any record.
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let file = fs::metadata(path).map_err(StoreError::at(path))?;
    if !file.is_file() || file.len() > Record::MAX_BYTES as u64 {
        let cause = format!("not an ordinary file of at most {} MiB", Record::MAX_BYTES >> 20);
        return Err(StoreError::Damaged(path.into(), cause));
    }
    fs::read(path).map_err(StoreError::at(path))
}

/// The one key that every version of a TOML file has.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Reads a TOML file of a version up to `newest`. `None` if there is no file.
pub(super) fn read_toml<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<Option<T>> {
    if !path.exists() {
        return Ok(None);
    }
    let damaged = |cause: String| StoreError::Damaged(path.into(), cause);
    // An editor may have saved it with a byte-order mark, which this follows.
    let bytes = read(path)?;
    let (text, encoding, is_garbled) =
        Encoding::for_label(b"utf-8").expect("it is known").decode(&bytes);
    if is_garbled {
        return Err(damaged(format!("it is not clean {}", encoding.name())));
    }
    let locate = |error: toml::de::Error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start).min(text.len())];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        damaged(format!("line {line}: {}", error.message()))
    };
    let Versioned { version } = toml::from_str(&text).map_err(locate)?;
    if !(1..=newest).contains(&version) {
        return Err(damaged(format!("it has version {version}, and this mnk reads 1 to {newest}")));
    }
    toml::from_str(&text).map_err(locate)
}

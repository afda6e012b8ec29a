//! Saved games, which are SGF files.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use mnk_rules::{Format, Record};

use super::file::{self, MAX_NAME, StoreError};
use crate::play::session::Session;

/// A game on disk.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    /// `None` for a game that was only saved as it was played.
    pub(crate) name: Option<String>,
    /// How long before the listing it was saved.
    pub(crate) age: Duration,
    /// The game, or why it cannot be read.
    pub(crate) session: Result<Session, String>,
}

/// Whether `name` is short and plain enough to be a file's name on any system.
pub(crate) fn fits_name(name: &str) -> bool {
    name.chars().count() <= MAX_NAME
        && name.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
}

/// The text of a save, and what of an opened record it leaves out, such as "passes; move times".
pub(super) fn to_sgf(session: &Session) -> Result<(String, Option<String>), StoreError> {
    let written = Format::Sgf.write(&[session.to_record()])?;
    let lost = Vec::from_iter(written.dropped());
    Ok((written.text().to_owned(), (!lost.is_empty()).then(|| lost.join("; "))))
}

/// What the opened record held and a save of `session` does not.
pub(crate) fn losses(session: &Session) -> Option<String> {
    to_sgf(session).ok()?.1
}

pub(super) fn read(path: &Path) -> Result<Session, StoreError> {
    let record = Record::read(&file::read(path)?)
        .map_err(|error| StoreError::Damaged(format!("{}: {error}", path.display())))?;
    Ok(Session::from_record(record))
}

/// The games in a folder, the latest first. Each is read when the iterator reaches it.
pub(super) fn in_folder(folder: &Path) -> impl Iterator<Item = Entry> + use<> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    let mut paths: Vec<PathBuf> =
        files.filter(|path| path.extension() == Some("sgf".as_ref())).collect();
    paths.sort_by_cached_key(|path| {
        Reverse((path.metadata().and_then(|file| file.modified()).ok(), path.clone()))
    });
    paths.into_iter().map(|path| Entry {
        name: path.file_stem().map(|stem| stem.to_string_lossy().into_owned()),
        age: age(&path).unwrap_or_default(),
        session: read(&path).map_err(|error| error.to_string()),
        path,
    })
}

fn age(path: &Path) -> Option<Duration> {
    path.metadata().ok()?.modified().ok()?.elapsed().ok()
}

//! Saved games, which are SGF files.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::{DateTime, Local};
use mnk_play::{Session, Summary};
use mnk_rules::{Collection, Encoding, Format, Hints, Record, Written};

use super::file::{self, MAX_NAME, Result, StoreError};

/// A game on disk. Its file is read when the game is first asked for, so a long list costs little.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    /// `None` for a game that was only saved as it was played.
    pub(crate) name: Option<String>,
    modified: SystemTime,
    session: OnceCell<Result<Box<Session>, String>>,
}

impl Entry {
    /// The game, or why it cannot be read.
    pub(crate) fn session(&self) -> Result<&Session, &str> {
        let read = || {
            Ok(Session::from_record(read(&self.path, None).map_err(|it| it.to_string())?).into())
        };
        self.session.get_or_init(read).as_deref().map_err(String::as_str)
    }

    pub(crate) fn summary(&self) -> Summary {
        Summary::new(self.session().ok(), &date(self.modified))
    }
}

/// What names a game to a page or in a ticket: the names of its folder and of its file.
pub(super) fn place_of(path: &Path) -> String {
    let names = [path.parent().and_then(Path::file_name), path.file_name()];
    names.map(|name| name.unwrap_or_default().to_string_lossy()).join("/")
}

/// The local day, as SGF writes it.
pub(super) fn date(time: SystemTime) -> String {
    // A file may claim any time at all.
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    let time = i64::try_from(seconds).ok().and_then(|seconds| DateTime::from_timestamp(seconds, 0));
    time.unwrap_or_default().with_timezone(&Local).date_naive().to_string()
}

/// Whether `name` is short and plain enough to be a file's name on any system.
pub(crate) fn fits_name(name: &str) -> bool {
    name.chars().count() <= MAX_NAME
        && name.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
}

pub(super) fn to_sgf(record: &Record) -> Result<Written> {
    Ok(Format::Sgf.write(std::slice::from_ref(record))?)
}

/// What the opened record held and its save does not, such as "move times".
pub(super) fn losses(record: &Record) -> String {
    to_sgf(record).map_or(String::new(), |written| Vec::from_iter(written.dropped()).join("; "))
}

pub(super) fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Record> {
    let record =
        Collection::new(file::read(path)?, encoding, Hints::new()).and_then(Record::try_from);
    record.map_err(|error| StoreError::Damaged(path.into(), error.to_string()))
}

/// Refuses a file that a save would put a wrong or partial reading in the place of.
pub(super) fn check_replaceable(path: &Path) -> Result<()> {
    if !Collection::is_clean_utf8(file::read(path)?) {
        return Err(StoreError::NotUtf8(path.to_owned()));
    }
    read(path, None).map(drop)
}

/// The games in some folders, the latest first.
pub(super) fn list(folders: &[&Path], are_named: bool) -> Vec<Entry> {
    let files = folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|file| file.path());
    let entry = |path: PathBuf| Entry {
        name: path.file_stem().filter(|_| are_named).map(|stem| stem.to_string_lossy().into()),
        modified: file::modified(&path).unwrap_or(SystemTime::UNIX_EPOCH),
        session: OnceCell::new(),
        path,
    };
    let mut entries =
        Vec::from_iter(files.filter(|path| path.extension() == Some("sgf".as_ref())).map(entry));
    entries.sort_by(|a, b| (b.modified, b.path.as_os_str()).cmp(&(a.modified, a.path.as_os_str())));
    entries
}

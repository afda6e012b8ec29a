//! A saved game: SGF, with who plays which side in two tags.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use mnk_ai::Level;
use mnk_rules::{Player, Record};

use super::StoreError;
use crate::play::session::{Session, Side};

pub(super) const MAX_NAME: usize = 40;

const SIDE_TAG: &str = "side";
const LEVEL_TAG: &str = "level";

/// A game on disk.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    /// `None` for a game that was only saved as it was played.
    pub(crate) name: Option<String>,
    /// The game, or why it cannot be read.
    pub(crate) session: Result<Session, String>,
}

/// Whether `name` is short and plain enough to be a file's name on any system.
pub(crate) fn fits_name(name: &str) -> bool {
    name.chars().count() <= MAX_NAME
        && name.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
}

pub(super) fn to_sgf(session: &Session) -> String {
    let setup = session.setup();
    let name = |player| {
        if setup.side.includes(player) {
            "Human".to_owned()
        } else {
            format!("mnk ({})", setup.level)
        }
    };
    Record::new(session.whole_game())
        .with_name(Player::X, &name(Player::X))
        .with_name(Player::O, &name(Player::O))
        .with_tag(SIDE_TAG, &setup.side.to_string())
        .with_tag(LEVEL_TAG, &setup.level.to_string())
        .to_sgf()
}

/// In another program's file, which has no tags, the player takes the side to move.
pub(super) fn read(path: &Path) -> Result<Session, StoreError> {
    let record = Record::read(&super::read(path)?)
        .map_err(|error| StoreError::Damaged(format!("{}: {error}", path.display())))?;
    let side = record.tag(SIDE_TAG).and_then(|side| Side::from_str(side, true).ok());
    let side = side.unwrap_or(Side::of(record.game().position().side()));
    let level = record.tag(LEVEL_TAG).and_then(|level| level.parse().ok()).unwrap_or(Level::Max);
    Ok(Session::new(record.into_game(), side, level))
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
        session: read(&path).map_err(|error| error.to_string()),
        path,
    })
}

//! A saved game: SGF, with who plays which side in two tags.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, slice};

use clap::ValueEnum;
use mnk_ai::Level;
use mnk_rules::{Format, Player, Record, Written};

use super::file::{self, MAX_NAME, StoreError};
use crate::play::session::{Session, Side};

const HUMAN: &str = "Human";
const SIDE_TAG: &str = "side";
const LEVEL_TAG: &str = "level";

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

pub(super) fn to_sgf(session: &Session) -> Result<String, StoreError> {
    let setup = session.setup();
    let mut record = merge_with_source(session).0;
    for player in Player::ALL {
        // A name that we gave follows a change of side or level. Any other stays.
        let is_ours =
            record.name(player).is_none_or(|name| name == HUMAN || name.starts_with("mnk ("));
        if is_ours && !session.is_inherited() {
            let ai = format!("mnk ({})", setup.level);
            record =
                record.with_name(player, if setup.side.includes(player) { HUMAN } else { &ai });
        }
    }
    let record = record
        .with_tag(SIDE_TAG, &setup.side.to_string())
        .with_tag(LEVEL_TAG, &setup.level.to_string());
    Ok(Format::Sgf.write(&[record])?.text().to_owned())
}

/// What the opened record held and a save of `session` does not.
pub(crate) fn losses(session: &Session) -> Option<String> {
    let lost = merge_with_source(session).1;
    (!lost.is_empty()).then(|| lost.join("; "))
}

/// The game in hand with what still applies of the record that was opened, and the kinds left out.
fn merge_with_source(session: &Session) -> (Record, Vec<String>) {
    let game = session.whole_game();
    let Some(source) = session.source() else { return (Record::new(game), Vec::new()) };
    if source.game().moves() == game.moves() {
        return (source.clone(), dropped(Format::Sgf, source));
    }
    let shared = game.moves().iter().zip(source.game().moves()).take_while(|(a, b)| a == b).count();
    let mut kept = Record::new(game);
    let mut left = source.clone().with_tag(SIDE_TAG, "").with_tag(LEVEL_TAG, "");
    for player in Player::ALL {
        kept = kept.with_name(player, source.name(player).unwrap_or_default());
        left = left.with_name(player, "");
    }
    for ply in 0..=shared {
        kept = kept.with_comment(ply, source.comment(ply).unwrap_or_default());
        left = left.with_comment(ply, "");
    }
    // Text holds only the moves, so it names everything else that is left.
    (kept, dropped(Format::Text, &left))
}

fn dropped(format: Format, record: &Record) -> Vec<String> {
    let written = format.write(slice::from_ref(record));
    written.iter().flat_map(Written::dropped).map(String::from).collect()
}

/// In another program's file, which has no tags, the player takes the side to move.
pub(super) fn read(path: &Path) -> Result<Session, StoreError> {
    let record = Record::read(&file::read(path)?)
        .map_err(|error| StoreError::Damaged(format!("{}: {error}", path.display())))?;
    let side = record.tag(SIDE_TAG).and_then(|side| Side::from_str(side, true).ok());
    let side = side.unwrap_or(Side::of(record.game().position().side()));
    let level = record.tag(LEVEL_TAG).and_then(|level| level.parse().ok()).unwrap_or(Level::Max);
    Ok(Session::from_record(record, side, level))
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

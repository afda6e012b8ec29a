//! A collection of games: one file, or all the files of a folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mnk_rules::database::Database;
use mnk_rules::{Collection, Encoding, Hints, Record};

use super::{Source, explain};
use crate::exit::{bad_input, refuse, warn};

/// The games at `path`. Those that cannot be read are left out, with one warning.
pub(crate) fn read(
    path: &Path,
    encoding: Option<&'static Encoding>,
    hints: Hints,
) -> Result<Database> {
    let (mut database, mut bytes, mut skipped) = (Database::default(), 0, Vec::new());
    let (name, is_folder) = (path.display(), path.is_dir());
    for file in if is_folder { files_in(path)? } else { vec![path.to_owned()] } {
        match open(&file, encoding, hints) {
            Ok((games, size)) => {
                bytes += size;
                if bytes > Record::MAX_BYTES
                    || database.entries().len() + games.game_count() > Record::MAX_GAMES
                {
                    refuse!(
                        "{name}: past the limit of {} MiB or {} games",
                        Record::MAX_BYTES >> 20,
                        Record::MAX_GAMES
                    );
                }
                database.add(&Source::name_of(&file), games);
            }
            Err(error) if is_folder => skipped.push(error),
            Err(error) => return Err(error),
        }
    }
    if let Some(first) = skipped.first() {
        warn(format_args!("files left out: {}; the first is {first:#}", skipped.len()));
    }
    match (database.unread(), database.entries()) {
        (Some((_, first)), []) => refuse!("{first}"),
        (None, []) => refuse!("{name} holds no games"),
        _ => warn_of_unread(&database),
    }
    database.encoding_warning().into_iter().for_each(|it| warn(format_args!("{name}: {it}")));
    Ok(database)
}

pub(crate) fn warn_of_unread(database: &Database) {
    if let Some((count, first)) = database.unread() {
        warn(format_args!("games left out: {count}; the first is {first}"));
    }
}

/// A file's games, and its size once it is unpacked.
pub(super) fn open(
    path: &Path,
    encoding: Option<&'static Encoding>,
    hints: Hints,
) -> Result<(Collection, usize)> {
    let source = Source::open(path)?;
    let name = source.name().to_owned();
    let read = Collection::unpack(source.read_up_to(Record::MAX_BYTES)?, Record::MAX_BYTES)
        .and_then(|file| {
            let size = file.len();
            Ok((Collection::new(file, encoding, hints)?, size))
        });
    read.map_err(|error| explain(&error, error.needs_hints())).context(name)
}

/// In the order of their names, with those of the folders within. Hidden ones are passed over.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let failure = |error| bad_input(format_args!("{}: {error}", folder.display()));
    let mut entries =
        fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(failure)?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries {
        // A link to a folder is not followed, since it may lead in a circle.
        match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            true => files.extend(files_in(&entry.path())?),
            false => files.extend(Some(entry.path()).filter(|path| path.is_file())),
        }
    }
    Ok(files)
}

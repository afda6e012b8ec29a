//! The results file: the games against each level, and the progress in puzzles and lessons, in TOML.

use std::fs;
use std::path::Path;

use mnk_play::{Achievement, Results};

use super::file::{self, Result, StoreError};
use super::lock;

/// A missing file holds no results.
pub(super) fn read(path: &Path) -> Result<Results> {
    Ok(file::read_toml(path, Results::VERSION)?.unwrap_or_default())
}

pub(super) fn with(mut results: Results, new: &[Achievement]) -> Results {
    new.iter().for_each(|achievement| results.add(achievement));
    results
}

/// Adds to the file. Windows take turns at this, or one would write over what another has added since it read.
pub(super) fn add(path: &Path, new: &[Achievement]) -> Result<()> {
    file::create_folder(path.parent().expect("the file is in a folder"))?;
    let turn = fs::File::create(path.with_extension("lock")).map_err(StoreError::at(path))?;
    // On a file system without locks, an unguarded save is better than none.
    let _ = turn.lock();
    let text = |results| toml::to_string(&with(results, new)).expect("tables of numbers are TOML");
    let added = read(path).and_then(|results| file::write(path, &text(results)));
    lock::release(&turn);
    added
}

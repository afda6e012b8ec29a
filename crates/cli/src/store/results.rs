//! The results file: the games won, drawn and lost against each level, in TOML.

use std::fs;
use std::path::Path;

use mnk_ai::{Level, Value};
use mnk_play::Results;
use mnk_rules::Rules;
use serde::{Deserialize, Serialize};

use super::file::{self, Result, StoreError};
use super::lock;

const VERSION: u32 = 1;

/// Unknown keys are refused, because the next write would drop them.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    #[serde(default)]
    games: Results,
}

/// A missing file holds no results.
pub(super) fn read(path: &Path) -> Result<Results> {
    Ok(file::read_toml::<File>(path, VERSION)?.map(|file| file.games).unwrap_or_default())
}

pub(super) fn with(mut results: Results, games: &[(Rules, Level, Value)]) -> Results {
    games.iter().for_each(|&(rules, level, result)| results.add(rules, level, result));
    results
}

/// Adds `games` to the file. Windows take turns at this, or one would write over what another has added since it read.
pub(super) fn add(path: &Path, games: &[(Rules, Level, Value)]) -> Result<()> {
    file::create_folder(path.parent().expect("the file is in a folder"))?;
    let turn = fs::File::create(path.with_extension("lock")).map_err(StoreError::at(path))?;
    // On a file system without locks, an unguarded save is better than none.
    let _ = turn.lock();
    let added = read(path).and_then(|results| {
        let file = File { version: VERSION, games: with(results, games) };
        file::write(path, &toml::to_string(&file).expect("tables of numbers are TOML"))
    });
    lock::release(&turn);
    added
}

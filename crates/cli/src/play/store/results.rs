//! The results file: the games won, drawn and lost against each level, in TOML.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::file::{self, StoreError};
use crate::play::results::Results;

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
pub(super) fn read(path: &Path) -> Result<Results, StoreError> {
    Ok(file::read_toml::<File>(path, VERSION)?.map(|file| file.games).unwrap_or_default())
}

pub(super) fn write(path: &Path, results: &Results) -> Result<(), StoreError> {
    let file = File { version: VERSION, games: results.clone() };
    file::write(path, &toml::to_string(&file).expect("tables of numbers are TOML"))
}

//! The settings file: the choices of the last game, in TOML.

use std::path::Path;

use mnk_play::Setup;
use mnk_rules::Rule;
use serde::Deserialize;

use super::file::{self, StoreError};

/// The newest version. Version 2 adds gravity, renju, caro, swap2, clocks and numbered levels, and
/// is written only for those.
const VERSION: u32 = 2;

/// Unknown keys are refused, because the next write would drop them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    game: Option<String>,
    side: Option<String>,
    level: Option<String>,
    clock: Option<String>,
    #[serde(default)]
    swap2: bool,
}

pub(super) fn to_toml(Setup { rules, seating, level, clock, swap2 }: Setup) -> String {
    let is_old_game = !rules.has_gravity()
        && [Rule::Freestyle, Rule::Exact, Rule::Misere].contains(&rules.rule());
    let version =
        if is_old_game && !swap2 && clock.is_none() && level.name().is_some() { 1 } else { 2 };
    let swap2 = if swap2 { "swap2 = true\n" } else { "" };
    let clock = clock.map(|clock| format!("clock = \"{clock}\"\n")).unwrap_or_default();
    format!(
        "version = {version}\ngame = \"{rules}\"\nside = \"{seating}\"\nlevel = \"{level}\"\n{clock}{swap2}"
    )
}

/// A missing file holds the choices of a first game.
pub(super) fn read(path: &Path) -> Result<Setup, StoreError> {
    let Some(file) = file::read_toml(path, VERSION)? else { return Ok(Setup::first()) };
    choices(file).map_err(|cause| StoreError::Damaged(format!("{}: {cause}", path.display())))
}

fn choices(file: File) -> Result<Setup, String> {
    let mut setup = Setup { swap2: file.swap2, ..Setup::default() };
    if let Some(game) = file.game {
        setup.rules = game.parse().map_err(|error| format!("game: {error}"))?;
    }
    if let Some(side) = file.side {
        setup.seating = side.parse().map_err(|error| format!("side: {error}"))?;
    }
    if let Some(level) = file.level {
        setup.level = level.parse().map_err(|error| format!("level: {error}"))?;
    }
    if let Some(clock) = file.clock {
        setup.clock = Some(clock.parse().map_err(|error| format!("clock: {error}"))?);
    }
    Ok(setup)
}

//! The settings file: the choices of the last game, in TOML.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use mnk_play::Setup;
use mnk_rules::{OpeningRule, Rule};
use serde::Deserialize;
use toml::Value;

use super::file::{self, Result, StoreError};

/// The newest version. Version 2 adds gravity, renju, caro, swap2, clocks and numbered levels, and
/// version 3 the other opening rules. Each is written only for what it adds.
const VERSION: u32 = 3;

/// Unknown keys are refused, because the next write would drop them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    game: Option<Value>,
    side: Option<Value>,
    level: Option<Value>,
    clock: Option<Value>,
    #[serde(default)]
    swap2: bool,
    opening: Option<Value>,
}

pub(super) fn to_toml(Setup { rules, seating, level, clock, opening }: Setup) -> String {
    let is_old_game = !rules.has_gravity()
        && [Rule::Freestyle, Rule::Exact, Rule::Misere].contains(&rules.rule());
    let (version, opening) = match opening {
        None if is_old_game && clock.is_none() && level.name().is_some() => (1, String::new()),
        None => (2, String::new()),
        Some(OpeningRule::Swap2) => (2, "swap2 = true\n".into()),
        Some(rule) => (3, format!("opening = \"{rule}\"\n")),
    };
    let clock = clock.map(|clock| format!("clock = \"{clock}\"\n")).unwrap_or_default();
    format!(
        "version = {version}\ngame = \"{rules}\"\nside = \"{seating}\"\nlevel = \"{level}\"\n{clock}{opening}"
    )
}

/// A missing file holds the choices of a first game.
pub(super) fn read(path: &Path) -> Result<Setup> {
    let Some(file) = file::read_toml::<File>(path, VERSION)? else { return Ok(Setup::first()) };
    let usual = Setup::default();
    Ok(Setup {
        rules: parse(path, "game", file.game)?.unwrap_or(usual.rules),
        seating: parse(path, "side", file.side)?.unwrap_or(usual.seating),
        level: parse(path, "level", file.level)?.unwrap_or(usual.level),
        clock: parse(path, "clock", file.clock)?,
        opening: parse(path, "opening", file.opening)?.or(file.swap2.then_some(OpeningRule::Swap2)),
    })
}

/// A number needs no quotes.
fn parse<T: FromStr<Err: Display>>(
    path: &Path,
    key: &str,
    value: Option<Value>,
) -> Result<Option<T>> {
    let damaged = |error| StoreError::Damaged(path.into(), format!("{key}: {error}"));
    let text = value.map(|value| value.as_str().map_or_else(|| value.to_string(), String::from));
    text.map(|text| text.parse().map_err(damaged)).transpose()
}

//! Our own text form: a position on each line.

use super::error::Place;
use super::{ReadError, Record};
use crate::{Game, Hints};

pub(super) fn read(text: &str, hints: Hints) -> impl Iterator<Item = Result<Record, ReadError>> {
    let lines = (1..).map(Place::line).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).map(
        move |(place, line)| {
            Game::parse_with(line, hints).map(Record::new).map_err(|error| place.error(error))
        },
    )
}

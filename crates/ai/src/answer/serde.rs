//! Refuses to read an answer that contradicts itself.

use std::collections::HashSet;
use std::fmt;

use mnk_rules::Cell;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::analysis::{Analysis, BestLine, MoveValue};
use super::level::Level;
use super::value::Value;
use super::verdict::Verdict;

/// Reads a struct's fields as the derive would, and refuses them unless `$check` passes.
macro_rules! deserialize_checked {
    ($Type:ident { $($field:ident),* }, $check:expr) => {
        #[allow(non_camel_case_types)]
        impl<'de> ::serde::Deserialize<'de> for $Type {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                // Each field's type is a parameter of the field's own name, and so is inferred.
                #[derive(::serde::Deserialize)]
                struct $Type<$($field),*> { $($field: $field),* }

                let $Type { $($field),* } = ::serde::Deserialize::deserialize(from)?;
                let read = Self { $($field),* };
                $check(&read).map(|()| read).map_err(::serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use deserialize_checked;

deserialize_checked!(
    Verdict { value, win_ruled_out, pv, plies, score, depth, nodes, elapsed, source },
    check_verdict
);
deserialize_checked!(MoveValue { cell, value, plies, score }, check_move);
deserialize_checked!(BestLine { move_value, pv }, check_line);
deserialize_checked!(Analysis { moves, lines, depth, nodes, elapsed, source }, check_analysis);

pub(crate) type Check = Result<(), &'static str>;

fn check_verdict(verdict: &Verdict) -> Check {
    let agrees = verdict.win_ruled_out == verdict.is_win_ruled_out();
    require(agrees, "`win_ruled_out` contradicts `value`")?;
    check_plies(verdict.value, verdict.plies)?;
    require(are_distinct(verdict.pv.iter().copied()), "`pv` plays a cell twice")
}

fn check_move(entry: &MoveValue) -> Check {
    require(entry.plies != Some(0), "a move's `plies` count the move, so they cannot be 0")?;
    check_plies(entry.value, entry.plies)
}

fn check_line(line: &BestLine) -> Check {
    require(line.pv.first() == Some(&line.move_value.cell), "`pv` does not start with its move")?;
    require(are_distinct(line.pv.iter().copied()), "`pv` plays a cell twice")
}

fn check_analysis(Analysis { moves, lines, .. }: &Analysis) -> Check {
    require(are_distinct(moves.iter().map(MoveValue::cell)), "`moves` has a cell twice")?;
    let are_first =
        lines.iter().map(BestLine::move_value).eq(moves.iter().take(lines.len().max(1)));
    require(are_first, "`lines` are not those of the first `moves`")
}

fn check_plies(value: Option<Value>, plies: Option<u32>) -> Check {
    let is_decided = matches!(value, Some(Value::Win | Value::Loss));
    require(is_decided || plies.is_none(), "only a win or a loss has `plies`")
}

fn are_distinct(mut cells: impl Iterator<Item = Cell>) -> bool {
    let mut seen = HashSet::new();
    cells.all(|cell| seen.insert(cell))
}

pub(crate) fn require(condition: bool, otherwise: &'static str) -> Check {
    condition.then_some(()).ok_or(otherwise)
}

/// In text a level is its name if it has one, and otherwise its number.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.name().filter(|_| serializer.is_human_readable()) {
            Some(name) => serializer.serialize_str(name),
            None => serializer.serialize_u8(self.number()),
        }
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(NameOrNumber),
            false => deserializer.deserialize_u8(NameOrNumber),
        }
    }
}

struct NameOrNumber;

impl Visitor<'_> for NameOrNumber {
    type Value = Level;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name or the number of a level")
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Level, E> {
        word.parse().map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Level, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Level, E> {
        self.visit_str(&number.to_string())
    }
}

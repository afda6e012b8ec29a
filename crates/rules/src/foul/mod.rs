//! The moves that renju forbids to x.
//!
//! The names are renju's, and count down from k: a *five* is exactly k in a row, a *four* is a set of stones that one
//! more makes a five, and a *straight four* is one that becomes a five at either end. A *three* is a set that one more
//! stone makes a straight four, where that stone is allowed and makes no five.

mod row;
#[cfg(test)]
mod tests;
mod threes;

use std::fmt;

use mnk_grid::{Direction, Pos};

use self::row::Row;
use crate::{Cell, Player};

/// The stones that may be tried to judge one move. A lattice of threes takes about a hundred.
pub const FOUL_TRIES: u32 = if cfg!(test) { 40 } else { 1 << 14 };

/// Why [`Rule::Renju`](crate::Rule::Renju) forbids a move. It displays as `a double three`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Foul {
    /// It makes more than k in a row.
    Overline,
    /// It makes two fours, which may share a line.
    DoubleFour,
    /// It makes two threes.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "an overline",
            Self::DoubleFour => "a double four",
            Self::DoubleThree => "a double three",
        })
    }
}

/// A move of x whose threes depend on so many others that the search for its [`Foul`] gave up.
///
/// The search is bounded so that no board can make it hang. Only a board that was built for the purpose comes near the bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot tell whether {cell} is a foul: its threes depend on too many others")]
#[non_exhaustive]
pub struct UndecidedFoul {
    /// The move.
    pub cell: Cell,
}

/// The search for a foul has used up its tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfTries;

/// What a cell holds; `None` off the board.
pub trait Marks: Fn(Pos) -> Option<Option<Player>> {}

impl<F: Fn(Pos) -> Option<Option<Player>>> Marks for F {}

/// The foul that a stone of x on `pos` would be, whatever `pos` holds now. Each further stone takes one of `tries`.
pub(crate) fn foul(
    marks: &impl Marks,
    pos: Pos,
    k: usize,
    tries: &mut u32,
) -> Result<Option<Foul>, OutOfTries> {
    Ok(match Shape::at(marks, pos, k) {
        Shape::Five | Shape::Allowed => None,
        Shape::Foul(foul) => Some(foul),
        Shape::Threes(extensions) => {
            threes::are_two_real(marks, pos, k, extensions, tries)?.then_some(Foul::DoubleThree)
        }
    })
}

/// What a stone's own four lines say of it.
enum Shape {
    Five,
    Foul(Foul),
    Allowed,
    /// Two or more threes, of which some may be false, by the cells that would make them straight fours.
    Threes(Vec<threes::Extension>),
}

impl Shape {
    fn at(marks: &impl Marks, pos: Pos, k: usize) -> Self {
        let rows = Direction::ALL.map(|direction| Row::through(marks, pos, direction, k));
        // A five, an overline and two fours on one line take k stones, and any other foul two lines with a three.
        let stones = rows.each_ref().map(Row::stones);
        if stones.iter().all(|&it| it < k) && stones.iter().filter(|&&it| it + 2 >= k).count() < 2 {
            return Self::Allowed;
        }
        if rows.iter().any(|row| row.run() == k) {
            return Self::Five;
        }
        if rows.iter().any(|row| row.run() > k) {
            return Self::Foul(Foul::Overline);
        }
        // A lone stone is no four and no three, or a small k would forbid nearly every first move.
        if k >= 3 && rows.iter().map(Row::fours).sum::<usize>() >= 2 {
            return Self::Foul(Foul::DoubleFour);
        }
        if k < 4 || rows.iter().filter(|row| row.extensions().next().is_some()).count() < 2 {
            return Self::Allowed;
        }
        let mut extensions = vec![];
        for (three, row) in rows.iter().enumerate() {
            extensions.extend(row.extensions().map(|pos| threes::Extension::new(pos, three)));
        }
        Self::Threes(extensions)
    }
}

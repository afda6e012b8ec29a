//! The lines of a grid as an answer. They are written as they are read, since a grid may be large.

use std::fmt;

use mnk_grid::{Direction, Grid, LineView};
use serde::{Serialize, Serializer};

/// The lines in some directions. In JSON each direction is one field, which is named after it.
pub(super) struct Listing<'a> {
    pub(super) grid: &'a Grid<i64>,
    pub(super) directions: &'a [Direction],
    /// What each number is padded to in text.
    pub(super) width: usize,
}

fn name(direction: Direction) -> &'static str {
    match direction {
        Direction::Horizontal => "rows",
        Direction::Vertical => "columns",
        Direction::Falling => "falling",
        Direction::Rising => "rising",
    }
}

impl fmt::Display for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for &direction in self.directions {
            if self.directions.len() > 1 {
                write!(f, "{gap}{gap}{}:", name(direction))?;
                gap = "\n";
            }
            for line in self.grid.lines(direction) {
                for number in line {
                    write!(f, "{gap}{number:0$}", self.width)?;
                    gap = " ";
                }
                gap = "\n";
            }
        }
        Ok(())
    }
}

impl Serialize for Listing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lines = |direction| List(self.grid.lines(direction).map(LineView::iter).map(List));
        serializer.collect_map(self.directions.iter().map(|&it| (name(it), lines(it))))
    }
}

/// Serializes an iterator without collecting it.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

//! The lines of a grid, or the whole of it, as answers.

use std::fmt;

use mnk_grid::{Direction, Grid, LineView};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// The lines in one direction. In JSON they are one field, named after the direction.
pub(super) struct Listing<'a> {
    grid: &'a Grid<i64>,
    direction: Direction,
}

impl<'a> Listing<'a> {
    pub(super) fn new(grid: &'a Grid<i64>, direction: Direction) -> Self {
        Self { grid, direction }
    }

    fn name(&self) -> &'static str {
        match self.direction {
            Direction::Horizontal => "rows",
            Direction::Vertical => "columns",
            Direction::Falling => "falling",
            Direction::Rising => "rising",
        }
    }

    /// Pads each number to `width`.
    fn write(&self, f: &mut fmt::Formatter<'_>, width: usize) -> fmt::Result {
        for (index, line) in self.grid.lines(self.direction).enumerate() {
            let mut gap = if index == 0 { "" } else { "\n" };
            for number in line {
                write!(f, "{gap}{number:width$}")?;
                gap = " ";
            }
        }
        Ok(())
    }
}

impl fmt::Display for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl Serialize for Listing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lines = List(self.grid.lines(self.direction).map(LineView::iter).map(List));
        let mut object = serializer.serialize_map(Some(1))?;
        object.serialize_entry(self.name(), &lines)?;
        object.end()
    }
}

/// Serializes an iterator without collecting it.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Both families of diagonals.
#[derive(Serialize)]
pub(super) struct Diagonals<'a> {
    #[serde(flatten)]
    rising: Listing<'a>,
    #[serde(flatten)]
    falling: Listing<'a>,
}

impl<'a> Diagonals<'a> {
    pub(super) fn new(grid: &'a Grid<i64>) -> Self {
        let family = |direction| Listing::new(grid, direction);
        Self { rising: family(Direction::Rising), falling: family(Direction::Falling) }
    }
}

impl fmt::Display for Diagonals<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rising:\n{}\n\nfalling:\n{}", self.rising, self.falling)
    }
}

/// A grid with its columns aligned.
pub(super) struct Picture(pub(super) Grid<i64>);

impl Picture {
    fn number_width(&self) -> usize {
        let numbers = self.0.as_slice();
        let extremes = [numbers.iter().min(), numbers.iter().max()].into_iter().flatten();
        extremes.map(|number| number.to_string().len()).max().unwrap_or(0)
    }

    pub(super) fn line_bytes(&self) -> usize {
        (self.0.width() * (self.number_width() + 1)).saturating_sub(1)
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Listing::new(&self.0, Direction::Horizontal).write(f, self.number_width())
    }
}

impl Serialize for Picture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Listing::new(&self.0, Direction::Horizontal).serialize(serializer)
    }
}

//! Threats by the names that players of five in a row give them.
//!
//! Each line through a stone is played as a game of its own, so the names follow the rule in force: under `+exact`, a
//! four that could only become six is no four.

use std::fmt;

use mnk_grid::{Grid, Line};
use mnk_rules::variant::Properties;
use mnk_rules::{Cell, Player, Position, Rules};

use super::tactics::{threats, turn_of};

const FIVE: usize = 5;

/// What one stone makes in a game of five in a row, from the least to the most. It displays as `an open three`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Threat {
    /// Three stones that one more makes an open four.
    OpenThree,
    /// Four stones that one more makes five.
    Four,
    /// Two open threes.
    DoubleThree,
    /// A four and an open three.
    FourThree,
    /// Two fours.
    DoubleFour,
    /// Four stones in a row that become five at either end.
    OpenFour,
}

impl fmt::Display for Threat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::OpenThree => "an open three",
            Self::Four => "a four",
            Self::DoubleThree => "a double three",
            Self::FourThree => "a four-three",
            Self::DoubleFour => "a double four",
            Self::OpenFour => "an open four",
        })
    }
}

impl Threat {
    /// Whether the game is one in which threats have these names.
    pub(super) fn has_names(rules: Rules) -> bool {
        rules.k() == FIVE && !rules.has_gravity() && rules.variant().has(Properties::LINE_WINS)
    }

    /// Whether it is two threats at once.
    pub(super) fn is_double(self) -> bool {
        matches!(self, Self::DoubleThree | Self::FourThree | Self::DoubleFour)
    }

    /// What a stone of `player` on the empty `cell` would make, short of five.
    pub(super) fn at(player: Player, position: &Position, cell: Cell) -> Option<Self> {
        let rules = position.rules();
        let pos = rules.pos(cell).filter(|_| Self::has_names(rules))?;
        let on_line = |line: Line| {
            let made = on_row(&as_row(player, position, line)?, line.offset_of(pos)?)?;
            (made != Self::OpenThree || is_real_three(player, position, cell, line)).then_some(made)
        };
        let made: Vec<Self> = rules.size().lines_through(pos).filter_map(on_line).collect();
        let count = |threat| made.iter().filter(|&&it| it == threat).count();
        let combined = match (count(Self::Four), count(Self::OpenThree)) {
            (2.., _) => Some(Self::DoubleFour),
            (1, 1..) => Some(Self::FourThree),
            (0, 2..) => Some(Self::DoubleThree),
            _ => None,
        };
        made.iter().copied().chain(combined).max()
    }

    /// Each cell on which `player` would make something.
    pub(super) fn all(player: Player, position: &Position) -> Vec<(Self, Cell)> {
        let made = |cell| Some((Self::at(player, position, cell)?, cell));
        turn_of(player, position).legal_moves().filter_map(made).collect()
    }
}

/// Whether the three that `cell` makes along `line` can become an open four without a foul on another line.
fn is_real_three(player: Player, position: &Position, cell: Cell, line: Line) -> bool {
    let rules = position.rules();
    let extends = |next: Position| {
        let (next, row) = (turn_of(player, &next), as_row(player, &next, line));
        let mut cells = line.positions().filter_map(|pos| rules.cell(pos)).enumerate();
        cells.any(|(column, other)| {
            next.foul_at(other).is_none()
                && row.as_ref().and_then(|row| on_row(row, column)) == Some(Threat::OpenFour)
        })
    };
    !rules.variant().has_fouls(player) || turn_of(player, position).after(cell).is_ok_and(extends)
}

/// `line` as a board of one row with `player` to move, unless it holds too little for one stone to make a three.
fn as_row(player: Player, position: &Position, line: Line) -> Option<Position> {
    let marks = || line.positions().map(|pos| position.marks()[pos]);
    if marks().filter(|&mark| mark == Some(player)).count() < 2 {
        return None;
    }
    let rules = Rules::new(line.len(), 1, FIVE).ok()?.with_rule(position.rules().rule()).ok()?;
    let mut row = Grid::new(rules.size(), None);
    rules.size().positions().zip(marks()).for_each(|(pos, mark)| row[pos] = mark);
    Position::from_marks(rules, row, player).ok()
}

/// What the side to move would make in `column` of a board of one row.
fn on_row(row: &Position, column: usize) -> Option<Threat> {
    let player = row.side();
    let with_stone = |row: &Position, column| {
        let next = row.after(Cell::new(column, 0)?).ok()?;
        next.outcome().is_none().then(|| turn_of(player, &next))
    };
    let has_open_four = |row: &Position| {
        let fives = Vec::from_iter(threats(player, row).into_iter().map(Cell::column));
        let is_own = |column| Cell::new(column, 0).and_then(|cell| row.get(cell)) == Some(player);
        fives.iter().any(|&left| {
            let stones = left + 1..left + FIVE;
            fives.contains(&stones.end)
                && stones.contains(&column)
                && stones.into_iter().all(is_own)
        })
    };
    let (next, old) = (with_stone(row, column)?, threats(player, row));
    match threats(player, &next).iter().filter(|five| !old.contains(five)).count() {
        0 => (column.saturating_sub(3)..=column + 3)
            .filter_map(|other| with_stone(&next, other))
            .any(|row| has_open_four(&row))
            .then_some(Threat::OpenThree),
        _ if has_open_four(&next) => Some(Threat::OpenFour),
        1 => Some(Threat::Four),
        _ => Some(Threat::DoubleFour),
    }
}

//! Who plays. A seat keeps its name, score and clock when the two exchange colours.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;
use std::time::Duration;

use mnk_rules::Player;
use mnk_rules::escape::{escape, truncate};
use serde::{Deserialize, Serialize};

const MAX_NAME: usize = 80;

/// One of the two places in a match, whichever colour it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    /// It has x when the match starts.
    First,
    /// It has o then.
    Second,
}

impl Seat {
    /// Both, in order.
    pub const ALL: [Self; 2] = [Self::First, Self::Second];

    /// The one that starts with `player`.
    pub fn starting_as(player: Player) -> Self {
        if player == Player::X { Self::First } else { Self::Second }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }

    pub(crate) fn number(self) -> u8 {
        self as u8 + 1
    }
}

/// Who holds a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    /// A person at this host.
    Here,
    /// The AI, whose moves are searches for the host to run.
    Ai,
    /// A person at another host, in a match that this one [follows](crate::Controller::follow).
    Elsewhere,
}

/// Who plays each colour. Its text says which of them people play: `x`, `o`, `both` or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    /// Who plays x.
    pub x: Holder,
    /// Who plays o.
    pub o: Holder,
}

impl Seating {
    /// A person here plays x against the AI.
    pub const X: Self = Self { x: Holder::Here, o: Holder::Ai };
    /// A person here plays o against the AI.
    pub const O: Self = Self { x: Holder::Ai, o: Holder::Here };
    /// Two people share this host.
    pub const BOTH: Self = Self { x: Holder::Here, o: Holder::Here };
    /// The AI plays itself.
    pub const NONE: Self = Self { x: Holder::Ai, o: Holder::Ai };
    /// Those four, which need no other host.
    pub const LOCAL: [Self; 4] = [Self::X, Self::O, Self::BOTH, Self::NONE];
    pub(crate) const ELSEWHERE: Self = Self { x: Holder::Elsewhere, o: Holder::Elsewhere };

    /// The nearest of those: the AI takes the place of a person elsewhere.
    #[must_use]
    pub fn local(self) -> Self {
        match (self.x, self.o) {
            (Holder::Elsewhere, Holder::Here) => Self::O,
            (Holder::Elsewhere, _) | (_, Holder::Elsewhere) => Self::X,
            _ => self,
        }
    }

    /// A person here plays `player` against the AI.
    pub fn of(player: Player) -> Self {
        if player == Player::X { Self::X } else { Self::O }
    }
}

impl fmt::Display for Seating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.x, self.o) {
            (Holder::Ai, Holder::Ai) => "none",
            (_, Holder::Ai) => "x",
            (Holder::Ai, _) => "o",
            _ => "both",
        })
    }
}

impl FromStr for Seating {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = Self::LOCAL.into_iter().find(|it| word.eq_ignore_ascii_case(&it.to_string()));
        named.ok_or("the sides are x, o, both and none")
    }
}

#[derive(Clone, Debug)]
pub(super) struct Occupant {
    pub(super) seat: Seat,
    pub(super) holder: Holder,
    pub(super) name: Option<String>,
    /// In earlier games.
    pub(super) wins: usize,
    pub(super) time_left: Duration,
    /// The number of its moves whose increments are in that time.
    pub(super) increments: usize,
}

impl Occupant {
    pub(super) fn is_person(&self) -> bool {
        self.holder != Holder::Ai
    }

    /// A blank name is no name.
    pub(super) fn set_name(&mut self, name: &str) {
        self.name = Some(truncate(&escape(name.trim()), MAX_NAME)).filter(|name| !name.is_empty());
    }
}

/// The two seats, by the colour that each plays now.
#[derive(Clone, Debug)]
pub(super) struct Seats([Occupant; 2]);

impl Seats {
    pub(super) fn new(Seating { x, o }: Seating) -> Self {
        Self([(Seat::First, x), (Seat::Second, o)].map(|(seat, holder)| Occupant {
            seat,
            holder,
            name: None,
            wins: 0,
            time_left: Duration::ZERO,
            increments: 0,
        }))
    }

    pub(super) fn seating(&self) -> Seating {
        Seating { x: self.0[0].holder, o: self.0[1].holder }
    }

    pub(super) fn set_seating(&mut self, Seating { x, o }: Seating) {
        (self.0[0].holder, self.0[1].holder) = (x, o);
    }

    pub(super) fn exchange_colours(&mut self) {
        self.0.reverse();
    }
}

impl Default for Seats {
    fn default() -> Self {
        Self::new(Seating::BOTH)
    }
}

impl Index<Player> for Seats {
    type Output = Occupant;

    fn index(&self, player: Player) -> &Occupant {
        &self.0[usize::from(player == Player::O)]
    }
}

impl IndexMut<Player> for Seats {
    fn index_mut(&mut self, player: Player) -> &mut Occupant {
        &mut self.0[usize::from(player == Player::O)]
    }
}

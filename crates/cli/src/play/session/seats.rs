//! Who plays. A seat keeps its name, score and clock when the two exchange colours.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::time::Duration;

use clap::ValueEnum;
use mnk_rules::Player;

/// Which marks people play. The AI plays the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Side {
    /// You play x, which moves first
    X,
    /// You play o
    O,
    /// Two people share the keyboard
    Both,
    /// The AI plays itself
    None,
}

impl Side {
    pub(crate) fn of(player: Player) -> Self {
        match player {
            Player::X => Self::X,
            Player::O => Self::O,
        }
    }

    pub(crate) fn includes(self, player: Player) -> bool {
        self == Self::Both || self == Self::of(player)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("no side is hidden").get_name())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Seat {
    pub(super) is_person: bool,
    pub(super) name: Option<String>,
    /// 1 or 2, which tells two players without names apart.
    pub(super) number: u8,
    /// In earlier games.
    pub(super) wins: usize,
    pub(super) time_left: Duration,
    /// The number of its moves whose increments are in that time.
    pub(super) increments: usize,
}

/// The two seats, by the colour that each plays now.
#[derive(Clone, Debug)]
pub(super) struct Seats {
    x: Seat,
    o: Seat,
}

impl Seats {
    pub(super) fn new(side: Side) -> Self {
        let seat = |number| Seat { number, ..Seat::default() };
        let mut seats = Self { x: seat(1), o: seat(2) };
        seats.set_side(side);
        seats
    }

    pub(super) fn side(&self) -> Side {
        match (self.x.is_person, self.o.is_person) {
            (true, true) => Side::Both,
            (true, false) => Side::X,
            (false, true) => Side::O,
            (false, false) => Side::None,
        }
    }

    pub(super) fn set_side(&mut self, side: Side) {
        for player in Player::ALL {
            self[player].is_person = side.includes(player);
        }
    }

    pub(super) fn exchange_colours(&mut self) {
        std::mem::swap(&mut self.x, &mut self.o);
    }
}

impl Index<Player> for Seats {
    type Output = Seat;

    fn index(&self, player: Player) -> &Seat {
        match player {
            Player::X => &self.x,
            Player::O => &self.o,
        }
    }
}

impl IndexMut<Player> for Seats {
    fn index_mut(&mut self, player: Player) -> &mut Seat {
        match player {
            Player::X => &mut self.x,
            Player::O => &mut self.o,
        }
    }
}

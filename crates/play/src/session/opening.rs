//! A session's swap2 opening: who places the stones, and who chooses a side.

use std::fmt;

use mnk_rules::{Game, Player};
use serde::{Deserialize, Serialize};

use super::{Holder, Session};
use crate::swap2::{self, FIRST_CHOICE, SECOND_CHOICE};

/// What the players have decided so far. Until a side is taken, the opener has the seat of x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Swap2 {
    adds_two: bool,
    taken: Option<Player>,
}

/// What has to be done next in the opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Place { stones: usize },
    Choose { may_add: bool },
}

/// An answer to the stones of a swap2 opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// To play this side.
    Take(Player),
    /// To place two more stones, and let the opener choose.
    AddTwo,
}

impl Swap2 {
    /// The number of stones at which a side is taken, and the seat that takes it.
    fn choice(self) -> (usize, Player) {
        if self.adds_two { (SECOND_CHOICE, Player::X) } else { (FIRST_CHOICE, Player::O) }
    }

    /// Reads the form in which it displays.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let both = |taken| [false, true].map(|adds_two| Self { adds_two, taken });
        let mut all = [None, Some(Player::X), Some(Player::O)].into_iter().flat_map(both);
        all.find(|swap2| swap2.to_string() == text)
    }
}

impl fmt::Display for Swap2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} stones", self.choice().0)?;
        self.taken.iter().try_for_each(|side| write!(f, ", {side} taken"))
    }
}

impl Session {
    /// Whether a game can have this opening from here on.
    pub(crate) fn allows_swap2(game: &Game) -> bool {
        swap2::suits(game.rules()) && !game.is_set_up() && game.moves().len() <= FIRST_CHOICE
    }

    /// The seat that acts next in the game, by the side that it has now, and what the opening asks of it.
    fn turn(&self) -> (Player, Option<Step>) {
        let Some(swap2) = self.swap2.filter(|swap2| swap2.taken.is_none()) else {
            return (self.main_line().position().side(), None);
        };
        let (stones, chooser) = swap2.choice();
        match stones.saturating_sub(self.main_line().moves().len()) {
            0 => (chooser, Some(Step::Choose { may_add: !swap2.adds_two })),
            stones => (!chooser, Some(Step::Place { stones })),
        }
    }

    /// The seat that acts next in the game: that of the side to move, except in the opening.
    pub(crate) fn actor(&self) -> Player {
        self.turn().0
    }

    /// The seat that made the game's move with this index, by the side that it has now.
    pub(super) fn mover(&self, ply: usize) -> Player {
        let (first, is_first) = match self.swap2.filter(|swap2| ply < swap2.choice().0) {
            Some(it) if it.taken == Some(!it.choice().1) => (Player::O, ply < FIRST_CHOICE),
            Some(_) => (Player::X, ply < FIRST_CHOICE),
            None => (self.main_line().start().side(), ply.is_multiple_of(2)),
        };
        if is_first { first } else { !first }
    }

    /// What the opening asks for, while the game is on show.
    pub(crate) fn opening_step(&self) -> Option<Step> {
        self.turn().1.filter(|_| self.is_live())
    }

    pub(crate) fn is_choosing(&self) -> bool {
        matches!(self.opening_step(), Some(Step::Choose { .. }))
    }

    /// False if there is no such choice now.
    pub(crate) fn choose(&mut self, choice: Choice) -> bool {
        let (chooser, Some(Step::Choose { may_add }), Some(swap2)) =
            (self.actor(), self.opening_step(), &mut self.swap2)
        else {
            return false;
        };
        match choice {
            Choice::AddTwo if !may_add => return false,
            Choice::AddTwo => swap2.adds_two = true,
            Choice::Take(side) => swap2.taken = Some(side),
        }
        self.offer = None;
        if choice == Choice::Take(!chooser) {
            self.seats.exchange_colours();
        }
        true
    }

    /// Takes back the last choice if it was made with at least `stones` on the board. False if there is none.
    pub(super) fn take_back_choice(&mut self, stones: usize) -> bool {
        let Some(swap2) = &mut self.swap2 else { return false };
        let (made_at, chooser) = swap2.choice();
        match swap2.taken.take_if(|_| made_at >= stones) {
            Some(side) if side != chooser => self.seats.exchange_colours(),
            Some(_) => {}
            None => return FIRST_CHOICE >= stones && std::mem::take(&mut swap2.adds_two),
        }
        true
    }

    /// After the game's moves have changed: choices about stones that have gone are open again, and a choice that the
    /// moves have passed by leaves the sides as they are.
    pub(super) fn fit_opening_to_game(&mut self) {
        let played = self.main_line().moves().len();
        while self.take_back_choice(played + 1) {}
        if let Some(swap2) = self.swap2.as_mut().filter(|swap2| played > swap2.choice().0) {
            swap2.taken.get_or_insert(swap2.choice().1);
        }
    }

    /// What a person has to do in the opening or, until the game has gone on, how it ended.
    pub(crate) fn opening_note(&self) -> Option<String> {
        let swap2 = self.swap2.filter(|_| self.is_live())?;
        let (stones, _) = swap2.choice();
        let (actor, other) = (self.name(self.actor()), self.name_in_sentence(!self.actor()));
        let by = if self.own_side().is_some() { String::new() } else { format!(", {actor}") };
        Some(match (self.opening_step(), swap2.taken) {
            (_, Some(side)) if self.ply() <= stones + 1 => match self.own_side() {
                Some(human) if human != side => {
                    let chooser = if self.has_guest() {
                        self.name_in_sentence(side)
                    } else {
                        "the AI".into()
                    };
                    format!("Swap2: {chooser} chose {side}. You play {human}.")
                }
                Some(human) => format!("Swap2: you play {human}."),
                None => format!("Swap2: {} chose {side}.", self.name(side)),
            },
            _ if self.holder(self.actor()) != Holder::Here => return None,
            (Some(Step::Place { stones }), _) => {
                let stones = format!("{stones} stone{}", if stones == 1 { "" } else { "s" });
                format!("Swap2{by}: place {stones}, and then {other} chooses a side.")
            }
            (Some(Step::Choose { may_add }), _) => {
                let or_add = if may_add { ", or add two stones" } else { "" };
                format!("Swap2{by}: take x or o{or_add}. o moves next.")
            }
            (None, _) => return None,
        })
    }
}

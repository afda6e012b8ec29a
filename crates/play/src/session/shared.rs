//! The part of a session that is the same for everyone at a match. Variations and comments are each person's own.

use std::time::Duration;

use mnk_rules::{Game, Opening, Player};
use serde::{Deserialize, Serialize};

use super::{Ending, Holder, Offer, Seat, Seating, Session, TimeControl};

/// More than a clock can gather, and little enough to add to without a thought.
const MOST_TIME: Duration = Duration::from_secs(400 * 24 * 60 * 60);

/// It comes from another machine. Reading it checks every move, and [`Session::adopt`] makes the rest harmless.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shared {
    pub(crate) game: Game,
    clock: Option<TimeControl>,
    opening: Option<Opening>,
    ending: Option<Ending>,
    pub(crate) offer: Option<(Player, Offer)>,
    /// The seat that plays x now.
    x: Seat,
    /// x, and then o.
    players: [SharedPlayer; 2],
    draws: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SharedPlayer {
    name: Option<String>,
    wins: u16,
    milliseconds: u64,
    increments: u16,
}

impl Shared {
    pub(crate) fn is_over(&self) -> bool {
        self.ending.is_some() || self.game.position().outcome().is_some()
    }

    /// Whether the game stands at the same point in both.
    pub(crate) fn is_level_with(&self, other: &Self) -> bool {
        (&self.game, &self.opening, self.ending) == (&other.game, &other.opening, other.ending)
    }
}

impl Session {
    pub(crate) fn shared(&self) -> Shared {
        let small = |number: usize| number.try_into().unwrap_or(u16::MAX);
        let players = Player::ALL.map(|player| &self.seats[player]).map(|seat| SharedPlayer {
            name: seat.name.clone(),
            wins: small(seat.wins),
            milliseconds: seat.time_left.as_millis() as u64,
            increments: small(seat.increments),
        });
        let (&Self { clock, ending, offer, .. }, opening) = (self, self.opening.clone());
        let (game, x) = (self.main_line().clone(), self.seat_of(Player::X));
        Shared { game, clock, opening, ending, offer, x, players, draws: small(self.earlier_draws) }
    }

    /// The match as it is for the person in the seat `own`, or for anyone else.
    pub(crate) fn from_shared(shared: &Shared, own: Option<Seat>) -> Self {
        let mut session = Self { tree: shared.game.clone().into(), ..Self::default() };
        session.adopt(shared, own);
        session
    }

    /// Whether `shared` may be the game in hand, as it stands by now.
    pub(crate) fn leads_to(&self, shared: &Shared) -> bool {
        let game = self.main_line();
        match self.outcome() {
            Some(_) => *game == shared.game && shared.is_over(),
            None => game.start() == shared.game.start(),
        }
    }

    /// Catches up with a game that this one [leads to](Self::leads_to). Moves that it no longer has become a
    /// variation, and a person who is looking around stays where they are.
    pub(crate) fn adopt(&mut self, shared: &Shared, own: Option<Seat>) {
        let Shared { game, .. } = shared;
        let (played, is_exploring) = (self.main_line().moves().len(), self.is_exploring);
        let shown = (!self.is_at_game()).then(|| self.game().moves().to_vec());
        self.return_to_game();
        let known = self.main_line().moves().iter().zip(game.moves()).take_while(|(a, b)| a == b);
        self.tree.seek(known.count());
        for &cell in &game.moves()[self.ply()..] {
            self.tree.play(cell).expect("both games have the same start");
        }
        self.tree.promote();

        let seats = [shared.x, shared.x.other()];
        for ((player, seat), theirs) in Player::ALL.into_iter().zip(seats).zip(&shared.players) {
            let occupant = &mut self.seats[player];
            occupant.seat = seat;
            occupant.holder = if own == Some(seat) { Holder::Here } else { Holder::Elsewhere };
            occupant.set_name(theirs.name.as_deref().unwrap_or_default());
            (occupant.wins, occupant.increments) = (theirs.wins.into(), theirs.increments.into());
            occupant.time_left = Duration::from_millis(theirs.milliseconds).min(MOST_TIME);
        }
        (self.clock, self.ending, self.offer) = (shared.clock, shared.ending, shared.offer);
        self.opening =
            shared.opening.clone().filter(|it| it.rule().suits(game.rules()) && !game.is_set_up());
        self.fit_opening_to_game();
        (self.earlier_draws, self.is_ranked, self.is_record) = (shared.draws.into(), false, false);
        (self.played, self.is_own) = (true, own.is_some());

        let mover = (self.ply() == played + 1).then(|| self.mover(played));
        if let Some((mover, left)) = mover.and_then(|it| Some((it, self.time_left(it)?))) {
            self.tree.set_time_left(mover, left);
        }
        self.show(shown.as_deref());
        self.is_exploring = is_exploring;
    }

    /// Gives both seats up until a server has said whose they are.
    pub(crate) fn vacate(&mut self) {
        self.seats.set_seating(Seating::ELSEWHERE);
        (self.is_record, self.is_ranked) = (false, false);
    }
}

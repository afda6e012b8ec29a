//! A session's players: their names and clocks, and the results that they declare.

use std::time::Duration;

use mnk_rules::escape::{escape, truncate};
use mnk_rules::{Outcome, Player};

use super::{Ending, Holder, Seat, Session, TimeControl};
use crate::words::phrases;

const MAX_NAME: usize = 80;

impl Session {
    /// Who plays a side.
    pub fn holder(&self, player: Player) -> Holder {
        self.seats[player].holder
    }

    /// The seat that has a side now.
    pub fn seat_of(&self, player: Player) -> Seat {
        self.seats[player].seat
    }

    /// The side that a seat has now.
    pub fn player_in(&self, seat: Seat) -> Player {
        if self.seat_of(Player::X) == seat { Player::X } else { Player::O }
    }

    /// The sides that people play.
    pub fn people(&self) -> impl Iterator<Item = Player> {
        Player::ALL.into_iter().filter(|&player| self.seats[player].is_person())
    }

    /// Whether a seat is held by a person elsewhere.
    pub(crate) fn has_guest(&self) -> bool {
        self.people().any(|player| self.holder(player) == Holder::Elsewhere)
    }

    /// The side of the only person in the game, if there is exactly one.
    pub fn lone_human(&self) -> Option<Player> {
        self.people().find(|&player| !self.seats[!player].is_person())
    }

    /// The name that a player was given, if any.
    pub fn given_name(&self, player: Player) -> Option<&str> {
        self.seats[player].name.as_deref()
    }

    /// What a player is called on the screen.
    pub fn name(&self, player: Player) -> String {
        let (seat, level) = (&self.seats[player], phrases::level(self.level));
        let number = 1 + u8::from(seat.seat == Seat::Second);
        match (&seat.name, seat.is_person(), self.seats[!player].is_person()) {
            (Some(name), true, _) => name.clone(),
            (Some(name), false, _) => format!("AI ({level}) for {name}"),
            (None, true, true) => format!("Player {number}"),
            (None, false, false) => format!("AI {number} ({level})"),
            (None, true, false) => "You".to_owned(),
            (None, false, true) => format!("AI ({level})"),
        }
    }

    /// A blank name is no name.
    pub(crate) fn set_name(&mut self, player: Player, name: &str) {
        self.seats[player].name =
            Some(truncate(&escape(name.trim()), MAX_NAME)).filter(|name| !name.is_empty());
        self.mark_changed();
    }

    /// What [`name_people`](Self::name_people) takes to seat the same people at another game.
    pub(crate) fn names_of_people(&self) -> Vec<String> {
        let people = self.people().filter(|_| !self.is_record);
        people.map(|player| self.given_name(player).unwrap_or_default().to_owned()).collect()
    }

    /// Names the people in the order of their marks.
    pub fn name_people(&mut self, names: &[String]) {
        for (player, name) in Vec::from_iter(self.people().zip(names)) {
            self.set_name(player, name);
        }
    }

    /// "You win!", "Ann wins as x on time." and the like, if the end of the game is on show.
    pub(crate) fn result_on_show(&self) -> Option<String> {
        let outcome = self.outcome().filter(|_| self.is_at_game())?;
        let how = self.ending.map_or("", Ending::manner);
        let Outcome::Win(winner) = outcome else { return Some(format!("A draw{how}.")) };
        Some(match self.lone_human().filter(|_| !self.is_inherited()) {
            Some(human) if winner == human => format!("You win{how}!"),
            Some(_) => format!("The AI wins{how}."),
            None if !self.played && self.given_name(winner).is_none() => {
                format!("{winner} wins{how}.")
            }
            None => format!("{} wins as {winner}{how}.", self.name(winner)),
        })
    }

    /// Whether these players' game is over and on show, so that the next may start.
    pub(crate) fn offers_rematch(&self) -> bool {
        self.is_at_game() && self.outcome().is_some() && !self.is_record
    }

    pub(crate) fn resignation_question(&self, loser: Player) -> String {
        match self.holder(!loser) {
            Holder::Here => format!("{}, do you resign as {loser}?", self.name(loser)),
            Holder::Ai | Holder::Elsewhere => "Do you resign?".to_owned(),
        }
    }

    /// Ends the game off the board.
    pub(crate) fn declare(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.mark_played();
        self.return_to_game();
    }

    /// Sets both clocks afresh. A record with a clock is a game.
    pub(crate) fn set_clock(&mut self, clock: Option<TimeControl>) {
        self.clock = clock;
        self.is_record &= clock.is_none();
        for player in Player::ALL {
            self.seats[player].time_left = clock.map_or(Duration::ZERO, |clock| clock.initial);
            self.seats[player].increments = self.move_count(player);
        }
    }

    /// What a clock shows. Only people have clocks. The AI has its own limit for each move.
    pub fn time_left(&self, player: Player) -> Option<Duration> {
        let seat = &self.seats[player];
        self.clock.filter(|_| seat.is_person()).map(|_| seat.time_left)
    }

    /// Whose clock runs: from the game's first move to its end, whatever position is on show.
    pub(crate) fn timed_player(&self) -> Option<Player> {
        let game = self.main_line();
        let is_under_way = !game.moves().is_empty() && self.ending.is_none();
        let actor = game.position().to_move().map(|_| self.actor());
        actor.filter(|&actor| is_under_way && self.time_left(actor).is_some())
    }

    /// Takes `time` off the running clock, and says whether that ends the game.
    pub(crate) fn elapse(&mut self, time: Duration) -> bool {
        let Some(loser) = self.timed_player() else { return false };
        let left = &mut self.seats[loser].time_left;
        *left = left.saturating_sub(time);
        let is_up = left.is_zero();
        if is_up {
            self.declare(Ending::Timeout(loser));
        }
        is_up
    }

    /// How many of the game's moves a seat has made.
    pub(crate) fn move_count(&self, player: Player) -> usize {
        (0..self.main_line().moves().len()).filter(|&ply| self.mover(ply) == player).count()
    }

    /// Gives each clock one increment for each of its moves in the game, whichever way they came or
    /// went. One that has been spent is not taken back, but neither is it given again.
    pub(super) fn settle_increments(&mut self) {
        let Some(TimeControl { increment, .. }) = self.clock else { return };
        for player in Player::ALL {
            let (due, seat) = (self.move_count(player), &mut self.seats[player]);
            while seat.increments > due && seat.time_left > increment {
                seat.increments -= 1;
                seat.time_left -= increment;
            }
            while seat.increments < due {
                seat.increments += 1;
                seat.time_left = seat.time_left.saturating_add(increment);
            }
        }
    }

    /// Adds the increment for the move just made, and notes the clock on that move.
    pub(super) fn press_clock(&mut self, mover: Player) {
        self.settle_increments();
        if let Some(left) = self.time_left(mover) {
            self.tree.set_time_left(mover, left);
        }
    }
}

//! A session's players: their names and clocks, and the results that they declare.

use std::time::Duration;

use mnk_rules::{Outcome, Pieces, Player};

use super::{Ending, Holder, Seat, Seating, Session, TimeControl};
use crate::words::phrases;

impl Session {
    /// Who plays a side.
    pub fn holder(&self, player: Player) -> Holder {
        self.seats[player].holder
    }

    pub(crate) fn pieces(&self) -> Pieces {
        Pieces::of(self.game().rules())
    }

    /// What a side is called on this board.
    pub fn side(&self, player: Player) -> &'static str {
        self.pieces().name(player)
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

    /// The side of the only person here, who is spoken to as "you".
    pub fn own_side(&self) -> Option<Player> {
        let is_here = |player| self.holder(player) == Holder::Here;
        Player::ALL.into_iter().find(|&player| is_here(player) && !is_here(!player))
    }

    pub(crate) fn is_spectating(&self) -> bool {
        self.seats.seating() == Seating::ELSEWHERE
    }

    /// The name that a player was given, if any.
    pub fn given_name(&self, player: Player) -> Option<&str> {
        self.seats[player].name.as_deref()
    }

    /// What a player is called on the screen.
    pub fn name(&self, player: Player) -> String {
        let (seat, level) = (&self.seats[player], phrases::level(self.level));
        let number = seat.seat.number();
        match (&seat.name, seat.is_person(), self.seats[!player].is_person()) {
            (Some(name), true, _) => name.clone(),
            (Some(name), false, _) => format!("AI ({level}) for {name}"),
            (None, true, _) if self.own_side() == Some(player) => "You".to_owned(),
            (None, true, _) if self.own_side().is_some() => "Your friend".to_owned(),
            (None, true, _) => format!("Player {number}"),
            (None, false, false) => format!("AI {number} ({level})"),
            (None, false, true) => format!("AI ({level})"),
        }
    }

    /// The same, for the middle of a sentence.
    pub(crate) fn name_in_sentence(&self, player: Player) -> String {
        match self.given_name(player) {
            None => self.name(player).replace("Your", "your"),
            Some(_) => self.name(player),
        }
    }

    pub(crate) fn set_name(&mut self, player: Player, name: &str) {
        self.seats[player].set_name(name);
        self.mark_changed();
    }

    /// What [`name_people`](Self::name_people) takes to seat the same people at another game.
    pub(crate) fn names_of_people(&self) -> Vec<String> {
        let people = self.people().filter(|&it| self.holder(it) == Holder::Here && !self.is_record);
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
        Some(match self.own_side().filter(|_| !self.is_inherited()) {
            Some(human) if winner == human => format!("You win{how}!"),
            Some(_) if self.has_guest() => format!("{} wins{how}.", self.name(winner)),
            Some(_) => format!("The AI wins{how}."),
            None if !self.played && self.given_name(winner).is_none() => {
                format!("{} wins{how}.", phrases::capitalized(self.side(winner)))
            }
            None => format!("{} wins as {}{how}.", self.name(winner), self.side(winner)),
        })
    }

    /// Whether these players' game is over and on show, so that the next may start.
    pub(crate) fn offers_rematch(&self) -> bool {
        self.is_at_game() && self.outcome().is_some() && !self.is_record
    }

    pub(crate) fn resignation_question(&self, loser: Player) -> String {
        match self.holder(!loser) {
            Holder::Here => format!("{}, do you resign as {}?", self.name(loser), self.side(loser)),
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

    /// Takes `time` off the running clock, and returns whose that is if it has run out.
    pub(crate) fn count_down(&mut self, time: Duration) -> Option<Player> {
        let player = self.timed_player()?;
        let left = &mut self.seats[player].time_left;
        *left = left.saturating_sub(time);
        left.is_zero().then_some(player)
    }

    /// The same, and says whether that ends the game.
    pub(crate) fn elapse(&mut self, time: Duration) -> bool {
        self.count_down(time).map(|loser| self.declare(Ending::Timeout(loser))).is_some()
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

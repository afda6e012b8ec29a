//! Moving about a session's tree, and changing it. Only [`Session::delete`] removes a move.

use mnk_ai::Review;
use mnk_rules::{Cell, Game, Markup, PlayError, Player};

use super::{Ending, Seating, Session, lines_of};
use crate::annotate::{annotate, keeping_cursor};
use crate::words::phrases;

impl Session {
    /// The number of moves that lead to the position on show.
    pub fn ply(&self) -> usize {
        self.game().moves().len()
    }

    pub(crate) fn is_in_variation(&self) -> bool {
        self.ply() > self.tree.shared_moves()
    }

    /// Whether the game itself is on show, as opposed to its past or a variation.
    pub(crate) fn is_at_game(&self) -> bool {
        !self.is_exploring
            && !self.is_in_variation()
            && self.ply() == self.main_line().moves().len()
    }

    /// Whether a move now would be a move of the game.
    pub(crate) fn is_live(&self) -> bool {
        self.is_at_game() && self.outcome().is_none()
    }

    pub(crate) fn is_ai_turn(&self) -> bool {
        self.is_live() && !self.seats[self.actor()].is_person()
    }

    /// The game, or the whole of the variation on show.
    pub(crate) fn whole_line(&self) -> Game {
        if self.is_in_variation() { self.tree.line() } else { self.main_line().clone() }
    }

    /// The ply at which the line on show has a choice of moves: that of the last move or of the
    /// next one, or else the nearest before, or else the nearest after.
    pub(crate) fn fork(&self) -> Option<usize> {
        let (ply, length) = (self.ply(), self.ply() + self.tree.ahead().len());
        let mut plies = (ply.saturating_sub(1)..=ply).chain((0..ply).rev()).chain(ply..length);
        plies.find(|&ply| self.tree.branches(ply).len() > 1)
    }

    pub(crate) fn play(&mut self, cell: Cell) -> Result<(), PlayError> {
        let (is_live, mover) = (self.is_live(), self.actor());
        let is_new = !self.tree.branches(self.ply()).any(|known| known == cell);
        self.tree.play(cell)?;
        self.is_changed |= is_new;
        if is_live {
            self.tree.promote();
            self.mark_played();
            if !self.seats[mover].is_person() {
                self.ai_moves.insert(self.main_line().moves().to_vec());
            }
            self.press_clock(mover);
        }
        Ok(())
    }

    /// Takes back a resignation, an agreed draw or a loss on time, or else the moves to the last
    /// one that a person chose. They stay as a variation. False if there is nothing to take back.
    ///
    /// Away from the game, and in a record, it only steps back.
    pub(crate) fn undo(&mut self) -> bool {
        let ply = self.ply();
        if self.is_record || !self.is_at_game() {
            self.tree.seek(ply.saturating_sub(1));
            return ply > 0;
        }
        self.offer = None;
        if self.ending.is_some() {
            // A result of some earlier day was no slip, and is worth a comment.
            if self.is_inherited() {
                self.end_game_here();
            }
            self.withdraw_ending();
            return true;
        }
        let mut earlier = self.clone();
        while earlier.take_back() {
            if earlier.is_stopping_point() {
                *self = earlier;
                self.settle_increments();
                return true;
            }
        }
        false
    }

    /// Takes back the last move that `player` made in the game, and any answer to it.
    pub(crate) fn take_back_move_of(&mut self, player: Player) {
        self.return_to_game();
        let seat = self.seat_of(player);
        while self.undo() && self.seat_of(self.actor()) != seat {}
    }

    /// Takes back the game's last move, or a choice in its opening. False if there is neither.
    fn take_back(&mut self) -> bool {
        let ply = self.ply();
        self.take_back_choice(ply) || {
            self.tree.seek(ply.saturating_sub(1));
            self.tree.promote();
            ply > 0
        }
    }

    /// Replays what [`Self::undo`] took back. False if there is nothing to replay.
    pub(crate) fn redo(&mut self) -> bool {
        let ply = self.ply();
        if self.is_record || !self.is_live() {
            self.tree.seek(ply + 1);
        } else {
            while self.tree.ahead().next().is_some_and(|cell| self.check_move(cell).is_ok())
                && (self.ply() == ply || !self.is_stopping_point())
            {
                self.tree.seek(self.ply() + 1);
                self.tree.promote();
                (self.is_changed, self.offer) = (true, None);
                self.settle_increments();
            }
        }
        self.ply() > ply
    }

    fn is_stopping_point(&self) -> bool {
        self.seats.seating() == Seating::NONE || self.seats[self.actor()].is_person()
    }

    /// Shows the position after `ply` moves. A jump forward stops at the end of the game.
    pub fn go_to(&mut self, ply: usize) {
        let end = self.main_line().moves().len();
        let overshoots = ply > self.ply() + self.tree.ahead().len();
        let stops = overshoots && self.ply() <= end && self.tree.shared_moves() == end;
        self.tree.seek(if stops { end } else { ply });
    }

    pub(crate) fn take_branch(&mut self, ply: usize, index: usize) {
        self.tree.take_branch(ply, index);
    }

    /// Shows as much of `line` as the tree has, or else the game.
    pub(crate) fn show(&mut self, line: Option<&[Cell]>) {
        self.return_to_game();
        let Some(line) = line else { return };
        self.go_to(0);
        for (ply, &cell) in line.iter().enumerate() {
            let Some(index) = self.tree.branches(ply).position(|it| it == cell) else { break };
            self.take_branch(ply, index);
        }
    }

    pub(crate) fn return_to_game(&mut self) {
        self.is_exploring = false;
        self.tree.seek_main_line();
    }

    /// Makes the whole of the variation on show the game.
    pub(crate) fn promote(&mut self) {
        let ply = self.ply();
        self.tree.seek(usize::MAX);
        self.end_game_here();
        self.tree.seek(ply);
        self.played = false;
    }

    /// What to ask before [`delete`](Self::delete), if there is a move to delete.
    pub(crate) fn deletion_question(&self) -> Option<String> {
        let (cell, ply) = (self.game().moves().last()?, self.ply());
        let place = if self.is_in_variation() { "this variation" } else { "the game" };
        let rest = match self.tree.move_count_ahead() {
            0 => String::new(),
            count => format!(", and the {} after it", phrases::moves(count)),
        };
        Some(format!("Delete move {ply} of {place}, {cell}{rest}?"))
    }

    /// Deletes the move on show and all that follows it.
    pub(crate) fn delete(&mut self) {
        self.mark_changed();
        if !self.is_in_variation() {
            self.withdraw_ending();
        }
        self.tree.delete();
        self.fit_opening_to_game();
        self.settle_increments();
    }

    pub(crate) fn set_comment(&mut self, comment: &str) {
        self.tree.set_comment(comment);
        self.mark_changed();
    }

    pub(crate) fn set_markup(&mut self, cell: Cell, markup: Option<&Markup>) {
        self.tree.set_markup(cell, markup);
        self.mark_changed();
    }

    /// Adds the moves of `line` to the tree as a variation, and shows the first.
    pub(crate) fn add_line(&mut self, line: &[Cell]) {
        let ply = self.ply();
        let _ = line.iter().try_for_each(|&cell| self.tree.play(cell));
        self.tree.seek(ply + 1);
        self.mark_changed();
    }

    /// Writes in a review of the [`whole_line`](Self::whole_line).
    pub(crate) fn annotate(&mut self, review: &Review) {
        let is_of_game = !self.is_in_variation();
        keeping_cursor(&mut self.tree, |tree| {
            if is_of_game {
                tree.seek_main_line();
            }
            annotate(tree, review);
        });
        self.mark_changed();
    }

    /// Takes the game back to `ply` moves of the [`whole_line`](Self::whole_line), and gives the
    /// move there to a person. A record or a match with a person elsewhere stays as it is: the new game has only those moves.
    pub(crate) fn retry_from(&mut self, ply: usize) {
        if !self.is_in_variation() {
            self.tree.seek_main_line();
        }
        self.tree.seek(ply);
        let mover = Seating::of(self.position().side());
        if self.is_record || self.has_guest() {
            *self = Self::new(self.game().clone(), mover, self.level);
            return;
        }
        self.end_game_here();
        if !self.is_ai_turn() {
            return;
        }
        if self.seats.seating() == Seating::NONE {
            self.seats.set_seating(Seating::of(self.actor()));
        } else {
            self.seats.exchange_colours();
        }
        // The person takes over the AI's side, and so its moves.
        self.is_ranked &= ply == 0;
        self.ai_moves = lines_of(self.main_line());
    }

    /// Makes the moves on show the game. How the old one ended becomes a comment on its last move.
    pub fn end_game_here(&mut self) {
        if let Some(ending) = self.withdraw_ending() {
            keeping_cursor(&mut self.tree, |tree| {
                tree.seek_main_line();
                let end = tree.cursor().moves().len();
                let comment = tree.comment(end).unwrap_or_default();
                tree.set_comment(&format!("{comment}\nThe game ended here: {ending}."));
            });
        }
        self.is_exploring = false;
        self.tree.promote();
        self.mark_changed();
        self.fit_opening_to_game();
        self.settle_increments();
    }

    /// A game that goes on after a flag has fallen has no clock.
    fn withdraw_ending(&mut self) -> Option<Ending> {
        if matches!(self.ending, Some(Ending::Timeout(_))) {
            self.clock = None;
        }
        self.offer = None;
        self.ending.take()
    }
}

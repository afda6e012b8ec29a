//! A session's opening rule: whose turn it makes it, and how its swaps move the seats.

use mnk_rules::{Cell, Choice, Game, Opening, OpeningError, OpeningRule, Player, Step};

use super::Session;

impl Session {
    /// Why `game` cannot open by `rule` from here on, if it cannot.
    pub fn objection_to(rule: OpeningRule, game: &Game) -> Option<String> {
        let (opening, mut replay) = (Opening::new(rule), Game::new(game.rules()));
        let is_allowed = |&cell: &Cell| {
            opening.check_move(cell, replay.position()).is_ok() && replay.play(cell).is_ok()
        };
        if !rule.suits(game.rules()) {
            Some(format!("{rule} {}", rule.requirement()))
        } else if game.is_set_up() || !game.moves().iter().all(is_allowed) {
            Some(format!(
                "{rule} starts from the empty board, or from the moves before its first choice"
            ))
        } else {
            None
        }
    }

    /// The opening rule and what has been chosen under it.
    pub(crate) fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    fn turn(&self) -> Option<(Player, Step)> {
        self.opening()?.turn(self.main_line().moves().len())
    }

    /// The seat that acts next in the game: that of the side to move, except in the opening.
    pub(crate) fn actor(&self) -> Player {
        self.turn().map_or(self.main_line().position().side(), |(actor, _)| actor)
    }

    /// The seat that made the game's move with this index, by the side that it has now.
    pub(super) fn mover(&self, ply: usize) -> Player {
        let first = self.main_line().start().side();
        let by_turn = if ply.is_multiple_of(2) { first } else { !first };
        self.opening().and_then(|opening| opening.mover(ply)).unwrap_or(by_turn)
    }

    /// What the opening asks for, while the game is on show.
    pub(crate) fn opening_step(&self) -> Option<Step> {
        Some(self.turn().filter(|_| self.is_live())?.1)
    }

    /// Makes sure that the opening, if it is under way, allows a move on `cell`.
    pub(crate) fn check_move(&self, cell: Cell) -> Result<(), OpeningError> {
        let opening = self.opening().filter(|_| self.is_live());
        opening.map_or(Ok(()), |opening| opening.check_move(cell, self.position()))
    }

    pub(crate) fn choose(&mut self, choice: Choice) -> Result<(), OpeningError> {
        let position = self.opening_step().map(|_| self.position().clone());
        let chosen = self.change_opening(|opening| Some(opening.choose(choice, &position?)));
        chosen.flatten().unwrap_or(Err(OpeningError::NotNow))?;
        (self.offer, self.is_changed) = (None, true);
        Ok(())
    }

    /// Takes back the last choice if it was made with at least `stones` on the board. False if there is none.
    pub(super) fn take_back_choice(&mut self, stones: usize) -> bool {
        let last = self.opening().and_then(Opening::last_choice);
        last.is_some_and(|(_, made_at)| made_at >= stones)
            && self.change_opening(Opening::undo).is_some()
    }

    /// After the game's moves have changed, the choices about stones that have gone are open again. Moves that break
    /// the rule end it.
    pub(super) fn fit_opening_to_game(&mut self) {
        let game = self.main_line().clone();
        self.change_opening(|opening| opening.fit(&game));
        self.opening.take_if(|opening| !opening.is_followed_by(&game));
    }

    /// The seats follow any swap that `change` makes or takes back.
    fn change_opening<T>(&mut self, change: impl FnOnce(&mut Opening) -> T) -> Option<T> {
        let opening = self.opening.as_mut()?;
        let (was_swapped, result) = (opening.is_swapped(), change(opening));
        if opening.is_swapped() != was_swapped {
            self.seats.exchange_colours();
        }
        Some(result)
    }

    /// The fifth moves that were offered in the position on show.
    pub(crate) fn offers(&self) -> Vec<Cell> {
        if self.ply() != 4 || self.is_in_variation() {
            return vec![];
        }
        let listed = || self.source.iter().flat_map(|record| record.offers()).collect();
        self.opening().map_or_else(listed, |opening| opening.offers().collect())
    }
}

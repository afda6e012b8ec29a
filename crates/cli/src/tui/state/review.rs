//! Walking through a game with the AI's judgement of each move.

use mnk_ai::{Review, ReviewedMove};
use mnk_rules::{Game, GameTree, Player};

use super::effect::Effect;
use crate::output::grade;
use crate::play::job::Job;
use crate::play::practice::Puzzles;
use crate::tui::command::{Arrow, Command};

#[derive(Clone, Debug)]
pub(in crate::tui) struct GameReview {
    /// The game, stepped to just after the move on show.
    pub(in crate::tui) tree: GameTree,
    pub(in crate::tui) review: Option<Review>,
    pub(in crate::tui) complete: bool,
    /// The only person in the game, if there is exactly one.
    person: Option<Player>,
    /// Whether the player has chosen a move, which the finished review then leaves on show.
    has_navigated: bool,
}

impl GameReview {
    /// `None` for a game without moves.
    pub(super) fn new(game: Game, person: Option<Player>) -> Option<Self> {
        game.moves().first()?;
        Some(Self {
            tree: game.into(),
            person,
            review: None,
            complete: false,
            has_navigated: false,
        })
    }

    /// The index of the move on show.
    pub(in crate::tui) fn index(&self) -> usize {
        self.tree.cursor().moves().len() - 1
    }

    pub(in crate::tui) fn judged(&self) -> &[ReviewedMove] {
        self.review.as_ref().map_or(&[], Review::moves)
    }

    /// The player's poor moves as puzzles, once the review has found any.
    pub(in crate::tui) fn mistakes(&self) -> Option<Puzzles> {
        Puzzles::of_mistakes(
            self.tree.main_line(),
            self.review.as_ref().filter(|_| self.complete)?,
            self.person,
        )
    }

    pub(super) fn job(&self) -> Option<Job> {
        (!self.complete).then(|| Job::Review(self.tree.main_line().clone()))
    }

    pub(super) fn receive(&mut self, review: Review, complete: bool) {
        if let Some(index) = review.turning_point().filter(|_| complete && !self.has_navigated) {
            self.show(index);
        }
        self.review = Some(review);
        self.complete = complete;
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Effect> {
        let index = self.index();
        let is_fault = |&index: &usize| !grade::annotation(&self.judged()[index]).is_empty();
        let mut faults = (0..self.judged().len()).filter(is_fault);
        let target = match command {
            Command::Go(Arrow::Left) | Command::Earlier | Command::Undo => index.saturating_sub(1),
            Command::Go(Arrow::Right) | Command::Later | Command::Redo => index + 1,
            Command::Go(Arrow::Up) => faults.rfind(|&fault| fault < index)?,
            Command::Go(Arrow::Down) => faults.find(|&fault| fault > index)?,
            Command::GoTo(ply) => ply.saturating_sub(1),
            Command::Confirm => return Some(Effect::Retry(index)),
            Command::Back | Command::Review => return Some(Effect::Leave),
            _ => return None,
        };
        self.has_navigated = true;
        self.show(target);
        None
    }

    fn show(&mut self, index: usize) {
        self.tree.seek(index + 1);
    }
}

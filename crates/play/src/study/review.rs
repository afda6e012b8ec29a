//! Walking through a game with the AI's judgement of each move.

use mnk_ai::{Review, ReviewedMove};
use mnk_rules::{Game, Player};

use super::attempt::Mistake;
use super::puzzles::Origin;
use crate::action::{Action, Refusal, Stride, refuse};
use crate::search::Job;
use crate::session::Session;
use crate::words::grade;

#[derive(Clone, Debug)]
pub(crate) struct GameReview {
    pub(crate) game: Game,
    /// The index of the move on show.
    pub(crate) index: usize,
    pub(crate) review: Review,
    /// The only person in the game, if there is exactly one.
    person: Option<Player>,
    /// Whether the player has chosen a move, which the finished review then leaves on show.
    has_navigated: bool,
    /// Whether the board shows how the move is punished.
    pub(crate) shows_line: bool,
}

impl GameReview {
    pub(crate) fn new(session: &Session) -> Result<Self, Refusal> {
        let (game, person) = (session.whole_line(), session.lone_human());
        let Some(index) = game.moves().len().checked_sub(1) else {
            return refuse("There are no moves to review yet.");
        };
        Ok(Self {
            review: Review::new(&game),
            game,
            index,
            person,
            has_navigated: false,
            shows_line: false,
        })
    }

    pub(crate) fn finished(&self) -> Result<&Review, Refusal> {
        match self.review.is_complete() {
            true => Ok(&self.review),
            false => refuse("The review is not finished yet."),
        }
    }

    /// The player's poor moves as puzzles.
    pub(crate) fn mistakes(&self) -> Result<Origin, Refusal> {
        let mistake = |(ply, reviewed): (usize, &ReviewedMove)| {
            let (better, mut before) = (reviewed.instead()?, self.game.clone());
            before.truncate(ply);
            Some(Mistake { before, reviewed: reviewed.clone(), better })
        };
        let moves = self.finished()?.moves().iter().enumerate();
        let own = moves.filter(|(_, it)| self.person.is_none_or(|person| it.player() == person));
        match Vec::from_iter(own.filter_map(mistake)) {
            all if all.is_empty() => refuse("The review finds no mistake to practise."),
            all => Ok(Origin::Mistakes { all, index: 0 }),
        }
    }

    pub(super) fn job(&self) -> Option<Job> {
        (!self.review.is_complete()).then(|| Job::Review(self.game.clone()))
    }

    pub(super) fn receive(&mut self, review: Review) {
        let turning_point =
            review.turning_point().filter(|_| review.is_complete() && !self.has_navigated);
        (self.index, self.review) = (turning_point.unwrap_or(self.index), review);
    }

    pub(super) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let (index, moves) = (self.index, self.review.moves());
        let mut faults = (0..moves.len()).filter(|&at| !grade::annotation(&moves[at]).is_empty());
        let target = match action {
            Action::ShowLine if grade::punishment(&moves[index]).is_empty() => {
                return refuse("Nothing punishes this move.");
            }
            Action::ShowLine => Some(index),
            Action::Step(Stride::Back) => Some(index.saturating_sub(1)),
            Action::Step(Stride::Forward) => Some(index + 1),
            Action::Step(Stride::SkipBack) => faults.rfind(|&fault| fault < index),
            Action::Step(Stride::SkipForward) => faults.find(|&fault| fault > index),
            Action::GoTo(ply) => Some(ply.saturating_sub(1)),
            _ => return Err(Refusal::NotHere),
        };
        self.shows_line = action == Action::ShowLine && !self.shows_line;
        self.has_navigated |= target.is_some();
        self.index = target.unwrap_or(index).min(moves.len() - 1);
        Ok(())
    }
}

//! What a player can put the game aside for.

mod attempt;
mod editor;
mod lessons;
mod list;
mod puzzles;
mod replay;
mod review;

use mnk_rules::{Position, Rules};

pub(crate) use self::attempt::{Attempt, Problem};
pub(crate) use self::lessons::LESSONS;
pub(crate) use self::list::{List, PAGE};
pub(crate) use self::puzzles::{Origin, Puzzles, Stage};
pub(crate) use self::replay::{Recording, Replay};
pub(crate) use self::review::GameReview;
use crate::action::{Action, Refusal};
use crate::effect::Effect;
use crate::games::Games;
use crate::results::Results;
use crate::search::{Finding, Job, ProvedValue};

#[derive(Clone, Debug)]
pub(crate) enum Study {
    /// The choice of the next game, with what perfect play gives. The inner `None` is a search that proved nothing.
    Setup {
        rules: Rules,
        value: Option<Option<ProvedValue>>,
    },
    Review(Box<GameReview>),
    Puzzles(Box<Puzzles>),
    List(Box<List>),
    Rules(Rules),
    Replay(Box<Replay>),
    /// The position's side is the one whose stones are placed, and the one that will move first.
    Editor(Position),
}

impl Study {
    pub(crate) fn act(
        &mut self,
        action: Action,
        games: &Games,
        results: &Results,
    ) -> Result<(), Refusal> {
        match self {
            Self::Setup { .. } | Self::Rules(_) => Err(Refusal::NotHere),
            Self::Review(review) => review.act(action),
            Self::Puzzles(puzzles) => puzzles.act(action, results),
            Self::List(list) => list.act(action, games),
            Self::Replay(replay) => replay.act(action),
            Self::Editor(position) => editor::edit(position, action).map(|next| *position = next),
        }
    }

    pub(crate) fn job(&self) -> Option<Job> {
        match self {
            Self::Setup { rules, value } => value.is_none().then_some(Job::SolveEmptyBoard(*rules)),
            Self::Review(review) => review.job(),
            Self::Puzzles(puzzles) => puzzles.job(),
            Self::Replay(replay) => replay.job(),
            Self::List(list) => list.job(),
            Self::Editor(_) | Self::Rules(_) => None,
        }
    }

    /// Takes what its job has found, and returns anything that the host should do.
    pub(crate) fn receive(&mut self, finding: Finding, is_last: bool) -> Option<Effect> {
        match (self, finding) {
            (Self::Setup { value, .. }, Finding::Value(proof)) => *value = Some(proof),
            (Self::Review(game_review), Finding::Review(review)) => game_review.receive(review),
            (Self::Puzzles(puzzles), finding) if is_last => puzzles.receive(finding),
            (Self::Replay(replay), Finding::Tree(found)) => {
                return replay.receive(found).map(Effect::Notice);
            }
            (Self::List(list), finding) => return list.receive(finding),
            _ => {}
        }
        None
    }
}

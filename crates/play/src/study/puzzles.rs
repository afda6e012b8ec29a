//! A run of puzzles: forced wins that are made up, or a game's mistakes.

use mnk_ai::{Puzzle, Review, ReviewedMove};
use mnk_rules::{Game, Player, Rules};

use super::attempt::{Attempt, Mistake, Problem};
use crate::action::{Action, Refusal};
use crate::puzzles::DEFAULT_MOVES;
use crate::search::{Finding, Job};
use crate::words::grade;

#[derive(Clone, Debug)]
pub(crate) enum Stage {
    Searching,
    Posed(Box<Attempt>),
    /// There is no puzzle, for this reason.
    Failed(String),
    /// The last mistake has been dealt with.
    Finished,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Seeded { seed: u64, moves: Option<u32> },
    Mistakes { all: Vec<Mistake>, index: usize },
}

#[derive(Clone, Debug)]
pub(crate) struct Puzzles {
    pub(crate) rules: Rules,
    pub(crate) origin: Origin,
    pub(crate) stage: Stage,
    /// Puzzles solved at the first try.
    pub(crate) solved: usize,
}

impl Puzzles {
    pub(crate) fn seeded(rules: Rules, moves: Option<u32>, seed: u64) -> Self {
        Self { rules, origin: Origin::Seeded { seed, moves }, stage: Stage::Searching, solved: 0 }
    }

    /// The moves of `game` for which its `review` knows a better: those of `person`, or of both sides.
    pub(crate) fn of_mistakes(
        game: &Game,
        review: &Review,
        person: Option<Player>,
    ) -> Option<Self> {
        let mistake = |(ply, reviewed): (usize, &ReviewedMove)| {
            let better = grade::better(reviewed)?;
            let mut before = game.clone();
            before.truncate(ply);
            Some(Mistake { before, reviewed: reviewed.clone(), better })
        };
        let moves = review.moves().iter().enumerate();
        let own = moves.filter(|(_, it)| person.is_none_or(|person| it.player() == person));
        let all = Vec::from_iter(own.filter_map(mistake));
        let stage = pose(Problem::Improve(all.first()?.clone()));
        Some(Self {
            rules: game.rules(),
            origin: Origin::Mistakes { all, index: 0 },
            stage,
            solved: 0,
        })
    }

    pub(crate) fn job(&self) -> Option<Job> {
        match (&self.stage, &self.origin) {
            (Stage::Searching, &Origin::Seeded { seed, moves }) => {
                Some(Job::Puzzle { rules: self.rules, moves, seed })
            }
            (Stage::Posed(attempt), _) => attempt.job(),
            _ => None,
        }
    }

    pub(crate) fn receive(&mut self, finding: Finding) {
        match finding {
            Finding::Puzzle(Ok(puzzle)) => {
                self.set_moves(puzzle.moves());
                self.stage = pose(Problem::Win(puzzle));
            }
            Finding::Puzzle(Err(reason)) => self.stage = Stage::Failed(reason),
            finding => self.scoring(|attempt| attempt.receive(finding)).unwrap_or_default(),
        }
    }

    pub(super) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        match action {
            Action::Play(cell) => {
                self.scoring(|attempt| attempt.answer(cell)).ok_or(Refusal::NotHere)??
            }
            Action::Undo => self.scoring(|attempt| attempt.trial = None).ok_or(Refusal::NotHere)?,
            Action::Hint => self.scoring(Attempt::reveal).ok_or(Refusal::NotHere)?,
            Action::Next => self.next(),
            Action::Deepen => self.lengthen(1),
            Action::Shorten => self.lengthen(-1),
            _ => return Err(Refusal::NotHere),
        }
        Ok(())
    }

    /// Changes the attempt while it waits for a move, and counts it if that solves it unaided.
    fn scoring<T>(&mut self, change: impl FnOnce(&mut Attempt) -> T) -> Option<T> {
        let Stage::Posed(attempt) = &mut self.stage else { return None };
        let result = (!attempt.is_solved).then(|| change(attempt))?;
        self.solved += usize::from(attempt.is_solved && attempt.is_unaided);
        Some(result)
    }

    fn next(&mut self) {
        self.stage = match &mut self.origin {
            Origin::Seeded { seed, .. } => {
                *seed = seed.wrapping_add(1);
                Stage::Searching
            }
            Origin::Mistakes { all, index } => {
                *index += 1;
                all.get(*index).cloned().map(Problem::Improve).map_or(Stage::Finished, pose)
            }
        };
    }

    /// The seed with which a later run of made-up puzzles should start.
    pub(crate) fn next_seed(&self) -> Option<u64> {
        match self.origin {
            Origin::Seeded { seed, .. } => Some(seed.wrapping_add(1)),
            Origin::Mistakes { .. } => None,
        }
    }

    /// Asks for made-up puzzles that are longer `by` so many moves, if there can be any.
    fn lengthen(&mut self, by: i32) {
        if let Origin::Seeded { moves, .. } = self.origin {
            self.set_moves(moves.unwrap_or(DEFAULT_MOVES).saturating_add_signed(by));
        }
    }

    fn set_moves(&mut self, wanted: u32) {
        if let Origin::Seeded { moves, .. } = &mut self.origin
            && (1..=Puzzle::MAX_MOVES).contains(&wanted)
        {
            (*moves, self.stage) = (Some(wanted), Stage::Searching);
        }
    }
}

fn pose(task: Problem) -> Stage {
    Stage::Posed(Box::new(Attempt::new(task)))
}

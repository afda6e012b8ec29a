//! A run of puzzles, whichever interface shows it: forced wins that are made up, or a game's mistakes.

mod attempt;

use mnk_ai::{Puzzle, Review, ReviewedMove};
use mnk_rules::{Cell, Game, PlayError, Player, Position, Rules};

pub(crate) use self::attempt::{Attempt, Mistake, Task};
use super::job::{Job, Report};
use super::puzzles::DEFAULT_MOVES;
use crate::output::grade;

pub(crate) const NO_MISTAKES: &str = "The review finds no mistake to practise.";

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
pub(crate) enum Source {
    Seeded { seed: u64, moves: Option<u32> },
    Mistakes { all: Vec<Mistake>, index: usize },
}

#[derive(Clone, Debug)]
pub(crate) struct Puzzles {
    pub(crate) rules: Rules,
    pub(crate) source: Source,
    pub(crate) stage: Stage,
    /// Puzzles solved at the first try.
    pub(crate) solved: usize,
}

impl Puzzles {
    pub(crate) fn seeded(rules: Rules, moves: Option<u32>, seed: u64) -> Self {
        Self { rules, source: Source::Seeded { seed, moves }, stage: Stage::Searching, solved: 0 }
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
        let stage = pose(Task::Improve(all.first()?.clone()));
        Some(Self {
            rules: game.rules(),
            source: Source::Mistakes { all, index: 0 },
            stage,
            solved: 0,
        })
    }

    pub(crate) fn attempt(&self) -> Option<&Attempt> {
        match &self.stage {
            Stage::Posed(attempt) => Some(attempt),
            _ => None,
        }
    }

    /// The attempt, while it waits for a move.
    pub(crate) fn open_attempt(&mut self) -> Option<&mut Attempt> {
        match &mut self.stage {
            Stage::Posed(attempt) if !attempt.is_solved => Some(attempt),
            _ => None,
        }
    }

    pub(crate) fn position(&self) -> Option<&Position> {
        self.attempt().map(|attempt| attempt.game.position())
    }

    pub(crate) fn job(&self) -> Option<Job> {
        match (&self.stage, &self.source) {
            (Stage::Searching, &Source::Seeded { seed, moves }) => {
                Some(Job::Puzzle { rules: self.rules, moves, seed })
            }
            _ => self.attempt()?.job(),
        }
    }

    pub(crate) fn receive(&mut self, report: Report) {
        match report {
            Report::Puzzle(Ok(puzzle)) => {
                self.set_moves(puzzle.moves());
                self.stage = pose(Task::Win(puzzle));
            }
            Report::Puzzle(Err(reason)) => self.stage = Stage::Failed(reason),
            report => self.scoring(|attempt| attempt.receive(report)).unwrap_or_default(),
        }
    }

    pub(crate) fn answer(&mut self, cell: Cell) -> Result<(), PlayError> {
        self.scoring(|attempt| attempt.answer(cell)).unwrap_or(Ok(()))
    }

    /// Changes the open attempt, and counts it if that solves it unaided.
    fn scoring<T>(&mut self, change: impl FnOnce(&mut Attempt) -> T) -> Option<T> {
        let attempt = self.open_attempt()?;
        let result = change(attempt);
        self.solved += usize::from(attempt.is_solved && attempt.is_unaided);
        Some(result)
    }

    pub(crate) fn next(&mut self) {
        self.stage = match &mut self.source {
            Source::Seeded { seed, .. } => {
                *seed = seed.wrapping_add(1);
                Stage::Searching
            }
            Source::Mistakes { all, index } => {
                *index += 1;
                all.get(*index).cloned().map(Task::Improve).map_or(Stage::Finished, pose)
            }
        };
    }

    /// The seed with which a later run of made-up puzzles should start.
    pub(crate) fn next_seed(&self) -> Option<u64> {
        match self.source {
            Source::Seeded { seed, .. } => Some(seed.wrapping_add(1)),
            Source::Mistakes { .. } => None,
        }
    }

    /// Asks for made-up puzzles that are longer `by` so many moves, if there can be any.
    pub(crate) fn lengthen(&mut self, by: i32) {
        if let Source::Seeded { moves, .. } = self.source {
            self.set_moves(moves.unwrap_or(DEFAULT_MOVES).saturating_add_signed(by));
        }
    }

    fn set_moves(&mut self, wanted: u32) {
        if let Source::Seeded { moves, .. } = &mut self.source
            && (1..=Puzzle::MAX_MOVES).contains(&wanted)
        {
            (*moves, self.stage) = (Some(wanted), Stage::Searching);
        }
    }

    /// Why no puzzle is on show, if none will be.
    pub(crate) fn ending(&self) -> Option<String> {
        match (&self.stage, &self.source) {
            (Stage::Failed(reason), _) => Some(format!("Sorry: {reason}.")),
            (Stage::Finished, Source::Mistakes { all, .. }) => Some(format!(
                "That was the last. You mended {} of {} unaided.",
                self.solved,
                all.len()
            )),
            _ => None,
        }
    }
}

fn pose(task: Task) -> Stage {
    Stage::Posed(Box::new(Attempt::new(task)))
}

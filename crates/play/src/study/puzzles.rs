//! A run of puzzles: forced wins that are made up, or a game's mistakes.

use mnk_ai::Puzzle;
use mnk_rules::Rules;

use super::attempt::{Attempt, Mistake, Problem};
use crate::action::{Action, Refusal};
use crate::search::{Finding, Job};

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

impl Origin {
    /// How the puzzle that is due starts.
    fn stage(&self) -> Stage {
        let Self::Mistakes { all, index } = self else { return Stage::Searching };
        all.get(*index).cloned().map(Problem::Improve).map_or(Stage::Finished, pose)
    }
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
    pub(crate) fn new(rules: Rules, origin: Origin) -> Self {
        Self { rules, stage: origin.stage(), origin, solved: 0 }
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
            Action::Play(cell) => self.scoring(|attempt| attempt.answer(cell))??,
            Action::Undo => self.scoring(|attempt| attempt.trial = None)?,
            Action::Hint => self.scoring(Attempt::reveal)?,
            Action::Next => self.next(),
            Action::Deepen => self.lengthen(1),
            Action::Shorten => self.lengthen(-1),
            _ => return Err(Refusal::NotHere),
        }
        Ok(())
    }

    /// Changes the attempt while it waits for a move, and counts it if that solves it unaided.
    fn scoring<T>(&mut self, change: impl FnOnce(&mut Attempt) -> T) -> Result<T, Refusal> {
        let Stage::Posed(attempt) = &mut self.stage else { return Err(Refusal::NotHere) };
        let result = (!attempt.is_solved).then(|| change(attempt)).ok_or(Refusal::NotHere)?;
        self.solved += usize::from(attempt.is_solved && attempt.is_unaided);
        Ok(result)
    }

    fn next(&mut self) {
        match &mut self.origin {
            Origin::Seeded { seed, .. } => *seed = seed.wrapping_add(1),
            Origin::Mistakes { index, .. } => *index += 1,
        }
        self.stage = self.origin.stage();
    }

    /// Asks for made-up puzzles that are longer `by` so many moves, if there can be any.
    fn lengthen(&mut self, by: i32) {
        if let Origin::Seeded { moves, .. } = self.origin {
            self.set_moves(moves.unwrap_or(Puzzle::DEFAULT_MOVES).saturating_add_signed(by));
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

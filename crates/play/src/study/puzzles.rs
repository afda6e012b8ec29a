//! A run of puzzles: forced wins that are made up, a game's mistakes, or the tasks of a lesson.

use mnk_ai::{Puzzle, Theme};
use mnk_rules::Rules;

use super::attempt::{Attempt, Mistake, Problem};
use super::lessons::LESSONS;
use crate::action::{Action, Refusal, refuse};
use crate::results::{Achievement, Results};
use crate::search::{Finding, Job};
use crate::words::phrases;

#[derive(Clone, Debug)]
pub(crate) enum Stage {
    Searching(Box<Job>),
    Posed(Box<Attempt>),
    /// There is no puzzle, for this reason.
    Failed(String),
    /// The last mistake or task has been dealt with.
    Finished,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// Without a number of `moves`, the player's progress says how long they are, and brings the missed ones back.
    Seeded {
        seed: u64,
        moves: Option<u32>,
        theme: Theme,
    },
    Mistakes {
        all: Vec<Mistake>,
        index: usize,
    },
    Lesson {
        lesson: usize,
        index: usize,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Puzzles {
    pub(crate) rules: Rules,
    pub(crate) origin: Origin,
    pub(crate) stage: Stage,
    /// Whether the puzzle in hand is one that was missed before.
    pub(crate) is_repeated: bool,
    /// How many of this run were solved, and how many at the first try.
    pub(crate) solved: usize,
    pub(crate) unaided: usize,
    /// What the controller is still to keep.
    pub(crate) achievement: Option<Achievement>,
}

impl Puzzles {
    pub(crate) fn new(rules: Rules, origin: Origin, results: &Results) -> Self {
        let (is_repeated, solved, unaided, achievement) = Default::default();
        let mut puzzles = Self {
            rules,
            origin,
            stage: Stage::Finished,
            is_repeated,
            solved,
            unaided,
            achievement,
        };
        puzzles.begin(results);
        puzzles
    }

    /// Starts on the puzzle that is due.
    fn begin(&mut self, results: &Results) {
        let (rules, search) = (self.rules, |job| Stage::Searching(Box::new(job)));
        self.stage = match self.origin {
            Origin::Seeded { seed, moves, theme } => {
                let course = results.course(rules, theme);
                let missed = course.due().filter(|_| moves.is_none());
                self.is_repeated = missed.is_some();
                search(match missed {
                    Some(it) => Job::Set { position: it.position.clone(), moves: it.moves },
                    None => {
                        let (may_shorten, moves) =
                            (moves.is_none(), moves.unwrap_or(course.moves(theme)));
                        Job::Puzzle { rules, theme, moves, may_shorten, seed }
                    }
                })
            }
            Origin::Mistakes { ref all, index } => all
                .get(index)
                .map(|it| Problem::Improve(it.clone().into()))
                .map_or(Stage::Finished, pose),
            Origin::Lesson { lesson, index } => {
                LESSONS[lesson].tasks.get(index).map_or(Stage::Finished, |it| search(it.job()))
            }
        };
    }

    pub(crate) fn job(&self) -> Option<Job> {
        match &self.stage {
            Stage::Searching(job) => Some(Job::clone(job)),
            Stage::Posed(attempt) => attempt.job(),
            Stage::Failed(_) | Stage::Finished => None,
        }
    }

    pub(crate) fn receive(&mut self, finding: Finding) {
        match (&self.stage, finding) {
            (Stage::Searching(_), Finding::Puzzle(Ok(puzzle))) => {
                self.stage = pose(Problem::Win(puzzle))
            }
            (Stage::Searching(job), Finding::Puzzle(Err(reason))) => {
                // A missed one that cannot be set waits again, or it would be the next one too.
                if let Job::Set { position, moves } = *job.clone()
                    && let Origin::Seeded { theme, .. } = self.origin
                {
                    self.achievement =
                        Some(Achievement::Puzzle { theme, position, moves, is_solved: false });
                }
                self.stage = Stage::Failed(reason);
            }
            (Stage::Searching(job), Finding::Defences(defences)) => {
                let Job::Defences { position, moves } = *job.clone() else { return };
                self.stage = pose(Problem::Stop { position, moves, defences });
            }
            (_, finding) => self.scoring(|attempt| attempt.receive(finding)).unwrap_or_default(),
        }
    }

    pub(super) fn act(&mut self, action: Action, results: &Results) -> Result<(), Refusal> {
        match action {
            Action::Play(cell) => {
                let Stage::Posed(attempt) = &self.stage else { return Err(Refusal::NotHere) };
                let position = attempt.game.position().clone();
                phrases::foul(&position, cell)
                    .filter(|_| !attempt.is_solved)
                    .map_or(Ok(()), refuse)?;
                self.scoring(|attempt| attempt.answer(cell))?
                    .or_else(|it| refuse(phrases::illegal(it, &position)))?;
            }
            Action::Undo => self.scoring(|attempt| attempt.trial = None)?,
            Action::Hint => self.scoring(Attempt::give_help)?,
            Action::ShowLine => self.scoring(Attempt::show_solution)?,
            Action::Next => self.next(results),
            Action::Deepen => self.lengthen(1, results),
            Action::Shorten => self.lengthen(-1, results),
            _ => return Err(Refusal::NotHere),
        }
        Ok(())
    }

    /// Changes the attempt while it waits for a move, and counts it if that solves it or is its first slip.
    fn scoring<T>(&mut self, change: impl FnOnce(&mut Attempt) -> T) -> Result<T, Refusal> {
        let Stage::Posed(attempt) = &mut self.stage else { return Err(Refusal::NotHere) };
        let was_unaided = attempt.is_unaided;
        let result = (!attempt.is_solved).then(|| change(attempt)).ok_or(Refusal::NotHere)?;
        self.solved += usize::from(attempt.is_solved);
        self.unaided += usize::from(attempt.is_solved && attempt.is_unaided);
        match (&self.origin, &attempt.problem) {
            (&Origin::Seeded { theme, .. }, Problem::Win(puzzle))
                if was_unaided && (attempt.is_solved || !attempt.is_unaided) =>
            {
                let (position, moves, is_solved) =
                    (puzzle.position().clone(), puzzle.moves(), attempt.is_solved);
                self.achievement = Some(Achievement::Puzzle { theme, position, moves, is_solved });
            }
            (&Origin::Lesson { lesson, .. }, _) if self.solved == LESSONS[lesson].tasks.len() => {
                self.achievement = Some(Achievement::Lesson { lesson: LESSONS[lesson].key.into() });
            }
            _ => {}
        }
        Ok(result)
    }

    fn next(&mut self, results: &Results) {
        // A missed puzzle that is skipped is missed again, or it would be the next one too.
        if self.is_repeated {
            let _ = self.scoring(|attempt| attempt.is_unaided = false);
        }
        match &mut self.origin {
            Origin::Seeded { seed, .. } => *seed = seed.wrapping_add(1),
            Origin::Mistakes { index, .. } | Origin::Lesson { index, .. } => *index += 1,
        }
        let mut results = results.clone();
        self.achievement.iter().for_each(|it| results.add(it));
        self.begin(&results);
    }

    /// Asks for made-up puzzles that are longer `by` so many moves, if there can be any.
    fn lengthen(&mut self, by: i32, results: &Results) {
        let Origin::Seeded { moves, theme, .. } = &mut self.origin else { return };
        let mut shown = moves.unwrap_or(results.course(self.rules, *theme).moves(*theme));
        if let Stage::Posed(attempt) = &self.stage
            && let Problem::Win(puzzle) = &attempt.problem
        {
            shown = puzzle.moves();
        }
        let wanted = shown.saturating_add_signed(by);
        if (theme.least_moves()..=Puzzle::MAX_MOVES).contains(&wanted) {
            *moves = Some(wanted);
            self.begin(results);
        }
    }
}

fn pose(task: Problem) -> Stage {
    Stage::Posed(Box::new(Attempt::new(task)))
}

//! One puzzle while it is being solved, and the answer to each move that is tried.

use mnk_ai::{Hint, Puzzle, ReviewedMove};
use mnk_rules::{Cell, Game, PlayError};

use crate::search::{Finding, Job};
use crate::words::grade::{self, Grade};

/// A poor move of a real game.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    /// The game up to the move.
    pub(crate) before: Game,
    pub(crate) reviewed: ReviewedMove,
    pub(crate) better: Cell,
}

#[derive(Clone, Debug)]
pub(crate) enum Problem {
    Win(Puzzle),
    /// Any move will do that a review finds good.
    Improve(Mistake),
}

/// The last move that was tried, unless it was simply a step of the solution.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// The move, and its refutation once that is known. They are not part of the attempt's game.
    pub(crate) line: Vec<Cell>,
    /// What is said of it; `None` while a search finds that out.
    pub(crate) verdict: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub(crate) problem: Problem,
    /// The right moves so far, and the defence to them.
    pub(crate) game: Game,
    pub(crate) trial: Option<Trial>,
    /// The right move, once the player has asked for it.
    pub(crate) revealed: Option<Cell>,
    pub(crate) is_solved: bool,
    /// Whether there has been no wrong move and no help.
    pub(super) is_unaided: bool,
}

impl Attempt {
    pub(super) fn new(problem: Problem) -> Self {
        let game = Game::from_position(match &problem {
            Problem::Win(puzzle) => puzzle.position().clone(),
            Problem::Improve(mistake) => mistake.before.position().clone(),
        });
        Self { problem, game, trial: None, revealed: None, is_solved: false, is_unaided: true }
    }

    /// What the side to move is to do, as the rest of a sentence that starts with its letter.
    pub(crate) fn goal(&self) -> String {
        match &self.problem {
            Problem::Win(puzzle) => format!("to play and win in {}", self.moves_left(puzzle)),
            Problem::Improve(it) => format!("to play: do better than {}", it.reviewed.cell()),
        }
    }

    fn moves_left(&self, puzzle: &Puzzle) -> usize {
        puzzle.moves() as usize - self.game.moves().len() / 2
    }

    pub(crate) fn last_move(&self) -> Option<Cell> {
        let earlier = match &self.problem {
            Problem::Win(_) => None,
            Problem::Improve(mistake) => mistake.before.moves().last(),
        };
        self.game.moves().last().or(earlier).copied()
    }

    pub(super) fn reveal(&mut self) {
        self.is_unaided = false;
        self.revealed = match &self.problem {
            Problem::Win(puzzle) => puzzle.continuations(self.game.moves()).next(),
            Problem::Improve(mistake) => Some(mistake.better),
        };
    }

    pub(super) fn answer(&mut self, cell: Cell) -> Result<(), PlayError> {
        self.game.position().after(cell)?;
        self.trial = Some(Trial { line: vec![cell], verdict: None });
        match &self.problem {
            Problem::Win(puzzle)
                if puzzle.continuations(self.game.moves()).any(|it| it == cell) =>
            {
                self.game.play(cell)?;
                if let Some(defence) = puzzle.continuations(self.game.moves()).next() {
                    self.game.play(defence)?;
                }
                (self.trial, self.revealed) = (None, None);
                self.is_solved = self.game.position().outcome().is_some();
            }
            Problem::Win(_) => self.is_unaided = false,
            Problem::Improve(it) if cell == it.better => {
                self.accept(cell, "is the AI's choice too")
            }
            Problem::Improve(it) if cell == it.reviewed.cell() => self.reject(&it.reviewed.clone()),
            Problem::Improve(_) => {}
        }
        Ok(())
    }

    /// The search that answers the move on trial.
    pub(super) fn job(&self) -> Option<Job> {
        let trial = self.trial.as_ref().filter(|trial| trial.verdict.is_none())?;
        let mut game = self.game.clone();
        game.play(trial.line[0]).expect("the move on trial is legal");
        Some(match &self.problem {
            Problem::Win(puzzle) => {
                Job::Refute { puzzle: puzzle.clone(), played: game.moves().to_vec() }
            }
            Problem::Improve(_) => Job::Judge(game),
        })
    }

    pub(super) fn receive(&mut self, finding: Finding) {
        match finding {
            Finding::Refutation(refutation) => self.refute(refutation),
            Finding::Review(review) => match &review.moves()[0] {
                poor if !Grade::of(poor).is_good() => self.reject(poor),
                good => self.accept(good.cell(), &grade::comment(good)),
            },
            _ => {}
        }
    }

    fn refute(&mut self, refutation: Option<Hint>) {
        let (Problem::Win(puzzle), Some(trial)) = (&self.problem, &self.trial) else { return };
        let (cell, moves, defender) =
            (trial.line[0], self.moves_left(puzzle), !puzzle.position().side());
        let answer = refutation.as_ref().map(|hint| format!(": {defender} answers {hint}"));
        let verdict = format!("{cell} does not win in {moves}{}.", answer.unwrap_or_default());
        self.show_wrong(cell, refutation.map(|hint| hint.cell()), verdict);
    }

    fn reject(&mut self, reviewed: &ReviewedMove) {
        let (cell, reply) = (reviewed.cell(), reviewed.reply());
        let answer = reply.map(|reply| format!("; {} answers {reply}", !reviewed.player()));
        let verdict = format!("{cell} {}{}.", grade::comment(reviewed), answer.unwrap_or_default());
        self.show_wrong(cell, reply, verdict);
    }

    fn show_wrong(&mut self, cell: Cell, reply: Option<Cell>, verdict: String) {
        let line = [cell].into_iter().chain(reply).collect();
        (self.trial, self.is_unaided) = (Some(Trial { line, verdict: Some(verdict) }), false);
    }

    fn accept(&mut self, cell: Cell, praise: &str) {
        let verdict = format!("{cell} {praise}.");
        self.game.play(cell).expect("the move on trial is legal");
        (self.trial, self.is_solved) = (Some(Trial { line: vec![], verdict: Some(verdict) }), true);
    }
}

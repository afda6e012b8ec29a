//! One puzzle while it is being solved, and the answer to each move that is tried.

use mnk_ai::{Hint, Puzzle, Reason, ReviewedMove, Value};
use mnk_rules::{Cell, Game, Pieces, PlayError, Position};

use crate::search::{Finding, Job};
use crate::words::grade::{self, Grade};
use crate::words::{nudge, phrases};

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
    /// Only the `defences` leave the other side no win in so many `moves`.
    Stop {
        position: Position,
        moves: u32,
        defences: Vec<Cell>,
    },
    /// Any move will do that a review finds good.
    Improve(Box<Mistake>),
}

/// The last move that was tried, unless it was simply a step of the solution; or else the solution.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// The move, and its refutation once that is known. They are not part of the attempt's game.
    pub(crate) line: Vec<Cell>,
    /// What is said of it; `None` while a search finds that out.
    pub(crate) verdict: Option<String>,
}

/// How much the player has been told of the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Help {
    None,
    Nudge,
    Move,
}

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub(crate) problem: Problem,
    /// The right moves so far, and the defence to them.
    pub(crate) game: Game,
    pub(crate) trial: Option<Trial>,
    pub(crate) help: Help,
    pub(crate) is_solved: bool,
    /// Whether there has been no wrong move and no help.
    pub(super) is_unaided: bool,
}

impl Attempt {
    pub(super) fn new(problem: Problem) -> Self {
        let game = Game::from_position(match &problem {
            Problem::Win(puzzle) => puzzle.position().clone(),
            Problem::Stop { position, .. } => position.clone(),
            Problem::Improve(mistake) => mistake.before.position().clone(),
        });
        Self { problem, game, trial: None, help: Help::None, is_solved: false, is_unaided: true }
    }

    fn pieces(&self) -> Pieces {
        Pieces::of(self.game.rules())
    }

    fn opponent(&self) -> &'static str {
        self.pieces().name(!self.game.start().side())
    }

    /// "x to play and win in 2".
    pub(crate) fn goal(&self) -> String {
        let solver = phrases::capitalized(self.pieces().name(self.game.start().side()));
        match &self.problem {
            Problem::Win(puzzle) => {
                format!("{solver} to play and win in {}", self.moves_left(puzzle))
            }
            Problem::Stop { .. } => format!("{solver} to play and stop {}", self.opponent()),
            Problem::Improve(it) => {
                format!("{solver} to play: do better than {}", it.reviewed.cell())
            }
        }
    }

    fn moves_left(&self, puzzle: &Puzzle) -> usize {
        puzzle.moves() as usize - self.game.moves().len() / 2
    }

    pub(crate) fn last_move(&self) -> Option<Cell> {
        let earlier =
            if let Problem::Improve(it) = &self.problem { it.before.moves().last() } else { None };
        self.game.moves().last().or(earlier).copied()
    }

    /// The moves from here to the end of a solution.
    pub(crate) fn solution(&self) -> Vec<Cell> {
        match &self.problem {
            _ if self.is_solved => vec![],
            Problem::Win(puzzle) => {
                let mut line = self.game.moves().to_vec();
                while let Some(next) = puzzle.continuations(&line).next() {
                    line.push(next);
                }
                line.split_off(self.game.moves().len())
            }
            Problem::Stop { defences, .. } => Vec::from_iter(defences.first().copied()),
            Problem::Improve(it) if it.reviewed.better_line().is_empty() => vec![it.better],
            Problem::Improve(it) => it.reviewed.better_line().to_vec(),
        }
    }

    /// As much as the player has asked to be told of the next move, and that move once it is named.
    pub(crate) fn hint(&self) -> Option<(Option<Cell>, String)> {
        let cell = *self.solution().first().filter(|_| self.help != Help::None)?;
        let hint = Hint::of_move(self.game.position(), cell, Reason::Keeps(Value::Win))?;
        Some(match (self.help, &self.problem) {
            (Help::Move, _) => (Some(cell), format!("The move is {cell}.")),
            (_, Problem::Stop { .. }) => (None, nudge::to_defend(self.opponent())),
            (_, Problem::Improve(it))
                if it.reviewed.before() != Some(Value::Win) && it.reviewed.allows().is_some() =>
            {
                (None, nudge::to_defend(self.opponent()))
            }
            _ => (None, nudge::towards(&hint, self.opponent())),
        })
    }

    /// The first time it nudges, and then it tells.
    pub(super) fn give_help(&mut self) {
        (self.help, self.is_unaided) =
            (if self.help == Help::None { Help::Nudge } else { Help::Move }, false);
    }

    pub(super) fn show_solution(&mut self) {
        let line = self.solution();
        self.show(line.clone(), format!("The solution: {}.", phrases::cells(line)));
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
                (self.trial, self.help) = (None, Help::None);
                self.is_solved = self.game.position().outcome().is_some();
            }
            Problem::Stop { defences, moves, .. } if defences.contains(&cell) => {
                self.accept(cell, &format!("leaves {} no win in {moves}", self.opponent()));
            }
            Problem::Win(_) | Problem::Stop { .. } => self.is_unaided = false,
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
        Some(match self.problem {
            Problem::Win(ref puzzle) => {
                Job::Refute { puzzle: puzzle.clone(), played: game.moves().to_vec() }
            }
            Problem::Stop { moves, .. } => Job::Set { position: game.position().clone(), moves },
            Problem::Improve(_) => Job::Judge(game),
        })
    }

    pub(super) fn receive(&mut self, finding: Finding) {
        let Some(&cell) = self.trial.as_ref().and_then(|trial| trial.line.first()) else { return };
        let (opponent, pieces) = (self.opponent(), self.pieces());
        match (finding, &self.problem) {
            (Finding::Refutation(hint), Problem::Win(puzzle)) => {
                let answer =
                    hint.as_ref().map(|it| format!(": {opponent} answers {}", it.in_words(pieces)));
                let verdict = format!(
                    "{cell} does not win in {}{}.",
                    self.moves_left(puzzle),
                    answer.unwrap_or_default()
                );
                self.show([cell].into_iter().chain(hint.map(|it| it.cell())).collect(), verdict);
            }
            (Finding::Puzzle(win), _) => {
                let line = win.as_ref().map_or(&[][..], Puzzle::solution);
                let how = win.as_ref().map(|_| {
                    format!(": {opponent} wins with {}", phrases::cells(line.iter().copied()))
                });
                self.show(
                    [&[cell], line].concat(),
                    format!("{cell} loses{}.", how.unwrap_or_default()),
                );
            }
            (Finding::Review(review), _) => match &review.moves()[0] {
                poor if !Grade::of(poor).is_good() => self.reject(poor),
                good => self.accept(cell, &grade::comment(good, pieces)),
            },
            _ => {}
        }
    }

    fn reject(&mut self, reviewed: &ReviewedMove) {
        let (cell, pieces) = (reviewed.cell(), self.pieces());
        let answer = reviewed.allows().map(|it| format!("; {}", it.in_words(pieces)));
        let verdict =
            format!("{cell} {}{}.", grade::comment(reviewed, pieces), answer.unwrap_or_default());
        self.show([cell].into_iter().chain(reviewed.reply()).collect(), verdict);
    }

    fn show(&mut self, line: Vec<Cell>, verdict: String) {
        (self.trial, self.is_unaided) = (Some(Trial { line, verdict: Some(verdict) }), false);
    }

    fn accept(&mut self, cell: Cell, praise: &str) {
        let verdict = format!("{cell} {praise}.");
        self.game.play(cell).expect("the move on trial is legal");
        (self.trial, self.is_solved) = (Some(Trial { line: vec![], verdict: Some(verdict) }), true);
    }
}

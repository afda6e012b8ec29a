//! A puzzle: the task, where it comes from, and the answer to the last move that was tried.

use mnk_rules::{Cell, Player, Position};
use serde::{Deserialize, Serialize};

use super::{Board, Label, Parts, Scene};
use crate::study::{Attempt, Origin, Problem, Puzzles, Stage};
use crate::words::{grade, phrases};

/// What goes with the board of a puzzle. The texts are empty where there is nothing to say.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PuzzleView {
    /// How far it has come.
    pub stage: PuzzleStage,
    /// The side that is to win or to do better, while a puzzle is on the board.
    pub solver: Option<Player>,
    /// Whether the puzzles are made up, and so can be longer or shorter, or else are a game's mistakes.
    pub is_seeded: bool,
    /// "Making a puzzle", "Solved!", or what the side to move is to do, as the rest of a sentence that starts with its letter.
    pub status: String,
    /// "b2 is right; the reply is c3".
    pub reply: String,
    /// What is said of the move that was tried, or why there is no puzzle.
    pub message: String,
    /// The right move, once it is asked for.
    pub hint: Option<Cell>,
    /// A move that is wrong or not judged yet, and its refutation. Neither is on the board.
    pub trial: Vec<Cell>,
    /// A heading, the task, the score, where the puzzle comes from, and the right moves so far.
    pub about: [String; 5],
}

/// How far a puzzle has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PuzzleStage {
    /// It is being made.
    #[default]
    Making,
    /// It waits for a move.
    Open,
    /// It is solved.
    Solved,
    /// None could be made.
    Failed,
    /// The last mistake has been dealt with.
    Finished,
}

pub(super) fn view(puzzles: &Puzzles) -> Parts {
    let (rules, is_seeded) = (puzzles.rules, matches!(puzzles.origin, Origin::Seeded { .. }));
    let mut board = Board::new(&Position::new(rules), None);
    let mut view = PuzzleView { is_seeded, ..PuzzleView::default() };
    match (&puzzles.stage, &puzzles.origin) {
        (Stage::Posed(attempt), _) => {
            let label = |cell| match attempt.revealed == Some(cell) {
                _ if attempt.is_solved => None,
                true => Some(Label::Advice),
                false => Label::key(rules, cell),
            };
            board = Board::new(attempt.game.position(), attempt.last_move()).with_labels(label);
            view.about = about(puzzles, attempt);
            view.pose(attempt);
        }
        (Stage::Failed(reason), _) => {
            (view.stage, view.message) = (PuzzleStage::Failed, format!("Sorry: {reason}."));
        }
        (Stage::Finished, Origin::Mistakes { all, .. }) => {
            let score = format!("You mended {} of {} unaided.", puzzles.solved, all.len());
            (view.stage, view.message) =
                (PuzzleStage::Finished, format!("That was the last. {score}"));
        }
        _ => view.status = "Making a puzzle".into(),
    }
    (if is_seeded { "puzzles" } else { "mistakes" }, board, Scene::Puzzle(view))
}

impl PuzzleView {
    fn pose(&mut self, attempt: &Attempt) {
        (self.solver, self.hint) = (Some(attempt.game.start().side()), attempt.revealed);
        (self.stage, self.status) = match attempt.is_solved {
            true => (PuzzleStage::Solved, "Solved!".into()),
            false => (PuzzleStage::Open, attempt.goal()),
        };
        if let Some(trial) = attempt.trial.clone() {
            (self.trial, self.message) = (trial.line, trial.verdict.unwrap_or_default());
        } else if let (false, [.., right, reply]) = (attempt.is_solved, attempt.game.moves()) {
            self.reply = format!("{right} is right; the reply is {reply}");
        }
    }
}

fn about(puzzles: &Puzzles, attempt: &Attempt) -> [String; 5] {
    let (heading, task) = match &attempt.problem {
        Problem::Win(puzzle) => (
            phrases::puzzle(puzzle),
            "Only one first move wins that fast. The AI defends as long as it can.".to_owned(),
        ),
        Problem::Improve(mistake) => (
            format!("Move {} of the game", mistake.before.moves().len() + 1),
            format!("{} {}.", mistake.reviewed.cell(), grade::comment(&mistake.reviewed)),
        ),
    };
    let origin = match &puzzles.origin {
        Origin::Seeded { seed, .. } => format!("Seed {seed}"),
        Origin::Mistakes { all, index } => format!("Mistake {} of {}", index + 1, all.len()),
    };
    let moves = phrases::cells(attempt.game.moves().iter().copied());
    [heading, task, format!("Solved unaided: {}", puzzles.solved), origin, moves]
}

//! A puzzle: the task, where it comes from, and the answer to the last move that was tried.

use mnk_rules::{Cell, Pieces, Player, Position};
use serde::{Deserialize, Serialize};

use super::{Board, Label, Parts, Scene};
use crate::results::Results;
use crate::study::{Attempt, LESSONS, Origin, Problem, Puzzles, Stage};
use crate::words::{grade, phrases};

/// What goes with the board of a puzzle. The texts are empty where there is nothing to say.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PuzzleView {
    /// How far it has come.
    pub stage: PuzzleStage,
    /// The side that is to win or to do better, while a puzzle is on the board.
    pub solver: Option<Player>,
    /// Whether the puzzles are made up, and so can be longer or shorter, or else are a game's mistakes or a lesson.
    pub is_seeded: bool,
    /// "Making a puzzle", "x to play and win in 2" or "Solved!".
    pub status: String,
    /// What a lesson has to say of its task.
    pub teaching: String,
    /// "b2 is right; the reply is c3".
    pub reply: String,
    /// What is said of the move that was tried, or why there is no puzzle.
    pub message: String,
    /// What to look for or, the second time that it is asked for, the right move.
    pub hint: Option<(Option<Cell>, String)>,
    /// A move that is wrong or not judged yet and its refutation, or the solution. None of it is on the board.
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
    /// The last mistake or task has been dealt with.
    Finished,
}

pub(super) fn view(puzzles: &Puzzles, results: &Results) -> Parts {
    let (rules, is_seeded) = (puzzles.rules, matches!(puzzles.origin, Origin::Seeded { .. }));
    let mut board = Board::new(&Position::new(rules), None);
    let mut view = PuzzleView { is_seeded, ..PuzzleView::default() };
    match (&puzzles.stage, &puzzles.origin) {
        (Stage::Posed(attempt), origin) => {
            view.pose(attempt);
            let label = |cell| match view.hint {
                _ if attempt.is_solved => None,
                Some((told, _)) if told == Some(cell) => Some(Label::Advice),
                _ => Label::key(rules, cell),
            };
            board = Board::new(attempt.game.position(), attempt.last_move()).with_labels(label);
            view.about = about(puzzles, attempt, results);
            if let &Origin::Lesson { lesson, index } = origin {
                view.teaching = LESSONS[lesson].tasks[index].text.into();
            }
        }
        (Stage::Failed(reason), _) => {
            (view.stage, view.message) = (PuzzleStage::Failed, format!("Sorry: {reason}."));
        }
        (Stage::Finished, Origin::Mistakes { all, .. }) => {
            let (mended, all) = (puzzles.unaided, all.len());
            view.stage = PuzzleStage::Finished;
            view.message = format!("That was the last. You mended {mended} of {all} unaided.");
        }
        (Stage::Finished, &Origin::Lesson { lesson, .. }) => {
            let (solved, all) = (puzzles.solved, LESSONS[lesson].tasks.len());
            view.stage = PuzzleStage::Finished;
            view.message = format!("That was the lesson. You solved {solved} of its {all} tasks.");
        }
        _ => view.status = "Making a puzzle".into(),
    }
    let mode = match puzzles.origin {
        Origin::Seeded { .. } => "puzzles",
        Origin::Mistakes { .. } => "mistakes",
        Origin::Lesson { .. } => "lesson",
    };
    (mode, board, Scene::Puzzle(view.into()))
}

impl PuzzleView {
    fn pose(&mut self, attempt: &Attempt) {
        (self.solver, self.hint) = (Some(attempt.game.start().side()), attempt.hint());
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

fn about(puzzles: &Puzzles, attempt: &Attempt, results: &Results) -> [String; 5] {
    let (rules, score) = (puzzles.rules, format!("Solved unaided: {}", puzzles.unaided));
    let [heading, task, score, origin] = match (&puzzles.origin, &attempt.problem) {
        (&Origin::Seeded { seed, theme, .. }, Problem::Win(puzzle)) => [
            phrases::capitalized(&phrases::puzzle(puzzle)),
            "Only one first move wins that fast. The AI defends as long as it can.".into(),
            results.describe_course(rules, theme).unwrap_or_default(),
            match puzzles.is_repeated {
                true => "You missed this one before.".into(),
                false => format!("{}, seed {seed}", phrases::theme(theme, rules).0),
            },
        ],
        (Origin::Mistakes { all, index }, Problem::Improve(mistake)) => [
            format!("Move {} of the game", mistake.before.moves().len() + 1),
            format!(
                "{} {}.",
                mistake.reviewed.cell(),
                grade::comment(&mistake.reviewed, Pieces::of(rules))
            ),
            score,
            format!("Mistake {} of {}", index + 1, all.len()),
        ],
        (&Origin::Lesson { lesson, index }, _) => {
            let (title, all) = (LESSONS[lesson].title, LESSONS[lesson].tasks.len());
            [format!("{title}: {} of {all}", index + 1), "".into(), "".into(), "".into()]
        }
        _ => Default::default(),
    };
    [heading, task, score, origin, phrases::cells(attempt.game.moves().iter().copied())]
}

//! The searches that the game asks for, and how each is carried out.

use std::time::Duration;

use mnk_ai::{Ai, Analysis, Hint, Level, Limits, Puzzle, Review, Value};
use mnk_rules::{Cell, Game, Position, Rules};

use crate::commands::puzzle;

/// Time for the proof that is shown beside every position. Short, because nobody asked for it.
const OUTLOOK_TIME: Duration = Duration::from_millis(500);
/// Time for the proof of an empty board on the set-up screen.
const FORECAST_TIME: Duration = Duration::from_secs(2);
/// The overlay fills in as it goes, so it may take several moves' time.
const ANALYSIS_MOVES: u32 = 4;
/// A review searches every position of a game, so each gets a part of a move's time.
const REVIEW_SHARE: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Job {
    /// The AI's move, held back until `pace` has passed so that the eye can follow.
    Move {
        position: Position,
        level: Level,
        pace: Duration,
    },
    Outlook(Position),
    Forecast(Rules),
    Analyze(Position),
    Hint(Position),
    Review(Game),
    Puzzle {
        rules: Rules,
        moves: Option<u32>,
        seed: u64,
    },
}

/// What is proved about a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Proof {
    pub(super) value: Value,
    pub(super) plies: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) enum Report {
    /// The AI's move, and what it proved about the position after it.
    Move(Option<Cell>, Option<Proof>),
    Outlook(Option<Proof>),
    Analysis {
        analysis: Analysis,
        complete: bool,
    },
    Hint(Option<Hint>),
    Review {
        review: Review,
        complete: bool,
    },
    Puzzle(Result<Puzzle, String>),
}

impl Job {
    /// The level that the AI needs for this job: only its own moves are ever weakened.
    pub(super) fn level(&self) -> Level {
        match self {
            Self::Move { level, .. } => *level,
            _ => Level::Max,
        }
    }

    pub(super) fn pace(&self) -> Duration {
        match self {
            Self::Move { pace, .. } => *pace,
            _ => Duration::ZERO,
        }
    }

    /// Returns the last report, and passes any earlier ones to `interim`.
    pub(super) fn run(
        &self,
        ai: &mut Ai,
        limits: Limits,
        move_time: Duration,
        mut interim: impl FnMut(Report) + Send,
    ) -> Report {
        match self {
            Self::Move { position, level, .. } => {
                let verdict = ai.best(position, &limits.with_time(move_time));
                // A lower level may pick a move that does not keep the value.
                let kept = verdict.value().filter(|_| *level == Level::Max);
                let plies = verdict.plies().map(|plies| plies.saturating_sub(1));
                Report::Move(verdict.best(), kept.map(|value| Proof { value: !value, plies }))
            }
            Self::Outlook(position) => outlook(ai, position, &limits.with_time(OUTLOOK_TIME)),
            Self::Forecast(rules) => {
                let verdict = ai.solve(&Position::new(*rules), &limits.with_time(FORECAST_TIME));
                Report::Outlook(verdict.value().map(|value| Proof { value, plies: None }))
            }
            Self::Analyze(position) => {
                let limits = limits.with_time(move_time.saturating_mul(ANALYSIS_MOVES));
                let analysis = ai.analyze_with(position, &limits, |analysis| {
                    interim(Report::Analysis { analysis: analysis.clone(), complete: false });
                });
                Report::Analysis { analysis, complete: true }
            }
            Self::Hint(position) => Report::Hint(ai.hint(position, &limits.with_time(move_time))),
            Self::Review(game) => {
                let limits = limits.with_time(move_time / REVIEW_SHARE);
                let review = ai.review_with(game, &limits, |review| {
                    interim(Report::Review { review: review.clone(), complete: false });
                });
                Report::Review { review, complete: true }
            }
            Self::Puzzle { rules, moves, seed } => {
                let found = puzzle::generate(*rules, *moves, *seed, &limits);
                Report::Puzzle(found.map_err(|error| error.to_string()))
            }
        }
    }
}

fn outlook(ai: &mut Ai, position: &Position, limits: &Limits) -> Report {
    let verdict = ai.solve_distance(position, limits);
    Report::Outlook(verdict.value().map(|value| Proof { value, plies: verdict.plies() }))
}

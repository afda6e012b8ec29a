//! The searches that the game asks for, and how each is carried out.

use std::time::Duration;

use mnk_ai::textbook::{self, Request, TooLarge, Tree};
use mnk_ai::{Ai, Analysis, Hint, Level, Puzzle, Review, Source, Value, Verdict};
use mnk_rules::{Cell, Game, Player, Position, Rules};

use crate::output::lines::BEST_LINES;
use crate::output::pairs::Pairings;
use crate::play::puzzles;
use crate::play::searcher::{Purpose, Searcher};
use crate::swap2;

/// Time for the proof that is shown beside every position. Short, because nobody asked for it.
const SOLVE_TIME: Duration = Duration::from_millis(500);
/// Time for the proof of an empty board on the set-up screen.
const EMPTY_BOARD_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    /// The AI's move. A screen holds it back until `min_time` has passed, so that the eye can follow.
    Move {
        position: Position,
        level: Level,
        min_time: Duration,
    },
    /// The first of the `stones` that end a level opening. Each search chooses again, and so levels what came before.
    Place {
        position: Position,
        stones: usize,
    },
    ChooseSide(Position),
    Solve(Position),
    SolveEmptyBoard(Rules),
    /// The best lines, for the time of so many moves, or else for as long as they are watched.
    Analyze {
        position: Position,
        turns: Option<u32>,
    },
    Review(Game),
    /// A review of a game of one move, with more time for it.
    Judge(Game),
    /// The answer to the wrong move at the end of `played`.
    Refute {
        puzzle: Puzzle,
        played: Vec<Cell>,
    },
    Puzzle {
        rules: Rules,
        moves: Option<u32>,
        seed: u64,
    },
    /// A textbook search, to step through.
    Tree(Position, Request),
}

/// What is proved about a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ProvedValue {
    pub(crate) value: Value,
    pub(crate) plies: Option<u32>,
    pub(crate) source: Option<Source>,
}

impl ProvedValue {
    fn of(verdict: &Verdict) -> Option<Self> {
        Some(Self { value: verdict.value()?, plies: verdict.plies(), source: verdict.source() })
    }

    fn is_exact(&self) -> bool {
        self.plies.is_some() || self.value == Value::Draw
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Report {
    /// The AI's move, and what it proved about the position after it.
    Move(Option<Cell>, Option<ProvedValue>),
    Side(Player),
    Solve(Option<ProvedValue>),
    Analysis {
        analysis: Analysis,
        complete: bool,
    },
    Review {
        review: Review,
        complete: bool,
    },
    Puzzle(Result<Puzzle, String>),
    Refutation(Option<Hint>),
    Tree(Result<Tree, TooLarge>, Pairings),
}

impl Job {
    pub(crate) fn min_time(&self) -> Duration {
        match self {
            Self::Move { min_time, .. } => *min_time,
            _ => Duration::ZERO,
        }
    }

    /// Returns the last report, and passes a review's earlier ones to `interim`.
    pub(crate) fn run(
        &self,
        searcher: &mut Searcher,
        mut interim: impl FnMut(Report) + Send,
    ) -> Report {
        match self {
            Self::Move { position, level, .. } => {
                let (ai, limits) = searcher.prepare(Purpose::Move);
                let verdict = ai.best_at(*level, position, &limits);
                let plies = verdict.plies().map(|plies| plies.saturating_sub(1));
                Report::Move(
                    verdict.best(),
                    verdict.value().map(|value| ProvedValue {
                        value: !value,
                        plies,
                        source: verdict.source(),
                    }),
                )
            }
            Self::Place { position, stones } => {
                let (ai, limits) = searcher.prepare(Purpose::Part);
                let level = ai.balanced_opening(position, *stones, &limits).first().copied();
                Report::Move(level.or(position.legal_moves().next()), None)
            }
            Self::ChooseSide(position) => {
                let (ai, limits) = searcher.prepare(Purpose::Move);
                Report::Side(swap2::better_side(&ai.best(position, &limits)))
            }
            Self::Solve(position) => {
                let known = Ai::look_up(position).as_ref().and_then(ProvedValue::of);
                // A book of winning moves does not know how long the game lasts, and a search may find out.
                let search = || {
                    let (ai, limits) = searcher.prepare(Purpose::Background(SOLVE_TIME));
                    ProvedValue::of(&ai.solve_distance(position, &limits))
                };
                Report::Solve(known.filter(ProvedValue::is_exact).or_else(search).or(known))
            }
            Self::SolveEmptyBoard(rules) => {
                let position = Position::new(*rules);
                let verdict = Ai::look_up(&position).unwrap_or_else(|| {
                    let (ai, limits) = searcher.prepare(Purpose::Background(EMPTY_BOARD_TIME));
                    ai.solve(&position, &limits)
                });
                Report::Solve(ProvedValue::of(&verdict))
            }
            Self::Analyze { position, turns } => {
                let (ai, limits) =
                    searcher.prepare(turns.map_or(Purpose::Watched, Purpose::Answer));
                let analysis = ai.analyze(position, &limits.with_lines(BEST_LINES));
                Report::Analysis { analysis, complete: true }
            }
            Self::Review(game) => {
                let (ai, limits) = searcher.prepare(Purpose::Part);
                let mut review = Review::new(game);
                while !review.is_complete() && !limits.is_cancelled() {
                    review.advance(ai, &limits);
                    interim(Report::Review { review: review.clone(), complete: false });
                }
                Report::Review { review, complete: true }
            }
            Self::Judge(game) => {
                let (ai, limits) = searcher.prepare(Purpose::Answer(1));
                Report::Review { review: ai.review(game, &limits), complete: true }
            }
            Self::Refute { puzzle, played } => {
                let (ai, limits) = searcher.prepare(Purpose::Answer(8));
                Report::Refutation(ai.refute(puzzle, played, &limits))
            }
            Self::Puzzle { rules, moves, seed } => {
                let found = puzzles::generate(*rules, *moves, *seed, searcher.puzzle_limits());
                Report::Puzzle(found.map_err(|error| error.to_string()))
            }
            Self::Tree(position, request) => {
                let (ai, limits) = searcher.prepare(Purpose::Answer(1));
                Report::Tree(
                    textbook::tree(ai, position, *request, &limits),
                    Pairings::of(position),
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::SearchArgs;

    #[test]
    fn a_value_comes_from_any_book_that_has_it_and_says_so() {
        let mut searcher = Searcher::new(SearchArgs::default(), Some(1));
        let book = Some(Source::Book);
        for (job, value, plies, source) in [
            (Job::SolveEmptyBoard(Rules::GOMOKU), Value::Win, None, book),
            (Job::SolveEmptyBoard(Rules::CONNECT_FOUR), Value::Win, Some(41), book),
            (Job::SolveEmptyBoard(Rules::default()), Value::Draw, None, None),
            (Job::Solve("gomoku h8".parse().unwrap()), Value::Loss, None, book),
            (Job::Solve("connect4 d1".parse().unwrap()), Value::Loss, Some(40), book),
        ] {
            let Report::Solve(proof) = job.run(&mut searcher, drop) else { panic!("{job:?}") };
            assert_eq!(proof, Some(ProvedValue { value, plies, source }), "{job:?}");
        }
    }
}

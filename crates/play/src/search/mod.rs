//! Carrying out the searches that a game asks for, one slice at a time.

mod effort;
mod job;

use std::time::Duration;

use mnk_ai::{Ai, Analysis, Limits, Puzzle, PuzzleSearch, Review, Verdict, textbook};
use mnk_rules::Position;

pub use self::effort::Effort;
pub(crate) use self::job::{Finding, Job, ProvedValue, has_caught_up};
pub use self::job::{Report, Task};
use crate::words::lines::BEST_LINES;

/// Time for the proof that is shown beside every position. Short, because nobody asked for it.
const SOLVE_TIME: Duration = Duration::from_millis(500);
/// Time for the proof of an empty board on the set-up screen.
const EMPTY_BOARD_TIME: Duration = Duration::from_secs(2);
/// A missed puzzle comes from a file or a browser, so its proof has a limit. Making it took no more.
const TASK_NODES: u64 = 1 << 21;
/// A window that is left open does not search for ever.
const LONGEST_LOOK: Duration = Duration::from_secs(30 * 60);

/// A [`Task`] under way.
///
/// Between two slices a host can read its messages, drop the search, or give its [`Ai`] to another visitor. Each slice
/// goes on from what the last left in the AI's tables. A host that can [cancel](mnk_ai::Cancel) a search from another
/// thread needs no limit on a slice, and gets a little more from the same time.
#[derive(Debug)]
pub struct Search {
    task: Task,
    slice: Effort,
    slices_left: u32,
    /// The best that any slice has found.
    verdict: Option<Verdict>,
    analysis: Option<Analysis>,
    review: Option<Review>,
    puzzles: Option<PuzzleSearch>,
}

impl Search {
    /// Every task gets its share of `per_move`, which is what the AI has for a move. That is spent in parts of at most
    /// `slice`, as far as the two count the same thing.
    pub fn new(task: Task, per_move: Effort, slice: Effort) -> Self {
        let moves = |count| per_move.time.map(|time| time.saturating_mul(count));
        let time = match task.job {
            Job::Move { .. }
            | Job::Open { .. }
            | Job::Judge(_)
            | Job::Tree(..)
            | Job::Forcing { .. } => moves(1),
            // For each position.
            Job::Review(_) => per_move.time.map(|time| time / 4),
            Job::Solve(_) => per_move.time.and(Some(SOLVE_TIME)),
            Job::SolveEmptyBoard(_) => per_move.time.and(Some(EMPTY_BOARD_TIME)),
            Job::Analyze { turns, .. } => turns.map_or(Some(LONGEST_LOOK), moves),
            Job::Refute { .. } => moves(8),
            Job::Puzzle { .. } | Job::Set { .. } | Job::Defences { .. } => None,
        };
        let (slice, slices_left) = Effort { time, ..per_move }.split(slice);
        let (verdict, analysis, review, puzzles) = Default::default();
        Self { task, slice, slices_left, verdict, analysis, review, puzzles }
    }

    /// What it searches.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Spends what is left in parts of at most `slice`.
    pub fn set_slice(&mut self, slice: Effort) {
        (self.slice, self.slices_left) = self.slice.times(self.slices_left).split(slice);
    }

    /// Makes the next slice the last, and as short as can be.
    pub fn hurry(&mut self) {
        (self.slice.nodes, self.slices_left) = (Some(1), 1);
    }

    /// Searches for one slice, within the host's `own` limits, such as a switch that cancels it.
    pub fn run(&mut self, ai: &mut Ai, own: &Limits) -> Report {
        self.slices_left = self.slices_left.saturating_sub(1);
        let (job, limits) = (self.task.job.clone(), &self.slice.limit(own));
        let finding = match &job {
            Job::Move { position, level, .. } => {
                self.improve(ai.best_at(*level, position, limits)).and_then(|verdict| {
                    let proof = ProvedValue::of(verdict).map(ProvedValue::after_best_move);
                    Some(Finding::Move(verdict.best()?, proof))
                })
            }
            Job::Open { position, opening } => {
                self.slices_left = 0;
                ai.open(opening, position, limits).map(Finding::Opening)
            }
            Job::Forcing { position, attacker, means } => {
                self.slices_left = 0;
                Some(Finding::Forcing(ai.forcing_win(position, *attacker, *means, limits)))
            }
            Job::Solve(position) => {
                // A book of winning moves does not know how long the game lasts, and a search may find out.
                self.verdict = self.verdict.take().or_else(|| Ai::look_up(position));
                let known = self.verdict.clone().filter(is_exact);
                let verdict = known.unwrap_or_else(|| ai.solve_distance(position, limits));
                self.improve(verdict).map(ProvedValue::of).map(Finding::Value)
            }
            Job::SolveEmptyBoard(rules) => {
                let position = &Position::new(*rules);
                let verdict = Ai::look_up(position).unwrap_or_else(|| ai.solve(position, limits));
                self.improve(verdict).map(ProvedValue::of).map(Finding::Value)
            }
            Job::Analyze { position, turns } => {
                let analysis = ai.analyze(position, &limits.clone().with_lines(BEST_LINES));
                self.end_if(self.slice.is_to_spare(analysis.elapsed(), analysis.nodes()));
                if has_caught_up(&analysis, self.analysis.as_ref()) {
                    self.analysis = Some(analysis);
                }
                let is_due = turns.is_none() || self.slices_left == 0;
                self.analysis.clone().filter(|_| is_due).map(Finding::Analysis)
            }
            Job::Review(game) | Job::Judge(game) => {
                let review = self.review.get_or_insert_with(|| Review::new(game));
                review.advance(ai, limits);
                self.slices_left = u32::from(!review.is_complete());
                Some(Finding::Review(review.clone()))
            }
            Job::Refute { puzzle, played } => {
                let hint = ai.refute(puzzle, played, limits);
                self.end_if(hint.is_some()).then_some(Finding::Refutation(hint))
            }
            &Job::Puzzle { rules, theme, moves, may_shorten, seed } => {
                // A slice is one random game, which cannot be cut short without changing the puzzle.
                let search = self.puzzles.get_or_insert_with(|| {
                    let search = PuzzleSearch::new(rules, Some(moves), seed, own).with_theme(theme);
                    if may_shorten { search.or_shorter() } else { search }
                });
                let found = search.advance().map_err(|error| error.to_string()).transpose();
                self.slices_left = u32::from(found.is_none());
                found.map(Finding::Puzzle)
            }
            Job::Set { position, moves } => {
                self.slices_left = 0;
                let found = Puzzle::set(position, *moves, &own.clone().with_nodes(TASK_NODES))
                    .map_err(|it| it.to_string());
                Some(Finding::Puzzle(
                    found.and_then(|it| it.ok_or(format!("there is no win in {moves}"))),
                ))
            }
            Job::Defences { position, moves } => {
                self.slices_left = 0;
                Some(match Puzzle::defences(position, *moves, own) {
                    Ok(defences) => Finding::Defences(defences),
                    Err(error) => Finding::Puzzle(Err(error.to_string())),
                })
            }
            Job::Tree(position, request) => {
                let tree = textbook::tree(ai, position, *request, limits);
                let is_open = tree.as_ref().is_ok_and(|tree| tree.has_unknowns());
                self.end_if(!is_open).then_some(Finding::Tree(tree))
            }
        };
        Report { task: self.task.number, finding, is_last: self.slices_left == 0 }
    }

    /// Ends the search if it `is_done`, and says whether it is over for that or any other reason.
    fn end_if(&mut self, is_done: bool) -> bool {
        self.slices_left *= u32::from(!is_done);
        self.slices_left == 0
    }

    /// Takes one slice's verdict, and gives the best of them all once the search is over.
    fn improve(&mut self, verdict: Verdict) -> Option<&Verdict> {
        let is_over = self.end_if(
            is_exact(&verdict) || self.slice.is_to_spare(verdict.elapsed(), verdict.nodes()),
        );
        let merit = |it: &Verdict| (it.value().is_some(), it.plies().is_some(), it.depth());
        self.verdict = self.verdict.take().into_iter().chain([verdict]).max_by_key(merit);
        self.verdict.as_ref().filter(|_| is_over)
    }
}

fn is_exact(verdict: &Verdict) -> bool {
    ProvedValue::of(verdict).is_some_and(|proof| proof.is_exact())
}

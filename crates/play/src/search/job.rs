//! The searches that a game asks for, and what comes back from them.

use std::time::Duration;

use mnk_ai::textbook::{Request, TooLarge, Tree};
use mnk_ai::{
    Analysis, Forcing, Hint, Level, Means, OpeningTurn, Progress, Puzzle, Review, Source, Theme,
    Value, Verdict,
};
use mnk_rules::{Cell, Game, Opening, Player, Position, Rules};
use serde::{Deserialize, Serialize};

/// A search that a game wants, for a [`Search`](super::Search) to carry out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    /// Its reports bear this, so that a late one never lands on another position.
    pub(crate) number: u64,
    pub(crate) job: Job,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Job {
    Move {
        position: Position,
        level: Level,
        min_time: Duration,
    },
    /// The next turn of an opening rule.
    Open {
        position: Position,
        opening: Opening,
    },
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
        theme: Theme,
        moves: u32,
        may_shorten: bool,
        seed: u64,
    },
    /// The shortest win, as a puzzle. It has at most so many moves.
    Set {
        position: Position,
        moves: u32,
    },
    /// The moves that leave no such win.
    Defences {
        position: Position,
        moves: u32,
    },
    Forcing {
        position: Position,
        attacker: Player,
        means: Means,
    },
    /// A textbook search, to step through.
    Tree(Position, Request),
}

impl Task {
    /// How long a screen should hold the last report back, so that the eye can follow the AI's moves.
    pub fn min_time(&self) -> Duration {
        match self.job {
            Job::Move { min_time, .. } => min_time,
            _ => Duration::ZERO,
        }
    }

    /// Whether nobody waits for it, so that a host may leave it undone.
    pub fn is_background(&self) -> bool {
        matches!(self.job, Job::Solve(_) | Job::SolveEmptyBoard(_))
    }

    /// Whether it goes on for as long as it is watched, with a report after every slice.
    pub fn is_watched(&self) -> bool {
        matches!(self.job, Job::Analyze { turns: None, .. })
    }

    /// The level that it searches at. All but the AI's own moves are at the highest.
    pub fn level(&self) -> Level {
        if let Job::Move { level, .. } = self.job { level } else { Level::Max }
    }

    /// The game that it searches. An [`Ai`](mnk_ai::Ai) keeps its tables only while that stays the same.
    pub fn rules(&self) -> Rules {
        match &self.job {
            Job::Move { position, .. }
            | Job::Open { position, .. }
            | Job::Set { position, .. }
            | Job::Defences { position, .. }
            | Job::Forcing { position, .. }
            | Job::Solve(position)
            | Job::Analyze { position, .. }
            | Job::Tree(position, _) => position.rules(),
            Job::SolveEmptyBoard(rules) | Job::Puzzle { rules, .. } => *rules,
            Job::Review(game) | Job::Judge(game) => game.rules(),
            Job::Refute { puzzle, .. } => puzzle.position().rules(),
        }
    }

    /// What a slice has found before its end, if it is worth showing.
    pub fn report_on(&self, progress: &Progress) -> Option<Report> {
        let finding = Finding::Analysis(progress.analysis().filter(|_| self.is_watched())?.clone());
        Some(Report { task: self.number, finding: Some(finding), is_last: false })
    }
}

/// What one slice of a search has found, for [`Controller::receive`](crate::Controller::receive).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub(crate) task: u64,
    /// `None` if there is nothing to show yet.
    pub(crate) finding: Option<Finding>,
    pub(crate) is_last: bool,
}

impl Report {
    /// Whether the search is over.
    pub fn is_last(&self) -> bool {
        self.is_last
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Finding {
    /// The AI's move, and what it proved about the position after it.
    Move(Cell, Option<ProvedValue>),
    Opening(OpeningTurn),
    Defences(Vec<Cell>),
    Forcing(Forcing),
    Value(Option<ProvedValue>),
    Analysis(Analysis),
    Review(Review),
    Puzzle(Result<Puzzle, String>),
    Refutation(Option<Hint>),
    Tree(Result<Tree, TooLarge>),
}

/// What is proved about a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ProvedValue {
    pub(crate) value: Value,
    pub(crate) plies: Option<u32>,
    pub(crate) source: Option<Source>,
}

impl ProvedValue {
    pub(super) fn of(verdict: &Verdict) -> Option<Self> {
        Some(Self { value: verdict.value()?, plies: verdict.plies(), source: verdict.source() })
    }

    pub(super) fn after_best_move(self) -> Self {
        Self { value: !self.value, plies: self.plies.map(|plies| plies.saturating_sub(1)), ..self }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.plies.is_some() || self.value == Value::Draw
    }
}

/// Whether `new` has looked as far as the analysis in hand. A search that starts again takes a moment to catch up,
/// and no depth makes up for a proof.
pub(crate) fn has_caught_up(new: &Analysis, old: Option<&Analysis>) -> bool {
    match (new.value(), old.and_then(Analysis::value)) {
        (Some(_), None) => true,
        (None, Some(_)) => false,
        _ => new.depth().is_none_or(|depth| Some(depth) >= old.and_then(Analysis::depth)),
    }
}

#[cfg(test)]
mod tests {
    use mnk_ai::{Ai, Limits};

    use super::*;

    #[test]
    fn a_proof_outranks_any_depth() {
        let analyze = |position: &str, limits: Limits| {
            let limits = limits.with_lines(5);
            Ai::new().with_threads(1).analyze(&position.parse().unwrap(), &limits)
        };
        // x has an open three in the first.
        let proved = analyze("caro h8 a1 i8 a3 j8 a5", Limits::none().with_nodes(5_000));
        assert_eq!(proved.value(), Some(Value::Win));
        let depths = [2, proved.depth().unwrap() + 1];
        let [shallow, deep] = depths.map(|it| analyze("caro h8 i9", Limits::none().with_depth(it)));
        assert!(has_caught_up(&proved, Some(&deep)) && !has_caught_up(&deep, Some(&proved)));
        assert!(has_caught_up(&deep, Some(&shallow)) && !has_caught_up(&shallow, Some(&deep)));
    }
}

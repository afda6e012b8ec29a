//! A game in progress, and what the AI has found out about the position on show.

use std::time::Duration;

use mnk_ai::{Analysis, Hint, Value};
use mnk_rules::{Game, Position};

use super::job::{Job, ProvedValue};
use super::session::{Session, Side, Step};

/// The least time that the AI takes to answer a person, and to answer itself.
const MIN_REPLY_TIME: Duration = Duration::from_millis(250);
const MIN_SELF_PLAY_TIME: Duration = Duration::from_millis(600);

/// An analysis that cannot be interrupted takes at most the time of so many moves.
const MOST_TURNS: u32 = 64;

/// What is known and asked about one position. Any change of position discards it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub(crate) proof: Option<ProvedValue>,
    pub(crate) analysis: Option<Analysis>,
    /// Always taken from `analysis`, so that the two agree.
    pub(crate) hint: Option<Hint>,
    pub(crate) hint_wanted: bool,
    /// Whether the analysis that is watched has stopped deepening.
    pub(crate) analysis_complete: bool,
    pub(crate) solve_complete: bool,
    /// How many moves' time the last analysis that was asked for has, and whether it is still to come.
    pub(super) turns: u32,
    pub(super) analysis_wanted: bool,
    /// The AI was told to move, though the game is paused or the move is not its own.
    pub(super) move_wanted: bool,
}

impl Findings {
    /// Asks for an analysis of `turns` moves' time, unless there is one.
    pub(super) fn want_analysis(&mut self, turns: u32) {
        if self.analysis.is_none() {
            (self.turns, self.analysis_wanted) = (turns, true);
        }
    }

    /// Asks for a longer analysis than the last.
    pub(super) fn deepen(&mut self) {
        (self.turns, self.analysis_wanted) = ((4 * self.turns).clamp(4, MOST_TURNS), true);
    }

    /// Takes an analysis, unless it is a new search's that has not caught up with the one on show.
    pub(super) fn take_analysis(&mut self, analysis: Analysis, complete: bool) {
        let shown = self.analysis.as_ref().and_then(Analysis::depth);
        if complete || analysis.depth().is_none_or(|depth| Some(depth) >= shown) {
            self.analysis = Some(analysis);
        }
    }

    pub(super) fn update_hint(&mut self, position: &Position) {
        let analysis = self.analysis.as_ref().filter(|_| self.hint_wanted);
        self.hint = analysis.and_then(|analysis| Hint::from_analysis(position, analysis));
    }
}

/// What an interface shows. Only the controller changes it.
#[derive(Clone, Debug)]
pub(crate) struct GameState {
    pub(crate) session: Session,
    pub(crate) findings: Findings,
    pub(crate) paused: bool,
    /// Whether every position on show is analysed.
    pub(crate) shows_values: bool,
    /// Whether what is proved is told without the values. Nobody is told unasked.
    pub(crate) shows_verdicts: bool,
    /// The game that this one followed from, until a person moves in this one.
    pub(super) previous: Option<Session>,
}

impl GameState {
    pub(super) fn new(session: Session) -> Self {
        let findings = Findings::default();
        Self {
            session,
            findings,
            paused: false,
            shows_values: false,
            shows_verdicts: false,
            previous: None,
        }
    }

    /// The line on show.
    pub(crate) fn game(&self) -> &Game {
        self.session.game()
    }

    pub(crate) fn position(&self) -> &Position {
        self.game().position()
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.session.setup().side == Side::None
    }

    pub(crate) fn is_thinking(&self) -> bool {
        (self.session.is_ai_turn() && !self.paused) || self.findings.move_wanted
    }

    pub(crate) fn can_pause(&self) -> bool {
        self.is_watching() || self.session.setup().clock.is_some()
    }

    /// Whether it is proved that the AI, with a person to move in the game, cannot force a win.
    pub(super) fn is_ai_unable_to_win(&self) -> bool {
        let session = &self.session;
        let is_persons_turn =
            session.is_live() && !session.is_ai_turn() && session.opening_step().is_none();
        is_persons_turn && self.findings.proof.is_some_and(|proof| proof.value != Value::Loss)
    }

    /// Whether the players have asked what is proved.
    pub(crate) fn is_verdict_wanted(&self) -> bool {
        self.shows_verdicts || self.shows_values
    }

    /// The time left on the clock that is running, if one is.
    pub(crate) fn running_clock(&self) -> Option<Duration> {
        self.session.time_left(self.session.timed_player().filter(|_| !self.paused)?)
    }

    /// Whether the values on show are still being improved.
    pub(crate) fn is_deepening(&self) -> bool {
        self.shows_values && !self.findings.analysis_complete
    }

    /// The search that the game or the player is waiting for.
    pub(crate) fn job(&self) -> Option<Job> {
        let (position, findings) = (self.position().clone(), &self.findings);
        position.to_move()?;
        if self.is_thinking() {
            let min_time = match (findings.move_wanted, self.is_watching()) {
                (true, _) => Duration::ZERO,
                (false, true) => MIN_SELF_PLAY_TIME,
                (false, false) => MIN_REPLY_TIME,
            };
            Some(match self.session.opening_step() {
                Some(Step::Place { stones }) => Job::Place { position, stones },
                Some(Step::Choose { .. }) => Job::ChooseSide(position),
                None => Job::Move { position, level: self.session.setup().level, min_time },
            })
        } else if self.is_deepening() {
            Some(Job::Analyze { position, turns: None })
        } else {
            findings
                .analysis_wanted
                .then_some(Job::Analyze { position, turns: Some(findings.turns) })
        }
    }

    /// A search that nobody waits for, to run when there is no [`job`](Self::job).
    pub(crate) fn background_job(&self) -> Option<Job> {
        let is_due = self.position().outcome().is_none() && !self.findings.solve_complete;
        (is_due && self.is_verdict_wanted()).then(|| Job::Solve(self.position().clone()))
    }
}

//! The one place where anything changes. Actions, reports and time come in, and a view and effects go out.

mod bookmark;
mod following;
mod game;
mod lists;
mod offers;
mod pictures;
mod studies;

use std::mem;
use std::time::Duration;

use mnk_ai::OpeningTurn;
use mnk_rules::Cell;

pub use self::bookmark::Bookmark;
use crate::action::Refusal;
use crate::effect::{Effect, Save};
use crate::games::Games;
use crate::results::{Achievement, Results};
use crate::search::{Finding, Job, Report, Task};
use crate::session::{Session, Snapshot};
use crate::state::GameState;
use crate::study::Study;
use crate::view::View;

/// A match and all that is on show with it. The [crate's front page](crate) has a host for it.
#[derive(Clone, Debug, Default)]
pub struct Controller {
    state: GameState,
    /// The last is on show. The game waits while there is any.
    studies: Vec<Study>,
    results: Results,
    games: Games,
    puzzle_seed: u64,
    is_held: bool,
    effects: Vec<Effect>,
    /// The search in hand, and how many there have been.
    task: Option<Task>,
    tasks: u64,
}

impl Controller {
    /// Goes on with `session`. Made-up puzzles start from `puzzle_seed`.
    pub fn new(session: Session, puzzle_seed: u64) -> Self {
        Self { state: GameState::new(session), puzzle_seed, ..Self::default() }
    }

    /// The game in hand and its players.
    pub fn session(&self) -> &Session {
        &self.state.session
    }

    /// The results against the AI's levels.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Takes the results that the host has kept.
    pub fn set_results(&mut self, results: Results) {
        self.results = results;
    }

    /// What the people here should see.
    pub fn view(&self) -> View {
        View::new(&self.state, self.studies.last(), &self.games, &self.results)
    }

    /// The game as it is to be saved by name, with any review on show written into it. Once it is saved, the host
    /// sends [`Action::MarkSaved`](crate::Action::MarkSaved).
    ///
    /// # Errors
    ///
    /// If that review is not finished.
    pub fn game_to_save(&self) -> Result<Snapshot, Refusal> {
        let mut session = self.session().clone();
        if let Ok(review) = self.game_review() {
            session.annotate(review.finished()?);
        }
        Ok(session.snapshot())
    }

    /// Whether `report` is on the search in hand.
    pub fn awaits(&self, report: &Report) -> bool {
        self.task
            .as_ref()
            .is_some_and(|it| it.number == report.task && Some(&it.job) == self.job().as_ref())
    }

    /// Takes a report on the search in hand, and returns the AI's move if it has made one. Any other report is dropped.
    pub fn receive(&mut self, report: Report) -> Option<Cell> {
        let Report { finding, is_last, .. } = Some(report).filter(|report| self.awaits(report))?;
        if is_last {
            self.task = None;
            self.effects.push(Effect::Search(None));
        }
        match (self.studies.last_mut(), finding?) {
            (Some(study), finding) => {
                self.effects.extend(study.receive(finding, is_last));
                self.keep_progress();
            }
            (None, Finding::Move(cell, proof)) => {
                self.play(cell).ok()?;
                self.state.findings.proof = proof;
                return Some(cell);
            }
            (None, Finding::Opening(OpeningTurn::Play(cell))) if self.state.is_thinking() => {
                return self.play(cell).ok().map(|()| cell);
            }
            (None, Finding::Opening(OpeningTurn::Choose(choices))) if self.state.is_thinking() => {
                choices.into_iter().try_for_each(|choice| self.choose(choice)).ok()?;
            }
            (None, finding) => self.state.learn(finding, is_last),
        }
        None
    }

    /// The time left on the clock that is running, if one is.
    pub fn running_clock(&self) -> Option<Duration> {
        let session = self.session();
        let runs = session.has_guest() || (self.studies.is_empty() && !self.is_held);
        let player = session.timed_player().filter(|_| runs && !self.state.is_clock_stopped())?;
        session.time_left(player).filter(|left| !left.is_zero() || !self.is_following())
    }

    /// Takes `time` off that clock, and says whether that ends the game. In a match that is followed, only the authority ends it.
    pub fn elapse(&mut self, time: Duration) -> bool {
        if self.running_clock().is_none() {
            return false;
        } else if self.is_following() {
            self.state.session.count_down(time);
            return false;
        }
        let is_up = self.state.session.elapse(time);
        if is_up {
            self.state.findings = Default::default();
            self.save_with_result();
        }
        is_up
    }

    /// Saves the time spent since the last move, so that leaving a game wins none back. A host calls this as it ends.
    pub fn save_clock(&mut self) {
        if self.session().timed_player().is_some() && !self.is_following() {
            self.autosave();
        }
    }

    /// What the host has to do, in order, for all that has happened since it last asked.
    pub fn effects(&mut self) -> Vec<Effect> {
        let wanted = self.job();
        if self.task.as_ref().map(|task| &task.job) != wanted.as_ref() {
            self.tasks += 1;
            self.task = wanted.map(|job| Task { number: self.tasks, job });
            self.effects.push(Effect::Search(self.task.clone()));
        }
        mem::take(&mut self.effects)
    }

    /// Returns to an `earlier` copy of this controller, for a host that finds that a key meant something else.
    pub fn restore(&mut self, earlier: Self) {
        if earlier.state.previous.is_some() && self.state.previous.is_none() {
            self.save(Save::NextGame);
        }
        let (old, new) = (earlier.session(), self.session());
        let has_changed = old.tree() != new.tree()
            || old.outcome() != new.outcome()
            || old.opening() != new.opening();
        (self.state, self.studies, self.is_held) =
            (earlier.state, earlier.studies, earlier.is_held);
        if has_changed {
            self.autosave();
        }
    }

    /// The search that should be running now.
    fn job(&self) -> Option<Job> {
        match self.studies.last() {
            Some(study) => study.job(),
            None => self.state.job().filter(|_| !self.is_held),
        }
    }

    fn save(&mut self, save: Save) {
        self.effects.push(Effect::Save(save));
    }

    fn autosave(&mut self) {
        let session = self.session();
        self.save(Save::Game(session.needs_autosave().then(|| session.snapshot().into())));
    }

    /// Saves the game, and counts it if it has just ended.
    fn save_with_result(&mut self) {
        let (result, setup) = (self.state.session.take_ranked_result(), self.session().setup());
        self.autosave();
        if let Some(result) = result {
            self.achieve(Achievement::Game(setup.rules, setup.level.number(), result));
        }
    }

    /// Counts what has just been achieved in a puzzle or a lesson.
    fn keep_progress(&mut self) {
        if let Some(Study::Puzzles(puzzles)) = self.studies.last_mut()
            && let Some(achievement) = puzzles.achievement.take()
        {
            self.achieve(achievement);
        }
    }

    fn achieve(&mut self, achievement: Achievement) {
        self.results.add(&achievement);
        self.save(Save::Result(achievement));
    }
}

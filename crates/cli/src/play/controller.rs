//! The one place where a game changes: turns, the AI's replies, variations, clocks and saving.

use std::time::Duration;

use mnk_ai::{Level, Review};
use mnk_rules::{Cell, PlayError};

use super::action::{Action, Refusal};
use super::job::{ProvedValue, Report};
use super::session::{Choice, Ending, Session, Setup};
use super::state::{Findings, GameState};
use super::store::{self, Existing, Store, StoreError};
use crate::output::phrases;

pub(crate) struct Controller {
    state: GameState,
    /// An interface lists and deletes games here, and takes the warnings.
    pub(crate) store: Store,
}

impl Controller {
    pub(crate) fn new(session: Session, store: Store) -> Self {
        Self { state: GameState::new(session), store }
    }

    pub(crate) fn state(&self) -> &GameState {
        &self.state
    }

    pub(crate) fn perform(&mut self, action: Action<'_>) -> Result<(), Refusal> {
        let state = &mut self.state;
        let (session, is_over) = (&state.session, state.position().outcome().is_some());
        match action {
            Action::Play(_) | Action::Choose(_) if session.is_ai_turn() || state.is_thinking() => {
                return Err(Refusal::AiTurn);
            }
            Action::Play(_) if session.is_choosing() => return Err(Refusal::SideNotChosen),
            Action::Play(cell) => match phrases::foul(session.position(), cell) {
                Some(why) => return Err(Refusal::Forbidden(why)),
                None => self.play(cell)?,
            },
            Action::Choose(choice) => self.choose(choice)?,
            Action::Undo => self.step(Session::undo, "undo")?,
            Action::Redo => self.step(Session::redo, "redo")?,
            Action::GoTo(ply) => self.look(|session| session.go_to(ply)),
            Action::TakeBranch { ply, index } => self.look(|it| it.take_branch(ply, index)),
            Action::NextBranch => {
                let (ply, tree) = (session.fork().ok_or(Refusal::NoFork)?, session.tree());
                let index = tree.branch_taken(ply).map_or(0, |taken| taken + 1);
                let index = index % tree.branches(ply).len();
                self.look(|session| session.take_branch(ply, index));
            }
            Action::Explore => self.look(Session::explore),
            Action::ReturnToGame => self.look(Session::return_to_game),
            Action::Promote if !session.is_in_variation() => return Err(Refusal::NotInVariation),
            Action::Promote => self.edit(Session::promote),
            Action::Delete if session.ply() == 0 => return Err(Refusal::NoMoveTo("delete")),
            Action::Delete => self.edit(Session::delete),
            Action::Comment(text) => self.edit(|session| session.set_comment(text)),
            Action::Annotate(review) => self.edit(|session| session.annotate(review)),
            Action::RetryFrom(ply) if is_over && ply == session.ply() => {
                return Err(Refusal::Finished);
            }
            Action::RetryFrom(ply) if session.is_record() => {
                self.follow_with(|session| session.retry_from(ply));
            }
            Action::RetryFrom(ply) => {
                (state.paused, state.shows_values) = (false, false);
                self.edit(|session| session.retry_from(ply));
            }
            Action::LetAiMove if is_over => return Err(Refusal::Finished),
            Action::LetAiMove => state.findings.move_wanted = true,
            Action::Hint if state.is_thinking() => return Err(Refusal::AiTurn),
            Action::Hint => {
                state.findings.hint_wanted = true;
                state.findings.want_analysis(1);
                state.findings.update_hint(session.position());
            }
            Action::Analyze => state.findings.want_analysis(4),
            Action::Deepen => state.findings.deepen(),
            Action::ShowValues(shown) => state.shows_values = shown,
            Action::ToggleVerdicts => state.shows_verdicts ^= true,
            Action::TogglePause if !state.can_pause() => return Err(Refusal::NothingToPause),
            Action::TogglePause => state.paused ^= true,
            Action::Name(player, name) => self.edit(|session| session.set_name(player, name)),
            Action::SetClock(clock) => {
                state.paused &= state.is_watching();
                self.edit(|session| session.set_clock(clock));
            }
            Action::Resign => {
                let loser = session.acting_person().ok_or(Refusal::NobodyPlaying)?;
                self.declare(Ending::Resignation { loser });
            }
            Action::AgreeDraw => {
                session.acting_person().ok_or(Refusal::NobodyPlaying)?;
                if session.lone_human().is_some() && !state.is_ai_unable_to_win() {
                    return Err(Refusal::DrawDeclined);
                }
                self.declare(Ending::AgreedDraw);
            }
            Action::Rematch => self.follow_with(Session::rematch),
            Action::PlayAt(level) => {
                if session.outcome().is_some() && !session.is_record() {
                    self.follow_with(Session::rematch);
                }
                self.state.session.set_level(level);
                self.store.autosave(&self.state.session);
            }
            Action::StartFrom(game) if game.position().outcome().is_some() => {
                return Err(Refusal::Finished);
            }
            Action::StartFrom(game) => {
                self.follow_with(|session| session.start_from(game.clone()));
                // A position is work of its own, which is saved and which undo does not drop.
                self.edit(|_| {});
            }
            Action::Start(setup) => {
                let mut next = Session::from_setup(setup);
                next.name_people(&session.names_of_people());
                self.store.save_settings(setup);
                self.replace(|store| {
                    store.begin_game();
                    Ok(next)
                })?;
            }
            Action::Open(entry) if self.store.is_current(entry) => {}
            Action::Open(entry) => self.replace(|store| store.open(entry))?,
            Action::OpenNamed(name) => self.replace(|store| store.open_named(name, None))?,
            Action::OpenRecord(record) => {
                self.replace(|store| {
                    store.begin_game();
                    Ok(Session::from_record(record.clone()))
                })?;
                self.edit(Session::mark_changed);
            }
        }
        Ok(())
    }

    /// Takes `time` off the running clock, and says whether that ends the game.
    pub(crate) fn elapse(&mut self, time: Duration) -> bool {
        let is_up = !self.state.paused && self.state.session.elapse(time);
        if is_up {
            self.state.findings = Findings::default();
            self.save_with_result();
        }
        is_up
    }

    /// Takes a report on the state's job, and returns the AI's move if it has made one.
    pub(crate) fn receive(&mut self, report: Report) -> Option<Cell> {
        let findings = &mut self.state.findings;
        // Of two proofs, one with a distance says more.
        let mut learn = |proof: Option<ProvedValue>| {
            if findings.proof.is_none() || proof.is_some_and(|proof| proof.plies.is_some()) {
                findings.proof = proof;
            }
        };
        match report {
            Report::Move(cell, proof) => {
                self.play(cell?).expect("the AI's move is legal");
                self.state.findings.proof = proof;
                return cell;
            }
            Report::Side(side) => self.choose(Choice::Take(side)).expect("a side is to be chosen"),
            Report::Solve(proof) => {
                learn(proof);
                findings.solve_complete = true;
            }
            Report::Analysis { analysis, complete } => {
                learn(analysis.value().map(|value| ProvedValue {
                    value,
                    plies: None,
                    source: analysis.source(),
                }));
                findings.take_analysis(analysis, complete);
                findings.update_hint(self.state.session.position());
                findings.analysis_complete = complete && self.state.shows_values;
                findings.analysis_wanted = false;
            }
            Report::Review { .. }
            | Report::Puzzle(_)
            | Report::Refutation(_)
            | Report::Tree(..) => {}
        }
        None
    }

    /// After a game against the AI: the person's results at its level, and any other level to try next.
    pub(crate) fn standing(&self) -> Option<(String, Option<Level>)> {
        let (session, results) = (&self.state.session, self.store.results());
        session.lone_human().filter(|_| session.offers_rematch())?;
        let Setup { rules, level, .. } = session.setup();
        let is_adjacent = |next: &Level| next.number().abs_diff(level.number()) == 1;
        Some((results.describe(rules, level)?, results.suggestion(rules).filter(is_adjacent)))
    }

    /// Saves the game by name, and says where it went and what it left out. A `review` is written
    /// into the game only if that succeeds.
    pub(crate) fn save(
        &mut self,
        name: &str,
        existing: Existing,
        review: Option<&Review>,
    ) -> Result<String, Refusal> {
        let mut session = self.state.session.clone();
        review.into_iter().for_each(|review| session.annotate(review));
        let path = self.store.save_as(name, &mut session, existing).map_err(Refusal::NotSaved)?;
        self.state.session = session;
        self.state.previous.take_if(|_| review.is_some());
        let lost = self.losses().map(|lost| format!("Dropped {lost}. ")).unwrap_or_default();
        Ok(format!("{lost}Saved as {}", path.display()))
    }

    /// Saves to a new file at any `path`, and says so.
    pub(crate) fn export(&mut self, path: &str) -> Result<String, Refusal> {
        let path = self.store.export(path, &self.state.session).map_err(Refusal::NotSaved)?;
        Ok(format!("Saved as {}", path.display()))
    }

    /// Tries once more to save what is not saved, and says whether every game now is.
    pub(crate) fn save_before_leaving(&mut self) -> bool {
        match self.store.is_current_unsaved() {
            true => self.store.autosave(&self.state.session),
            false => self.store.retry(),
        }
        self.store.unsaved_games().is_empty()
    }

    /// What the opened record held and a save does not, such as "move times".
    pub(crate) fn losses(&self) -> Option<String> {
        store::losses(&self.state.session)
    }

    /// Returns to the game that this one followed from, if nothing in this one would be missed.
    pub(crate) fn take_back_rematch(&mut self) -> bool {
        let state = &mut self.state;
        let under_way = state.is_watching() && !state.session.main_line().moves().is_empty();
        let is_missed = under_way || state.session.outcome().is_some();
        let Some(previous) = state.previous.take_if(|_| !is_missed) else { return false };
        (state.session, state.findings) = (previous, Findings::default());
        self.store.resume_previous_game();
        self.store.autosave(&state.session);
        true
    }

    /// Returns to an earlier copy of the state.
    pub(crate) fn restore(&mut self, earlier: GameState) {
        let (old, new) = (&earlier.session, &self.state.session);
        if earlier.previous.is_some() && self.state.previous.is_none() {
            self.store.begin_game();
        }
        if old.tree() != new.tree()
            || old.outcome() != new.outcome()
            || old.opening_step() != new.opening_step()
        {
            self.store.autosave(old);
        }
        self.state = earlier;
    }

    fn play(&mut self, cell: Cell) -> Result<(), PlayError> {
        let state = &mut self.state;
        let (by_person, is_live) = (!state.session.is_ai_turn(), state.session.is_live());
        state.session.play(cell)?;
        state.previous.take_if(|_| by_person);
        // A move starts a paused clock again.
        state.paused &= !is_live || state.is_watching();
        state.findings = Findings::default();
        self.save_with_result();
        Ok(())
    }

    fn choose(&mut self, choice: Choice) -> Result<(), Refusal> {
        if !self.state.session.choose(choice) {
            return Err(Refusal::NoChoice);
        }
        self.state.findings.move_wanted = false;
        self.store.autosave(&self.state.session);
        Ok(())
    }

    /// Saves the game, and counts it if it has just ended.
    fn save_with_result(&mut self) {
        let result = self.state.session.take_ranked_result();
        self.store.autosave(&self.state.session);
        if let Some(result) = result {
            self.store.add_result(self.state.session.setup(), result);
        }
    }

    fn step(&mut self, step: fn(&mut Session) -> bool, verb: &'static str) -> Result<(), Refusal> {
        let state = &mut self.state;
        let changes_game = state.session.is_at_game() && !state.session.is_record();
        if !step(&mut state.session) {
            return Err(Refusal::NoMoveTo(verb));
        }
        state.findings = Findings::default();
        if changes_game {
            state.paused |= state.is_watching();
            self.store.autosave(&state.session);
        }
        Ok(())
    }

    /// Makes a change to what is on show, and to nothing that is saved.
    fn look(&mut self, change: impl FnOnce(&mut Session)) {
        let before = self.state.position().clone();
        change(&mut self.state.session);
        if *self.state.position() != before {
            self.state.findings = Findings::default();
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Session)) {
        self.look(change);
        self.state.previous = None;
        self.store.autosave(&self.state.session);
    }

    fn declare(&mut self, ending: Ending) {
        let state = &mut self.state;
        state.session.declare(ending);
        (state.findings, state.paused, state.previous) = (Findings::default(), false, None);
        self.save_with_result();
    }

    /// Goes on to another game that follows from this one.
    fn follow_with(&mut self, change: impl FnOnce(&mut Session)) {
        self.save_clock();
        let state = &mut self.state;
        state.previous = Some(state.session.clone());
        change(&mut state.session);
        (state.findings, state.paused) = (Findings::default(), state.paused && state.is_watching());
        self.store.begin_game();
    }

    fn replace(
        &mut self,
        open: impl FnOnce(&mut Store) -> Result<Session, StoreError>,
    ) -> Result<(), Refusal> {
        self.save_clock();
        let session = open(&mut self.store).map_err(Refusal::NotOpened)?;
        let shows_verdicts = self.state.shows_verdicts;
        self.state = GameState { shows_verdicts, ..GameState::new(session) };
        Ok(())
    }

    /// Saves the time spent since the last move, so that leaving a game wins none back.
    fn save_clock(&mut self) {
        if self.state.session.timed_player().is_some() {
            self.store.autosave(&self.state.session);
        }
    }
}

impl Drop for Controller {
    fn drop(&mut self) {
        self.save_clock();
    }
}

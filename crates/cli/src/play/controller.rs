//! The one place where a game changes: turns, the AI's replies, undo, rematches and saving.

use mnk_rules::{Cell, Game, PlayError};

use super::job::{ProvedValue, Report};
use super::session::{Session, Setup};
use super::state::{Findings, GameState};
use super::store::{self, Entry, Existing, Store, StoreError};

/// What a player can ask of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Action<'a> {
    Play(Cell),
    Undo,
    Redo,
    /// Shows the position after so many moves, and keeps the later ones.
    GoTo(usize),
    /// Gives the player the move after so many moves of the real game.
    RetryFrom(usize),
    /// Has the AI move, though the game is paused or later moves exist.
    LetAiMove,
    Hint,
    /// Analyses this position once.
    Analyze,
    ToggleValues,
    TogglePause,
    ToggleExploring,
    Rematch,
    /// Starts a game, and keeps its choices for the next start.
    Start(Setup),
    Open(&'a Entry),
    OpenNamed(&'a str),
}

/// Why nothing was done, as a sentence for the player.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("It is the AI's turn.")]
    AiTurn,
    #[error("{0}.")]
    Illegal(#[from] PlayError),
    #[error("There is no move to {0}.")]
    NoMoveTo(&'static str),
    #[error("Not opened: {0}.")]
    NotOpened(StoreError),
    #[error("Not saved: {0}.")]
    NotSaved(StoreError),
}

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
        let ply = state.game().moves().len();
        match action {
            Action::Play(_) if state.is_ai_turn() => return Err(Refusal::AiTurn),
            Action::Play(cell) => self.play(cell)?,
            Action::Undo if state.is_exploring() => self.go_to(ply.saturating_sub(1)),
            Action::Redo if state.is_exploring() => self.go_to(ply + 1),
            Action::Undo => self.step(Session::undo, "undo")?,
            Action::Redo => self.step(Session::redo, "redo")?,
            Action::GoTo(ply) => self.go_to(ply),
            Action::RetryFrom(ply) => {
                state.session.retry_from(ply);
                state.paused = false;
                self.explore(None);
            }
            Action::LetAiMove => state.findings.move_wanted = true,
            Action::Hint if state.is_thinking() => return Err(Refusal::AiTurn),
            Action::Hint => state.findings.hint_wanted = state.position().outcome().is_none(),
            Action::Analyze => state.findings.analysis_wanted = true,
            Action::ToggleValues => state.shows_values ^= true,
            Action::TogglePause => state.paused ^= state.is_watching(),
            Action::ToggleExploring if state.is_exploring() => self.explore(None),
            Action::ToggleExploring => self.explore(Some(self.state.game().clone())),
            Action::Rematch => {
                state.previous = Some(state.session.clone());
                state.session.rematch();
                state.findings = Findings::default();
                self.store.begin_game();
            }
            Action::Start(setup) => {
                self.store.save_settings(setup);
                self.store.begin_game();
                *state = GameState::new(Session::from_setup(setup));
            }
            Action::Open(entry) => {
                *state = GameState::new(self.store.open(entry).map_err(Refusal::NotOpened)?);
            }
            Action::OpenNamed(name) => {
                *state = GameState::new(self.store.open_named(name).map_err(Refusal::NotOpened)?);
            }
        }
        Ok(())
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
                findings.analysis = Some(analysis);
                (findings.analysis_complete, findings.analysis_wanted) = (complete, false);
            }
            Report::Hint(hint) => (findings.hint, findings.hint_wanted) = (hint, false),
            Report::Review { .. } | Report::Puzzle(_) => {}
        }
        None
    }

    /// Saves the game by name, and says where it went and what it left out.
    pub(crate) fn save(&mut self, name: &str, existing: Existing) -> Result<String, Refusal> {
        let path = self.store.save_as(name, &self.state.session, existing);
        let lost = self.losses().map(|lost| format!("Dropped {lost}. ")).unwrap_or_default();
        Ok(format!("{lost}Saved as {}", path.map_err(Refusal::NotSaved)?.display()))
    }

    /// What the opened record held and a save does not, such as "variations; comments".
    pub(crate) fn losses(&self) -> Option<String> {
        store::losses(&self.state.session)
    }

    /// Returns to the finished game, if nothing in its rematch would be missed.
    pub(crate) fn take_back_rematch(&mut self) -> bool {
        let state = &mut self.state;
        let under_way = state.is_watching() && !state.session.whole_game().moves().is_empty();
        let Some(previous) = state.previous.take_if(|_| !under_way) else { return false };
        state.session = previous;
        self.explore(None);
        self.store.autosave(&self.state.session);
        true
    }

    /// Returns to an earlier copy of the state.
    pub(crate) fn restore(&mut self, earlier: GameState) {
        if earlier.session.game() != self.state.session.game() {
            self.store.autosave(&earlier.session);
        }
        self.state = earlier;
    }

    fn play(&mut self, cell: Cell) -> Result<(), PlayError> {
        let state = &mut self.state;
        if let Some(variation) = &mut state.variation {
            variation.play(cell)?;
        } else {
            let by_person = !state.session.is_ai_turn();
            state.session.play(cell)?;
            state.previous.take_if(|_| by_person);
            self.store.autosave(&state.session);
        }
        state.findings = Findings::default();
        Ok(())
    }

    fn step(&mut self, step: fn(&mut Session) -> bool, verb: &'static str) -> Result<(), Refusal> {
        let state = &mut self.state;
        if !step(&mut state.session) {
            return Err(Refusal::NoMoveTo(verb));
        }
        state.findings = Findings::default();
        state.paused |= state.is_watching();
        self.store.autosave(&state.session);
        Ok(())
    }

    fn go_to(&mut self, ply: usize) {
        let state = &mut self.state;
        let before = state.game().moves().len();
        match &mut state.variation {
            Some(variation) => variation.seek(ply),
            None => state.session.go_to(ply),
        }
        if state.game().moves().len() != before {
            state.findings = Findings::default();
        }
    }

    fn explore(&mut self, variation: Option<Game>) {
        self.state.shows_values = variation.is_some();
        self.state.variation = variation;
        self.state.findings = Findings::default();
    }
}

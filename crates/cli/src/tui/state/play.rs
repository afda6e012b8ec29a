//! A game in progress, and what the AI has found out about the position on show.

use std::time::Duration;

use mnk_ai::{Analysis, Hint};
use mnk_rules::{Cell, Game, Position};

use super::Effect;
use super::cursor::{Choice, Cursor};
use crate::play::session::{Session, Side};
use crate::tui::command::Command;
use crate::tui::job::{Job, Proof, Report};

/// The least time that the AI takes to answer a person, and to answer itself.
const REPLY_PACE: Duration = Duration::from_millis(250);
const WATCHING_PACE: Duration = Duration::from_millis(600);

/// What is known about one position. Any change of position discards it.
#[derive(Clone, Debug, Default)]
pub(in crate::tui) struct Insight {
    pub(in crate::tui) proof: Option<Proof>,
    pub(in crate::tui) analysis: Option<Analysis>,
    pub(in crate::tui) hint: Option<Hint>,
    pub(in crate::tui) hint_wanted: bool,
    pub(in crate::tui) analysis_complete: bool,
    pub(in crate::tui) outlook_complete: bool,
    /// The AI was told to move, though the game is paused or later moves exist.
    move_wanted: bool,
}

#[derive(Clone, Debug)]
pub(in crate::tui) struct Play {
    pub(in crate::tui) session: Session,
    pub(in crate::tui) cursor: Cursor,
    pub(in crate::tui) insight: Insight,
    pub(in crate::tui) paused: bool,
    /// A copy of the game in which the player moves for both sides.
    trial: Option<Game>,
    overlay: bool,
    /// The game before a rematch, until a person moves in the rematch.
    previous: Option<Session>,
}

impl Play {
    pub(super) fn new(session: Session) -> Self {
        let mut cursor = Cursor::new(session.game().rules());
        if let Some(&last) = session.game().moves().last() {
            cursor.place(last);
        }
        Self {
            session,
            cursor,
            insight: Insight::default(),
            paused: false,
            trial: None,
            overlay: false,
            previous: None,
        }
    }

    /// The game on show.
    pub(in crate::tui) fn game(&self) -> &Game {
        self.trial.as_ref().unwrap_or(self.session.game())
    }

    pub(in crate::tui) fn position(&self) -> &Position {
        self.game().position()
    }

    pub(in crate::tui) fn is_exploring(&self) -> bool {
        self.trial.is_some()
    }

    pub(in crate::tui) fn shows_values(&self) -> bool {
        self.overlay
    }

    pub(in crate::tui) fn is_watching(&self) -> bool {
        self.session.setup().side == Side::None
    }

    pub(in crate::tui) fn is_ai_turn(&self) -> bool {
        !self.is_exploring() && self.session.is_ai_turn()
    }

    /// The AI waits while the player looks at earlier moves, since its move would discard them.
    pub(in crate::tui) fn is_thinking(&self) -> bool {
        let held = self.paused || self.session.is_looking_back();
        self.is_ai_turn() && (!held || self.insight.move_wanted)
    }

    pub(super) fn job(&self) -> Option<Job> {
        let position = self.position().clone();
        position.to_move()?;
        let insight = &self.insight;
        if self.is_thinking() {
            let pace = match (insight.move_wanted, self.is_watching()) {
                (true, _) => Duration::ZERO,
                (false, true) => WATCHING_PACE,
                (false, false) => REPLY_PACE,
            };
            Some(Job::Move { position, level: self.session.setup().level, pace })
        } else if insight.hint_wanted {
            Some(Job::Hint(position))
        } else if self.overlay && !insight.analysis_complete {
            Some(Job::Analyze(position))
        } else {
            (!insight.outlook_complete).then_some(Job::Outlook(position))
        }
    }

    pub(super) fn receive(&mut self, report: Report) -> Option<Effect> {
        match report {
            Report::Move(cell, proof) => {
                let effect = self.play(cell?);
                self.insight.proof = proof;
                return Some(effect);
            }
            Report::Outlook(proof) => {
                self.learn(proof);
                self.insight.outlook_complete = true;
            }
            Report::Analysis { analysis, complete } => {
                self.learn(analysis.value().map(|value| Proof { value, plies: None }));
                self.insight.analysis = Some(analysis);
                self.insight.analysis_complete = complete;
            }
            Report::Hint(hint) => {
                if let Some(hint) = &hint {
                    self.cursor.place(hint.cell());
                }
                self.insight.hint = hint;
                self.insight.hint_wanted = false;
            }
            Report::Review { .. } | Report::Puzzle(_) => {}
        }
        None
    }

    /// Keeps the better informed of two proofs.
    fn learn(&mut self, proof: Option<Proof>) {
        if self.insight.proof.is_none() || proof.is_some_and(|proof| proof.plies.is_some()) {
            self.insight.proof = proof;
        }
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Effect> {
        if command == Command::Confirm && self.cursor.typed().is_none() {
            if self.is_thinking() {
                return Some(Effect::Hurry);
            } else if self.is_ai_turn() {
                self.insight.move_wanted = true;
                return None;
            } else if !self.is_exploring() && self.position().outcome().is_some() {
                self.previous = Some(self.session.clone());
                self.session.rematch();
                self.insight = Insight::default();
                return Some(Effect::Rematch);
            }
        }
        match self.cursor.update(command) {
            Choice::Chosen(_) if self.is_ai_turn() => Some(Effect::notice("It is the AI's turn.")),
            Choice::Chosen(cell) => Some(self.play(cell)),
            Choice::Refused(reason) => Some(Effect::Notice(reason)),
            Choice::Pending => None,
            Choice::Other => self.control(command),
        }
    }

    fn control(&mut self, command: Command) -> Option<Effect> {
        let ply = self.game().moves().len();
        match command {
            Command::Undo | Command::Erase if self.is_exploring() => {
                self.go_to(ply.saturating_sub(1))
            }
            Command::Redo if self.is_exploring() => self.go_to(ply + 1),
            Command::Undo | Command::Erase if self.take_back_rematch() => {
                return Some(Effect::Played);
            }
            Command::Undo | Command::Erase => return Some(self.rewind(Session::undo, "undo")),
            Command::Redo => return Some(self.rewind(Session::redo, "redo")),
            Command::Earlier => self.go_to(ply.saturating_sub(1)),
            Command::Later => self.go_to(ply + 1),
            Command::GoTo(ply) => self.go_to(ply),
            Command::Hint if self.is_thinking() => {
                return Some(Effect::notice("It is the AI's turn."));
            }
            Command::Hint => self.insight.hint_wanted = self.position().outcome().is_none(),
            Command::Values => self.overlay = !self.overlay,
            Command::Pause if self.is_watching() => self.paused = !self.paused,
            Command::Explore | Command::Back if self.is_exploring() => self.set_trial(None),
            Command::Explore => self.set_trial(Some(self.session.game().clone())),
            Command::Back => return Some(Effect::Leave),
            _ => {}
        }
        None
    }

    fn play(&mut self, cell: Cell) -> Effect {
        let by_person = !self.is_exploring() && !self.is_ai_turn();
        let played = match &mut self.trial {
            Some(trial) => trial.play(cell).map(|()| Effect::Tried),
            None => self.session.play(cell).map(|()| Effect::Played),
        };
        match played {
            Ok(effect) => {
                self.previous.take_if(|_| by_person);
                self.insight = Insight::default();
                if self.is_watching() {
                    self.cursor.place(cell);
                }
                effect
            }
            Err(error) => Effect::Notice(format!("{error}.")),
        }
    }

    /// Returns to the finished game, if nothing in its rematch would be missed.
    pub(super) fn take_back_rematch(&mut self) -> bool {
        let under_way = self.is_watching() && !self.session.whole_game().moves().is_empty();
        let Some(previous) = self.previous.take_if(|_| !under_way) else { return false };
        self.session = previous;
        self.set_trial(None);
        true
    }

    fn rewind(&mut self, step: fn(&mut Session) -> bool, verb: &str) -> Effect {
        if !step(&mut self.session) {
            return Effect::Notice(format!("There is no move to {verb}."));
        }
        self.insight = Insight::default();
        self.paused |= self.is_watching();
        Effect::Played
    }

    fn go_to(&mut self, ply: usize) {
        let before = self.game().moves().len();
        match &mut self.trial {
            Some(trial) => trial.seek(ply),
            None => self.session.go_to(ply),
        }
        if self.game().moves().len() != before {
            self.insight = Insight::default();
        }
    }

    fn set_trial(&mut self, trial: Option<Game>) {
        self.overlay = trial.is_some();
        self.trial = trial;
        self.insight = Insight::default();
    }

    /// Hands the player the move after `ply` moves of the real game.
    pub(super) fn retry_from(&mut self, ply: usize) {
        self.set_trial(None);
        self.session.retry_from(ply);
        self.paused = false;
    }
}

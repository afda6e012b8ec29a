//! The game screen: turns commands into the controller's actions, and keeps the cursor.

use super::cursor::{Choice, Cursor};
use super::dialog::Dialog;
use super::effect::Effect;
use super::prompt::{Prompt, Subject};
use crate::play::job::Report;
use crate::play::{Action, Controller, GameState, annotate};
use crate::tui::command::Command;

pub(in crate::tui) struct Play {
    pub(in crate::tui) controller: Controller,
    pub(in crate::tui) cursor: Cursor,
}

impl Play {
    pub(super) fn new(controller: Controller) -> Self {
        Self { cursor: Cursor::for_game(controller.state().game()), controller }
    }

    pub(in crate::tui) fn state(&self) -> &GameState {
        self.controller.state()
    }

    /// Takes a report, and says whether it was the AI's move.
    pub(super) fn receive(&mut self, report: Report) -> bool {
        if let Report::Hint(Some(hint)) = &report {
            self.cursor.place(hint.cell());
        }
        let played = self.controller.receive(report);
        if let Some(cell) = played.filter(|_| self.state().is_watching()) {
            self.cursor.place(cell);
        }
        played.is_some()
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Effect> {
        let state = self.controller.state();
        let (ply, is_at_game) = (state.session.ply(), state.session.is_at_game());
        if command == Command::Confirm && self.cursor.typed().is_none() {
            if state.is_thinking() {
                return Some(Effect::MoveNow);
            } else if state.session.is_ai_turn() {
                return self.perform(Action::LetAiMove);
            } else if state.session.offers_rematch() {
                return self.perform(Action::Rematch);
            }
        }
        let action = match self.cursor.update(command, state.position()) {
            Choice::Chosen(cell) => Action::Play(cell),
            Choice::Refused(reason) => return Some(Effect::Notice(reason)),
            Choice::Pending => return None,
            Choice::Other => match command {
                Command::Undo | Command::Erase => {
                    if is_at_game && self.controller.take_back_rematch() {
                        return None;
                    }
                    Action::Undo
                }
                Command::Redo => Action::Redo,
                Command::Earlier => Action::GoTo(ply.saturating_sub(1)),
                Command::Later => Action::GoTo(ply + 1),
                Command::GoTo(ply) => Action::GoTo(ply),
                Command::NextBranch => Action::NextBranch,
                Command::Branch { ply, index } => Action::TakeBranch { ply, index },
                Command::Promote => Action::Promote,
                Command::AiMove => Action::LetAiMove,
                Command::Retry => Action::RetryFrom(ply),
                Command::Hint => Action::Hint,
                Command::Values => Action::ShowValues(!state.shows_values),
                Command::Verdicts => Action::ToggleVerdicts,
                Command::Pause => Action::TogglePause,
                Command::Back if is_at_game => return Some(Effect::Leave),
                Command::Explore if is_at_game => Action::Explore,
                Command::Explore | Command::Back => Action::ReturnToGame,
                _ => return self.ask(command),
            },
        };
        self.perform(action)
    }

    /// Opens the box that `command` needs. With nothing to ask, the controller has the answer.
    fn ask(&mut self, command: Command) -> Option<Effect> {
        let (state, session) = (self.state(), &self.state().session);
        let prompt = |subject, text| Some(Effect::Show(Dialog::Prompt(Prompt::new(subject, text))));
        let (question, action) = match command {
            Command::More => return Some(Effect::Show(Dialog::more(state))),
            Command::Comment => {
                let comment = session.tree().comment(session.ply()).map(annotate::for_editing);
                return prompt(Subject::Comment, comment.as_deref());
            }
            Command::Name(player) => {
                return prompt(Subject::Player(player), session.given_name(player));
            }
            Command::Clock => {
                let clock = session.setup().clock.map(|clock| clock.to_string());
                return prompt(Subject::Clock, clock.as_deref());
            }
            Command::Delete => (session.deletion_question(), Action::Delete),
            Command::Resign => (session.resignation_question(), Action::Resign),
            Command::Draw => (session.draw_question(), Action::AgreeDraw),
            _ => return None,
        };
        match question {
            Some(question) => Some(Effect::Show(Dialog::Question(question, action))),
            None => self.perform(action),
        }
    }

    pub(super) fn perform(&mut self, action: Action<'_>) -> Option<Effect> {
        self.controller.perform(action).err().map(|refusal| Effect::Notice(refusal.to_string()))
    }
}

//! The game screen: turns commands into the controller's actions, and keeps the cursor.

use super::cursor::{Choice, Cursor};
use super::effect::Effect;
use crate::play::job::Report;
use crate::play::{Action, Controller, GameState};
use crate::tui::command::Command;

pub(in crate::tui) struct Play {
    pub(super) controller: Controller,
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
        let (ply, is_exploring) = (state.game().moves().len(), state.is_exploring());
        if command == Command::Confirm && self.cursor.typed().is_none() {
            if state.is_thinking() {
                return Some(Effect::MoveNow);
            } else if state.is_ai_turn() {
                return self.perform(Action::LetAiMove);
            } else if !is_exploring && state.position().outcome().is_some() {
                return self.perform(Action::Rematch);
            }
        }
        let action = match self.cursor.update(command, state.position()) {
            Choice::Chosen(cell) => Action::Play(cell),
            Choice::Refused(reason) => return Some(Effect::Notice(reason)),
            Choice::Pending => return None,
            Choice::Other => match command {
                Command::Undo | Command::Erase => {
                    if !is_exploring && self.controller.take_back_rematch() {
                        return None;
                    }
                    Action::Undo
                }
                Command::Redo => Action::Redo,
                Command::Earlier => Action::GoTo(ply.saturating_sub(1)),
                Command::Later => Action::GoTo(ply + 1),
                Command::GoTo(ply) => Action::GoTo(ply),
                Command::Hint => Action::Hint,
                Command::Values => Action::ToggleValues,
                Command::Pause => Action::TogglePause,
                Command::Back if !is_exploring => return Some(Effect::Leave),
                Command::Explore | Command::Back => Action::ToggleExploring,
                _ => return None,
            },
        };
        self.perform(action)
    }

    pub(super) fn perform(&mut self, action: Action<'_>) -> Option<Effect> {
        self.controller.perform(action).err().map(|refusal| Effect::Notice(refusal.to_string()))
    }
}

//! The game screen: turns commands into the controller's actions, and keeps the cursor.

use mnk_ai::{BestLine, Hint};
use mnk_rules::Cell;

use super::cursor::{Choice, Cursor};
use super::dialog::Dialog;
use super::effect::Effect;
use super::prompt::{Prompt, Subject};
use crate::output::lines;
use crate::play::job::Report;
use crate::play::session::Step;
use crate::play::{Action, Controller, GameState, annotate};
use crate::tui::command::Command;

/// A preview starts with as many moves as have numbers of one digit, unless its line is proved.
const PREVIEW_LENGTH: usize = 9;

pub(in crate::tui) struct Play {
    pub(in crate::tui) controller: Controller,
    pub(in crate::tui) cursor: Cursor,
    /// The first move of the line that is previewed, which keeps its place as the ranks change.
    previewed: Option<Cell>,
    /// How many of its moves the board shows, once the player has stepped through them.
    preview_length: Option<usize>,
}

impl Play {
    pub(super) fn new(controller: Controller) -> Self {
        Self {
            cursor: Cursor::for_game(controller.state().game()),
            controller,
            previewed: None,
            preview_length: None,
        }
    }

    pub(in crate::tui) fn state(&self) -> &GameState {
        self.controller.state()
    }

    /// Takes a report, and says whether it was the AI's move or choice of a side.
    pub(super) fn receive(&mut self, report: Report) -> bool {
        let has_chosen = matches!(report, Report::Side(_));
        let played = self.following_hint(|controller| controller.receive(report));
        self.previewed.take_if(|_| played.is_some());
        if let Some(cell) = played.filter(|_| self.state().is_watching()) {
            self.cursor.place(cell);
        }
        played.is_some() || has_chosen
    }

    /// Puts the cursor on a hint that `change` brings.
    fn following_hint<T>(&mut self, change: impl FnOnce(&mut Controller) -> T) -> T {
        let had_hint = self.state().findings.hint.is_some();
        let result = change(&mut self.controller);
        if let Some(cell) = self.state().findings.hint.as_ref().map(Hint::cell)
            && !had_hint
        {
            self.cursor.place(cell);
        }
        result
    }

    /// The best lines on show.
    pub(in crate::tui) fn lines(&self) -> &[BestLine] {
        let analysis = self.state().findings.analysis.as_ref();
        analysis.filter(|_| self.state().shows_values).map_or(&[], |analysis| analysis.lines())
    }

    /// The index of the line that the board shows.
    pub(in crate::tui) fn preview(&self) -> Option<usize> {
        self.lines().iter().position(|line| Some(line.move_value().cell()) == self.previewed)
    }

    /// The moves of that line that the board shows.
    pub(in crate::tui) fn previewed_moves(&self) -> Option<&[Cell]> {
        let line = &self.lines()[self.preview()?];
        let usual = line.move_value().value().map_or(PREVIEW_LENGTH, |_| usize::MAX);
        Some(&line.pv()[..self.preview_length.unwrap_or(usual).clamp(1, line.pv().len())])
    }

    /// Says whether `command` was for the preview. Any other ends it.
    fn update_preview(&mut self, command: Command) -> bool {
        let (shown, count) = (self.preview(), self.lines().len());
        let has_ranks = count > 0 && lines::is_large(self.state().game().rules());
        let picked = match command {
            Command::Earlier | Command::Later if shown.is_some() => {
                let step = if command == Command::Later { 1 } else { -1 };
                self.preview_length =
                    self.previewed_moves().map(|it| it.len().saturating_add_signed(step));
                return true;
            }
            Command::NextLine => Some(shown.map_or(0, |index| index + 1)),
            Command::PreviousLine => shown.unwrap_or(count).checked_sub(1),
            Command::Line(index) => Some(index).filter(|_| shown != Some(index)),
            Command::Type(digit @ '1'..='9')
                if has_ranks
                    && !self.cursor.expects_row()
                    && digit as usize - '0' as usize <= count =>
            {
                return self.update_preview(Command::Line(digit as usize - '1' as usize));
            }
            Command::Back if shown.is_some() => None,
            _ => {
                self.previewed = None;
                return false;
            }
        };
        self.preview_length = None;
        self.previewed =
            picked.and_then(|index| Some(self.lines().get(index)?.move_value().cell()));
        self.previewed.into_iter().for_each(|cell| self.cursor.jump(cell));
        true
    }

    pub(super) fn update(&mut self, command: Command) -> Option<Effect> {
        if command == Command::NextLine && !self.state().shows_values {
            return self.perform(Action::ShowValues(true));
        } else if self.update_preview(command) {
            return None;
        }
        let state = self.controller.state();
        let (ply, is_at_game) = (state.session.ply(), state.session.is_at_game());
        if command == Command::Confirm && !self.cursor.expects_enter() {
            if state.is_thinking() {
                return Some(Effect::MoveNow);
            } else if state.session.is_ai_turn() {
                return self.perform(Action::LetAiMove);
            } else if state.session.offers_rematch() {
                return self.perform(Action::Rematch);
            }
        }
        let action = match self.cursor.update(command, state.position()) {
            Choice::Chosen(cell) => match state.session.opening_step() {
                Some(Step::Choose { may_add }) if !state.is_thinking() => {
                    return Some(Effect::Show(Dialog::sides(may_add)));
                }
                _ => Action::Play(cell),
            },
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
                Command::Swap2(choice) => Action::Choose(choice),
                Command::Hint => Action::Hint,
                Command::Values => Action::ShowValues(!state.shows_values),
                Command::Verdicts => Action::ToggleVerdicts,
                Command::Plus | Command::Minus if state.session.offers_rematch() => {
                    let level = state.session.setup().level;
                    Action::PlayAt(if command == Command::Plus {
                        level.above()
                    } else {
                        level.below()
                    }?)
                }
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
        self.previewed = None;
        let result = self.following_hint(|controller| controller.perform(action));
        result.err().map(|refusal| Effect::Notice(refusal.to_string()))
    }
}

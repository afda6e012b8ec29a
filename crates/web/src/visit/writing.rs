//! What the player types: moves, comments, names and clocks.

use mnk_play::{Action, Objection, TimeControl, keys};
use mnk_rules::escape::{escape, quote, truncate};

use super::Visit;
use crate::frame::Control;
use crate::reply::{Keep, Reply};
use crate::request::{Request, Subject};

const MAX_NAME: usize = 40;

impl Visit {
    /// A text that is refused is offered again with the reason, so that it need not be typed twice.
    pub(super) fn write(&mut self, subject: Subject, text: String) -> Result<(), String> {
        let written = match subject {
            Subject::Move => return self.play_typed(text.trim()),
            Subject::Comment => self.act(Action::Comment(text.clone())),
            Subject::Player(player) => self.act(Action::Name(player, text.clone())),
            Subject::Markup => self.act(Action::Draw(text.clone())),
            Subject::Filter => self.act(Action::Filter(text.clone())),
            Subject::Clock => TimeControl::parse_setting(&text).and_then(|it| self.set_clock(it)),
            Subject::Save | Subject::Replace => self.save_as(&text, subject == Subject::Replace),
        };
        if let Err(cause) = written {
            let subject = if subject == Subject::Replace { Subject::Save } else { subject };
            self.reply(Reply::Ask(Control::prompt(subject, text).asking(Some(cause))));
        }
        Ok(())
    }

    fn play_typed(&mut self, word: &str) -> Result<(), String> {
        let cell = keys::cell_named(&self.controller.view().board.position, word);
        let refusal = || format!("{} is not a move. Type a cell, such as b2.", quote(word));
        self.act(Action::Play(cell.ok_or_else(refusal)?))
    }

    fn set_clock(&mut self, clock: Option<TimeControl>) -> Result<(), String> {
        self.menu.clock = clock;
        if self.is_choosing() { Ok(()) } else { self.act(Action::SetClock(clock)) }
    }

    fn save_as(&mut self, name: &str, replaces: bool) -> Result<(), String> {
        let game = self.controller.game_to_save().map_err(|refusal| refusal.to_string())?;
        match self.library.as_mut().map(|library| library.save_as(name, game.clone(), replaces)) {
            Some(Ok(sentence)) => self.tell(sentence),
            Some(Err(Objection::Failed(cause))) => return Err(cause),
            Some(Err(Objection::Taken(cause))) => {
                let replace =
                    Control::new("Replace it", Request::Write(Subject::Replace, name.into()));
                self.reply(Reply::Ask(replace.asking(Some(cause))));
                return Ok(());
            }
            None if name.trim().is_empty() => return Err("Type a name.".into()),
            None => {
                let name = escape(truncate(name.trim(), MAX_NAME));
                self.reply(Reply::Keep(Keep::Named(name, self.for_browser(game))));
                // The browser may yet refuse it, so the autosave stays.
                return self.act(Action::Annotate);
            }
        }
        self.act(Action::MarkSaved)
    }
}

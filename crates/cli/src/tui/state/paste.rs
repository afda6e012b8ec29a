//! Text that arrives all at once. It is never taken as keys.

use mnk_rules::Cell;

use super::{App, Cursor, Dialog, Editor, Screen};
use crate::play::Action;
use crate::play::pasted::Pasted;
use crate::tui::command::Command;

impl App {
    pub(in crate::tui) fn paste(&mut self, text: &str) {
        self.notices.clear();
        self.before_letter = None;
        let is_typing = self.cursor().map(|cursor| cursor.typed().is_some());
        match (&mut self.dialog, text.parse::<Cell>().ok().zip(is_typing)) {
            (Some(Dialog::Prompt(prompt)), _) => prompt.insert(text),
            (Some(_), _) => {}
            // One cell is a move, which Enter then plays.
            (None, Some((cell, is_typing))) => {
                if is_typing {
                    self.update(Command::Back);
                }
                format!(":{cell}")
                    .chars()
                    .for_each(|key| _ = self.update_screen(Command::Type(key)));
            }
            (None, _) => self.open_pasted(text),
        }
        self.collect_warnings();
    }

    fn open_pasted(&mut self, text: &str) {
        let rules = self.position().map_or(self.menu.setup.rules, |position| position.rules());
        match (Pasted::read(text, rules), &mut self.screen) {
            (Ok(Pasted::Position(game)), Screen::Editor(editor)) => {
                **editor = Editor::new(game.position().clone(), Cursor::for_game(&game));
            }
            (Ok(Pasted::Position(game)), _) => self.begin(Action::StartFrom(&game)),
            (Ok(Pasted::Record(record)), _) => self.begin(Action::OpenRecord(&record)),
            (Err(error), _) => {
                self.notices.push(format!("The pasted text is not opened: {error}."))
            }
        }
    }
}

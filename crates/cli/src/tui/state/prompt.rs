//! Text that is being typed: a name, a path, a clock or a comment.

use mnk_play::Objection;
use mnk_rules::Player;

use crate::store::{self, MAX_NAME};
use crate::tui::command::{Arrow, Command};

/// Up and Down move the caret by so many characters, which is about a row of the box.
const ROW: usize = 56;

/// What the text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Subject {
    Save,
    /// Another place for the games that quitting would lose.
    Rescue,
    Comment,
    Player(Player),
    Clock,
    /// A cell, and what to draw on it.
    Markup,
    Filter,
}

#[derive(Clone, Debug)]
pub(in crate::tui) struct Prompt {
    pub(in crate::tui) subject: Subject,
    pub(in crate::tui) text: Vec<char>,
    /// The index in `text` at which the next key goes.
    pub(in crate::tui) caret: usize,
    /// Why Enter did not close the box. For a name that is taken, a second Enter goes ahead.
    pub(in crate::tui) objection: Option<Objection>,
    /// Whether the text is still the one on offer, which typing replaces.
    offered: bool,
}

impl Prompt {
    pub(super) fn new(subject: Subject, text: &str) -> Self {
        let text = Vec::from_iter(text.chars());
        let offered = !matches!(subject, Subject::Comment | Subject::Markup | Subject::Filter);
        Self { subject, caret: text.len(), text, objection: None, offered }
    }

    pub(super) fn answer(&self) -> String {
        String::from_iter(&self.text)
    }

    pub(super) fn edit(&mut self, command: Command) {
        if let Command::Type(key) = command {
            return self.insert(&key.to_string());
        }
        self.offered = false;
        let (caret, length) = (self.caret, self.text.len());
        self.caret = match command {
            Command::Go(Arrow::Left) => caret.saturating_sub(1),
            Command::Go(Arrow::Right) => length.min(caret + 1),
            Command::Go(Arrow::Up) => caret.saturating_sub(ROW),
            Command::Go(Arrow::Down) => length.min(caret + ROW),
            Command::GoTo(index) => length.min(index),
            Command::Erase if caret > 0 => {
                self.text.remove(caret - 1);
                caret - 1
            }
            Command::Delete if caret < length => {
                self.text.remove(caret);
                caret
            }
            _ => return,
        };
        self.objection.take_if(|_| self.text.len() != length);
    }

    /// Puts in what was typed or pasted, as far as it can be part of the answer.
    pub(super) fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.offered) {
            (self.text, self.caret) = (Vec::new(), 0);
        }
        // Terminals paste a line's end as they send Enter.
        let line_end = if self.subject == Subject::Comment { "\n" } else { " " };
        let text = text.trim_end_matches(['\r', '\n']).replace("\r\n", "\n");
        let text = text.replace(['\r', '\n'], line_end);
        let fits = |key: &char| self.subject != Subject::Save || store::fits_name(&key.to_string());
        let room = match self.subject {
            Subject::Save | Subject::Player(_) => MAX_NAME.saturating_sub(self.text.len()),
            _ => usize::MAX,
        };
        let keys = Vec::from_iter(text.chars().filter(fits).take(room));
        self.objection.take_if(|_| !keys.is_empty() || self.text.is_empty());
        let caret = self.caret;
        self.caret += keys.len();
        self.text.splice(caret..caret, keys);
    }
}

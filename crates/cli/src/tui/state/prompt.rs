//! Text that is being typed: a name, a clock or a comment.

use mnk_rules::Player;

use crate::play::store;
use crate::tui::command::{Arrow, Command};

/// Up and Down move the caret by so many characters, which is about a row of the box.
const ROW: usize = 56;
const MAX_PLAYER_NAME: usize = 40;

/// What the text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Subject {
    Save,
    Comment,
    Player(Player),
    Clock,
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

#[derive(Clone, Debug)]
pub(in crate::tui) enum Objection {
    /// With what of the opened record a replacement would leave out.
    Taken {
        lost: Option<String>,
    },
    Invalid(String),
}

impl Prompt {
    pub(super) fn new(subject: Subject, text: Option<&str>) -> Self {
        let text = Vec::from_iter(text.unwrap_or_default().chars());
        let offered = subject != Subject::Comment;
        Self { subject, caret: text.len(), text, objection: None, offered }
    }

    pub(super) fn answer(&self) -> String {
        String::from_iter(&self.text)
    }

    pub(super) fn edit(&mut self, command: Command) {
        if std::mem::take(&mut self.offered) && matches!(command, Command::Type(_)) {
            (self.text, self.caret, self.objection) = (Vec::new(), 0, None);
        }
        let (caret, length) = (self.caret, self.text.len());
        self.caret = match command {
            Command::Go(Arrow::Left) => caret.saturating_sub(1),
            Command::Go(Arrow::Right) => length.min(caret + 1),
            Command::Go(Arrow::Up) => caret.saturating_sub(ROW),
            Command::Go(Arrow::Down) => length.min(caret + ROW),
            Command::GoTo(index) => length.min(index),
            Command::Type(key) if self.takes(key) => {
                self.text.insert(caret, key);
                caret + 1
            }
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

    fn takes(&self, key: char) -> bool {
        match self.subject {
            Subject::Save => store::fits_name(&format!("{}{key}", self.answer())),
            Subject::Player(_) => self.text.len() < MAX_PLAYER_NAME,
            Subject::Comment | Subject::Clock => true,
        }
    }
}

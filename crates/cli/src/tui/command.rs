//! What the player can ask for, and the keys that ask for it.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use mnk_ai::Level;
use mnk_rules::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrow {
    Up,
    Down,
    Left,
    Right,
}

impl Arrow {
    pub(super) fn from_vi_key(key: char) -> Option<Self> {
        Some([Self::Left, Self::Down, Self::Up, Self::Right]["hjkl".find(key)?])
    }
}

/// Keys and clicks become one of these before they touch any state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Go(Arrow),
    Confirm,
    Back,
    /// A character of a cell's name or of a text.
    Type(char),
    /// A character that is a command. The screen on show says which.
    Key(char),
    /// No key has come for a moment, so whatever waited for one goes ahead.
    Lull,
    Erase,
    Delete,
    /// The mouse is over a cell.
    Point(Cell),
    /// A cell was clicked.
    Pick(Cell),
    /// A row of a list was clicked.
    Choose(usize),
    /// An arrow beside a row of the menu was clicked.
    Adjust(usize, Arrow),
    Earlier,
    Later,
    /// Show the position after this many moves.
    GoTo(usize),
    /// One of the moves at a fork was clicked: its ply, and its index there.
    Branch(usize, usize),
    /// Preview the next of the best lines, or the one before.
    NextLine,
    PreviousLine,
    /// One of the best lines was clicked.
    Line(usize),
    /// A level was clicked.
    Level(Level),
    Redraw,
    Suspend,
    Quit,
}

/// What letters mean at the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keymap {
    List,
    /// Letters up to `o` name columns, which covers gomoku, so commands use the later ones.
    Board,
    /// A cell's name is begun, and any character but `q` goes on with it.
    Name,
    Text,
}

/// A column's letter as it is typed: a capital where the small letter is a command.
pub(super) fn column_key(letter: char) -> char {
    if letter > 'o' { letter.to_ascii_uppercase() } else { letter }
}

impl Command {
    /// The letter from `p` to `z` that gives this command on a board.
    pub(super) fn letter(self) -> Option<char> {
        ('p'..='z').find(|&letter| Self::from_char(letter, Keymap::Board) == self)
    }

    /// What a click gives on the `name` of a key and on its `meaning`.
    pub(super) fn of_shortcut(name: &str, meaning: &str) -> Self {
        match name {
            "enter" => Self::Confirm,
            "esc" => Self::Back,
            "tab" => Self::NextLine,
            "bksp" => Self::Erase,
            "del" => Self::Delete,
            "pgdn" => Self::Later,
            "arrows" if meaning == "step" => Self::Go(Arrow::Right),
            "arrows" => Self::Go(Arrow::Down),
            _ => Self::from_char(name.chars().next().unwrap_or_default(), Keymap::List),
        }
    }

    pub(super) fn is_digit(self) -> bool {
        matches!(self, Self::Type('0'..='9'))
    }

    pub(super) fn from_key(key: KeyEvent, keymap: Keymap) -> Option<Self> {
        if key.kind == KeyEventKind::Release {
            return None;
        }
        // Windows reports AltGr, which types ordinary characters, as Control with Alt.
        let control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        Some(match key.code {
            KeyCode::Char('c') if control => Self::Quit,
            KeyCode::Char('z') if control => Self::Suspend,
            KeyCode::Char('l') if control => Self::Redraw,
            KeyCode::Char('h') if control => Self::Erase,
            KeyCode::Char('j') if control => Self::Confirm,
            KeyCode::Char(letter) if !control => Self::from_char(letter, keymap),
            KeyCode::Tab if keymap == Keymap::Board => Self::NextLine,
            KeyCode::BackTab if keymap == Keymap::Board => Self::PreviousLine,
            KeyCode::Up | KeyCode::BackTab => Self::Go(Arrow::Up),
            KeyCode::Down | KeyCode::Tab => Self::Go(Arrow::Down),
            KeyCode::Left => Self::Go(Arrow::Left),
            KeyCode::Right => Self::Go(Arrow::Right),
            KeyCode::Enter => Self::Confirm,
            KeyCode::Esc => Self::Back,
            KeyCode::Backspace => Self::Erase,
            KeyCode::Delete => Self::Delete,
            KeyCode::PageUp => Self::Earlier,
            KeyCode::PageDown => Self::Later,
            KeyCode::Home => Self::GoTo(0),
            KeyCode::End => Self::GoTo(usize::MAX),
            KeyCode::F(1) => Self::Key('?'),
            _ => return None,
        })
    }

    fn from_char(key: char, keymap: Keymap) -> Self {
        match (key, keymap) {
            ('q', Keymap::List | Keymap::Board | Keymap::Name) => Self::Quit,
            (_, Keymap::Name | Keymap::Text) => Self::Type(key),
            ('c' | 'm' | 'o', Keymap::List) => Self::Key(key),
            ('p'..='z' | '+' | '-' | '/' | '!' | ';' | '#' | '*' | '@' | '?', _) => Self::Key(key),
            ('=', _) => Self::Key('+'),
            (' ', _) => Self::Confirm,
            (',' | '[' | '<', _) => Self::Earlier,
            ('.' | ']' | '>', _) => Self::Later,
            (_, Keymap::List) => Arrow::from_vi_key(key).map_or(Self::Type(key), Self::Go),
            (_, Keymap::Board) => Self::Type(key),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_release_is_ignored() {
        let key = |kind| KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind);
        assert_eq!(Command::from_key(key(KeyEventKind::Release), Keymap::Board), None);
        assert_eq!(
            Command::from_key(key(KeyEventKind::Press), Keymap::Board),
            Some(Command::Confirm)
        );
    }

    #[test]
    fn no_command_takes_a_gomoku_column() {
        for column in 'a'..='o' {
            assert_eq!(Command::from_char(column, Keymap::Board), Command::Type(column));
        }
    }
}

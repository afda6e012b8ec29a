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
        match key {
            'h' => Some(Self::Left),
            'j' => Some(Self::Down),
            'k' => Some(Self::Up),
            'l' => Some(Self::Right),
            _ => None,
        }
    }
}

/// Keys and clicks become one of these before they touch any state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Go(Arrow),
    Confirm,
    Back,
    Type(char),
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
    Undo,
    Redo,
    Earlier,
    Later,
    /// Show the position after this many moves.
    GoTo(usize),
    /// Show the next of the moves at the nearest fork.
    NextBranch,
    /// One of the moves at a fork was clicked.
    Branch {
        ply: usize,
        index: usize,
    },
    Promote,
    Comment,
    /// List what else can be done.
    More,
    Hint,
    Values,
    /// Preview the next of the best lines, or the one before.
    NextLine,
    PreviousLine,
    /// One of the best lines was clicked.
    Line(usize),
    /// Show or hide the moves' numbers on the board.
    Numbers,
    Explore,
    Pause,
    Review,
    /// Step through the search of the position on show.
    Search,
    Puzzles,
    /// A longer puzzle, a higher level or the next value of a setting, and the opposite.
    Plus,
    Minus,
    /// A level was clicked.
    Level(Level),
    /// Start a game against the highest level.
    Strongest,
    Save,
    Open,
    Continue,
    Help,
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
            KeyCode::Char(letter) if control => return Self::from_control(letter),
            KeyCode::Char(letter) => Self::from_char(letter, keymap),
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
            KeyCode::F(1) => Self::Help,
            _ => return None,
        })
    }

    fn from_control(letter: char) -> Option<Self> {
        match letter {
            'c' => Some(Self::Quit),
            'z' => Some(Self::Suspend),
            'l' => Some(Self::Redraw),
            'h' => Some(Self::Erase),
            'j' => Some(Self::Confirm),
            _ => None,
        }
    }

    fn from_char(key: char, keymap: Keymap) -> Self {
        match (key, keymap) {
            ('q', Keymap::Name) => Self::Quit,
            (_, Keymap::Name | Keymap::Text) => Self::Type(key),
            ('c', Keymap::List) => Self::Continue,
            ('m', Keymap::List) => Self::Strongest,
            ('o', Keymap::List) => Self::Open,
            (' ', _) => Self::Confirm,
            ('p', _) => Self::Pause,
            ('q', _) => Self::Quit,
            ('r', _) => Self::Redo,
            ('s', _) => Self::Save,
            ('t', _) => Self::Hint,
            ('u', _) => Self::Undo,
            ('v', _) => Self::Values,
            ('w', _) => Self::Review,
            ('x', _) => Self::Explore,
            ('y', _) => Self::More,
            ('z', _) => Self::Puzzles,
            (',' | '[' | '<', _) => Self::Earlier,
            ('.' | ']' | '>', _) => Self::Later,
            ('+' | '=', _) => Self::Plus,
            ('-', _) => Self::Minus,
            ('/', _) => Self::NextBranch,
            ('!', _) => Self::Promote,
            (';', _) => Self::Comment,
            ('#', _) => Self::Numbers,
            ('*', _) => Self::Search,
            ('?', _) => Self::Help,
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

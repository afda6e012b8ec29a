use std::fmt::Display;

use crate::Game;
use crate::escape::quote;

/// Text that is not in the notation. The message quotes the word at fault, with control
/// characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    message: String,
    offset: usize,
    needs_hints: bool,
    so_far: Option<Box<Game>>,
}

impl ParseError {
    /// Where the word at fault starts, in bytes from the start of the text.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether the fault may only be that the text leaves out its size or k, which
    /// [`Hints`](crate::Hints) can supply.
    pub fn needs_hints(&self) -> bool {
        self.needs_hints
    }

    /// The game up to the fault, if that lies among the moves.
    pub fn game_so_far(&self) -> Option<&Game> {
        self.so_far.as_deref()
    }

    pub(super) fn new(message: String) -> Self {
        Self { message, offset: 0, needs_hints: false, so_far: None }
    }

    pub(super) fn at(self, offset: usize) -> Self {
        Self { offset, ..self }
    }

    pub(super) fn needing_hints(self, needs_hints: bool) -> Self {
        Self { needs_hints, ..self }
    }

    pub(super) fn after(self, game: &Game) -> Self {
        Self { so_far: Some(Box::new(game.clone())), ..self }
    }
}

/// An error that quotes `word`, and goes on with `predicate`.
pub(super) fn blame(word: &str, predicate: &str) -> ParseError {
    ParseError::new([&quote(word), predicate].join(" "))
}

/// An error that lies within what the message calls `name`.
pub(super) fn within(name: &str, cause: impl Display) -> ParseError {
    ParseError::new(format!("{name}: {cause}"))
}

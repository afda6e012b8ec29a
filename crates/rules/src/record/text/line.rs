//! One line of text, and what kind of thing it holds.

use std::fmt::Display;

use crate::escape::quote;
use crate::record::error::Place;
use crate::{Outcome, ParseError, Player, ReadError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Nothing, or only the separators of a spreadsheet's empty row.
    Blank,
    /// A `#` comment, a code fence, or a spreadsheet's `sep=` line.
    Comment,
    /// Names a game, or is a diagram on one line.
    Opening,
    /// A row of a diagram, or a line of dashes that may be one.
    Row,
    /// `---+---` and the like.
    Ruling,
    /// This many column labels.
    Letters(usize),
    /// `[Black "Ann"]`.
    Tag,
    /// `1-0` and the like.
    Result,
    ToMove(Player),
    Ended(Outcome),
    /// Moves, or anything so like them that skipping it might lose some.
    Moves,
    /// A title or a remark.
    Prose,
    TooLong,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// Where it starts, in bytes.
    pub(super) offset: usize,
    pub(super) text: &'a str,
    pub(super) kind: Kind,
    /// Whether it is a row of numbers such as `0 1 2`. Beside rows of marks, its 0 is an o.
    pub(super) is_matrix: bool,
}

impl Line<'_> {
    pub(super) fn error(&self, cause: impl Display) -> ReadError {
        Place::line(self.number).error(cause)
    }

    /// An error that quotes the line, and goes on with `predicate`.
    pub(super) fn blame(&self, predicate: impl Display) -> ReadError {
        self.error(format!("{} {predicate}", self.quoted()))
    }

    pub(super) fn locate(&self, error: &ParseError) -> ReadError {
        let column = self.text[..error.offset()].chars().count() + 1;
        let located = Place { line: self.number, column: Some(column) }
            .error(error)
            .needing_hints(error.needs_hints());
        match error.game_so_far() {
            Some(game) => located.after(game.clone().into()),
            None => located,
        }
    }

    pub(super) fn quoted(&self) -> String {
        quote(self.text.trim())
    }
}

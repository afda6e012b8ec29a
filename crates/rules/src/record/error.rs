use std::fmt::Display;

use super::model::{DETAILS, Record};
use crate::escape::quote;

/// A file that does not hold a legal game. The message gives the place, where there is one, and
/// the cause, with any control character from the file escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    message: String,
    place: Option<Place>,
    needs_hints: bool,
    so_far: Option<Box<Record>>,
}

impl ReadError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { message: cause.into(), place: None, needs_hints: false, so_far: None }
    }

    pub(super) fn needing_hints(self, needs_hints: bool) -> Self {
        Self { needs_hints, ..self }
    }

    pub(super) fn after(self, mut record: Record) -> Self {
        record.note_unread("what follows the fault in the file");
        Self { so_far: Some(Box::new(record)), ..self }
    }

    /// Adds why the text may be wrong, which may then be the real cause.
    pub(super) fn doubting(mut self, encoding_warning: Option<String>) -> Self {
        self.message.extend(encoding_warning.map(|warning| format!("; {warning}")));
        self
    }

    /// The record up to the fault, if the game's start and any moves before the fault were read.
    pub fn record_so_far(&self) -> Option<&Record> {
        self.so_far.as_deref()
    }

    /// Whether the fault may only be that the file leaves out its size, k or rule, which
    /// [`Hints`](crate::Hints) can supply.
    pub fn needs_hints(&self) -> bool {
        self.needs_hints
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.map(|place| place.line)
    }

    /// The character at fault within its line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.place?.column
    }
}

/// Somewhere in a file, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) column: Option<usize>,
}

impl Place {
    pub(super) fn line(line: usize) -> Self {
        Self { line, column: None }
    }

    /// The place after `bytes`, which start here. Columns count the characters of UTF-8.
    pub(super) fn after(self, bytes: &[u8]) -> Self {
        bytes.iter().fold(self, |Self { line, column }, byte| match byte {
            b'\n' => Self { line: line + 1, column: column.and(Some(1)) },
            0x80..=0xbf => Self { line, column },
            _ => Self { line, column: column.map(|column| column + 1) },
        })
    }

    pub(super) fn error(self, cause: impl Display) -> ReadError {
        ReadError { place: Some(self), ..ReadError::new(self.says(&cause)) }
    }

    /// A message about this place.
    pub(super) fn says(self, cause: &dyn Display) -> String {
        match self.column {
            Some(column) => format!("line {}, column {column}: {cause}", self.line),
            None => format!("line {}: {cause}", self.line),
        }
    }
}

/// A game that a format cannot hold without becoming another game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(pub(super) String);

/// A name given to [`Record::with_detail`] is not that of a detail.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a detail of a game: the details are {}", quote(.0), DETAILS.join(", "))]
pub struct UnknownDetail(pub(super) String);

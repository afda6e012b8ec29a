//! Why a journal cannot be used.

use std::io;

use mnk_rules::Rules;

use super::format::VERSION;

/// Why a journal cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else, and is left as it is.
    #[error("line {line}: this is not a proof journal")]
    #[non_exhaustive]
    NotAJournal {
        /// The line at fault, from 1.
        line: usize,
    },
    /// A later release wrote the file.
    #[error(
        "line {line}: the journal has format version {version}, and this release reads only {VERSION}"
    )]
    #[non_exhaustive]
    Version {
        /// The line at fault, from 1.
        line: usize,
        /// The version that it names.
        version: u32,
    },
    /// The file is about another game.
    #[error("line {line}: the journal is about {found}, not {wanted}")]
    #[non_exhaustive]
    OtherGame {
        /// The line at fault, from 1.
        line: usize,
        /// The journal's game.
        found: Rules,
        /// The game being solved.
        wanted: Rules,
    },
    /// Two lines say opposite things, so one of them was not proved.
    #[error("line {line} contradicts an earlier line")]
    #[non_exhaustive]
    Contradiction {
        /// The later of the two lines, from 1.
        line: usize,
    },
}

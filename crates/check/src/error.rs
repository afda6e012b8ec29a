//! Why a certificate is not accepted.

use std::io;

use crate::Claim;

/// Why a certificate is not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input could not be read, or its lemmas do not fit in memory.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The first line is not that of a certificate which this version can read.
    #[error("not a certificate: {0}")]
    NotACertificate(&'static str),
    /// A step of the proof fails.
    #[error("the proof fails at byte {offset}, after {lemmas} sound lemmas: {reason}")]
    #[non_exhaustive]
    Refused {
        /// How many bytes had been read when the step failed.
        offset: u64,
        /// How many lemmas had been accepted.
        lemmas: usize,
        /// What is wrong with the step.
        reason: &'static str,
    },
    /// The proof rests on a claim that was not given as a premise.
    #[error("the proof rests on a part that was not given: {0}")]
    MissingPremise(Claim),
}

/// An [`Error`] that does not know its place yet. It is small, since every step returns one.
#[derive(Debug)]
pub(crate) enum Fault {
    Step(&'static str),
    Other(Box<Error>),
}

pub(crate) type Result<T> = std::result::Result<T, Fault>;

impl From<&'static str> for Fault {
    fn from(reason: &'static str) -> Self {
        Self::Step(reason)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Other(Box::new(error.into()))
    }
}

pub(crate) fn require(condition: bool, otherwise: &'static str) -> Result<()> {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}

//! Why a walk over a whole game tree gave no result.

use crate::budget::Interrupted;

/// Why a walk over a whole game tree gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfinished {
    /// The tree does not fit in the memory allowed, or its count in 128 bits.
    #[error("the game tree is too large for the memory allowed")]
    TooLarge,
    /// The limits ran out, or the walk was cancelled.
    #[error("the game tree is too large for the time or nodes allowed")]
    Interrupted,
}

impl From<Interrupted> for Unfinished {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

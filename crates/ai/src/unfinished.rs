//! Why a walk over a whole game tree gave no result.

use crate::budget::Interrupted;

/// Why a walk over a whole game tree gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfinished {
    /// The tree does not fit in the memory allowed, or its count in 128 bits.
    #[error("the game tree is too large for the memory allowed")]
    TooLarge,
    /// [`Ai::verify`](crate::Ai::verify) was given more than 25 empty cells.
    #[error("the game tree is too large: more than 25 cells are empty")]
    TooManyCells,
    /// [`Ai::open_positions`](crate::Ai::open_positions) found more than 100,000.
    #[error("more than 100,000 positions are open at that depth")]
    TooManyPositions,
    /// The limits ran out, or the walk was cancelled.
    #[error("the time or nodes allowed ran out before the game tree did")]
    Interrupted,
}

impl From<Interrupted> for Unfinished {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

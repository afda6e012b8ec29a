//! How large a game tree is, or why a walk over it gave no result.

/// The size of a game tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeSize {
    pub(crate) positions: u64,
    pub(crate) games: u128,
}

impl TreeSize {
    /// The different positions that play can reach, the first included.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The different sequences of moves that end the game.
    pub fn games(&self) -> u128 {
        self.games
    }
}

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

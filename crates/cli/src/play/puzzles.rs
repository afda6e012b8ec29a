//! Which puzzle a player gets when they leave the choice to us.

use mnk_ai::{Limits, Puzzle, PuzzleError};
use mnk_rules::Rules;

pub(crate) const DEFAULT_MOVES: u32 = 3;

/// A random seed that is short enough to tell a friend.
pub(crate) fn fresh_seed() -> u64 {
    fastrand::u64(1..100_000)
}

/// A puzzle of the length asked for, or else the longest up to [`DEFAULT_MOVES`].
pub(crate) fn generate(
    rules: Rules,
    moves: Option<u32>,
    seed: u64,
    limits: &Limits,
) -> Result<Puzzle, PuzzleError> {
    let mut length = moves.unwrap_or(DEFAULT_MOVES);
    loop {
        match Puzzle::generate(rules, length, seed, limits) {
            Err(PuzzleError::NotFound { .. }) if moves.is_none() && length > 1 => length -= 1,
            found => return found,
        }
    }
}

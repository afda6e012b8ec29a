//! Which puzzle a player gets when they leave the choice to us.

use mnk_ai::{Limits, Puzzle, PuzzleError};
use mnk_rules::Rules;

pub(crate) const DEFAULT_MOVES: u32 = 3;

/// A puzzle of the length asked for, or else the longest up to three moves.
///
/// # Errors
///
/// As for [`Puzzle::generate`].
pub fn generate_puzzle(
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

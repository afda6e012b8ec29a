//! Teaching: hints with reasons, reviews of games, and puzzles. Only what is proved is claimed.

mod forcing;
mod hint;
mod pairing;
mod puzzle;
mod puzzle_search;
mod reason;
mod review;
#[cfg(feature = "serde")]
mod serde;
mod tactics;
mod theme;
mod threat;

use mnk_rules::Position;

pub use self::forcing::{Forcing, Means};
pub use self::hint::Hint;
pub use self::pairing::Pairing;
pub use self::puzzle::{Puzzle, PuzzleError};
pub use self::puzzle_search::PuzzleSearch;
pub use self::reason::Reason;
pub use self::review::{Judgement, Review, ReviewedMove};
pub use self::theme::Theme;
pub use self::threat::Threat;
use crate::ai::Ai;
use crate::answer::Verdict;
use crate::support::Limits;

/// From this score on, a position is likely enough to be decided that a proof is worth a search.
const LOPSIDED: u32 = 400;

impl Ai {
    /// `verdict`, or else a proof if one side seems far ahead. Play needs only the move, and teaching needs the claim.
    fn prove_if_lopsided(
        &mut self,
        verdict: Verdict,
        position: &Position,
        limits: &Limits,
    ) -> Verdict {
        let is_lopsided = verdict.score.is_some_and(|score| score.unsigned_abs() >= LOPSIDED);
        let proof = (is_lopsided && verdict.value.is_none()).then(|| self.solve(position, limits));
        proof.filter(|proof| proof.best().is_some()).unwrap_or(verdict)
    }
}

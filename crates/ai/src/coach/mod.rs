//! Teaching: hints with reasons, reviews of games, and puzzles. Only what is proved is claimed.

mod hint;
mod pairing;
mod puzzle;
mod reason;
mod refutation;
mod review;
#[cfg(feature = "serde")]
mod serde;
mod standing;
mod tactics;
mod threat;

use mnk_rules::Position;

pub use self::hint::Hint;
pub use self::pairing::Pairing;
pub use self::puzzle::{Puzzle, PuzzleError};
pub use self::reason::Reason;
pub use self::review::{Judgement, Review, ReviewedMove};
pub use self::threat::Threat;
use crate::ai::Ai;
use crate::answer::{Level, Verdict};
use crate::support::Limits;

/// From this score on, a position is likely enough to be decided that a proof is worth a search.
const LOPSIDED: u32 = 400;

impl Ai {
    /// Like [`best`](Self::best) at the top level, but with more effort for a proof: play needs only the move, and
    /// teaching needs the claim.
    fn advise(&mut self, position: &Position, limits: &Limits) -> Verdict {
        let verdict = self.best_at(Level::Max, position, limits);
        self.prove_if_lopsided(verdict, position, limits)
    }

    fn prove_if_lopsided(
        &mut self,
        verdict: Verdict,
        position: &Position,
        limits: &Limits,
    ) -> Verdict {
        let is_lopsided = verdict.score.is_some_and(|score| score.unsigned_abs() >= LOPSIDED);
        if verdict.value().is_some() || !is_lopsided {
            return verdict;
        }
        Some(self.solve(position, limits)).filter(|proof| proof.best().is_some()).unwrap_or(verdict)
    }
}

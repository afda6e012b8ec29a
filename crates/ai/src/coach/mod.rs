//! Teaching: hints with reasons, reviews of games, and puzzles. Only what is proved is claimed.

mod hint;
mod puzzle;
mod review;
mod tactics;

pub use self::hint::{Hint, Reason};
pub use self::puzzle::{Puzzle, PuzzleError};
pub use self::review::{Judgement, Review, ReviewedMove, expected_result};

#![doc = include_str!("../README.md")]

mod ai;
mod analysis;
mod bits;
mod book;
mod buckets;
mod budget;
mod certificate;
mod claim;
mod coach;
mod distance;
mod driver;
mod engine;
mod journal;
mod level;
mod limits;
mod memory;
mod neural;
mod pairing;
mod progress;
mod prove;
mod score;
mod searches;
#[cfg(feature = "serde")]
mod serde;
mod shared_map;
mod source;
pub mod textbook;
mod tree_size;
mod unfinished;
mod value;
mod verdict;
mod verify;
mod windows;

pub use ai::Ai;
pub use analysis::{Analysis, BestLine, MoveValue};
pub use claim::ClaimedValue;
pub use coach::{Hint, Judgement, Puzzle, PuzzleError, Reason, Review, ReviewedMove, Threat};
pub use journal::{Journal, JournalError};
pub use level::{Level, ParseLevelError};
pub use limits::{Cancel, Limits};
pub use mnk_rules;
pub use pairing::Pairing;
pub use progress::Progress;
pub use score::Score;
pub use source::Source;
pub use tree_size::TreeSize;
pub use unfinished::Unfinished;
pub use value::Value;
pub use verdict::Verdict;
pub use verify::Verification;

/// Training the networks and computing the books, for `cargo xtask`. Not part of the stable interface.
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training {
    pub use crate::book::{connect4 as connect4_book, gomoku as gomoku_book};
    pub use crate::engine::training as patterns;
    pub use crate::prove::lines::training as proof_sizes;
}

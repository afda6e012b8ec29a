#![doc = include_str!("../README.md")]

mod ai;
mod answer;
mod board;
mod book;
mod certificate;
mod coach;
mod driver;
mod engine;
mod journal;
mod prove;
mod support;
pub mod textbook;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;
mod verify;

pub use ai::Ai;
pub use answer::{
    Analysis, BestLine, ClaimedValue, Level, MoveValue, OpeningTurn, ParseLevelError, Progress,
    Score, Source, TreeSize, Unfinished, Value, Verdict,
};
pub use coach::{
    Forcing, Hint, Judgement, Means, Pairing, Puzzle, PuzzleError, PuzzleSearch, Reason, Review,
    ReviewedMove, Theme, Threat,
};
pub use journal::{Journal, JournalError};
pub use support::{Cancel, DataFile, Limits};
pub use verify::Verification;

pub use mnk_rules;

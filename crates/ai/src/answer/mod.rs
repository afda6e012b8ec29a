//! What searches answer, and the levels at which they are asked. Nothing here searches.

mod analysis;
mod level;
mod opening_turn;
mod progress;
#[cfg(feature = "serde")]
pub(crate) mod serde;
mod tree_size;
mod value;
mod verdict;

pub use self::analysis::{Analysis, BestLine, MoveValue};
pub use self::level::{Level, ParseLevelError};
pub use self::opening_turn::OpeningTurn;
pub use self::progress::Progress;
pub use self::tree_size::{TreeSize, Unfinished};
pub use self::value::{ClaimedValue, Score, Source, Value};
pub use self::verdict::Verdict;

//! Saved games: what they hold, and the formats that they come in.

mod error;
mod format;
mod model;
mod psq;
mod replay;
mod rif;
mod sgf;
mod text;

pub use self::error::{ReadError, WriteError};
pub use self::format::{Format, Written};
pub use self::model::Record;

//! Saved games: what they hold, and the formats that they come in.

mod collection;
mod declared;
mod encoding;
mod error;
mod format;
mod model;
mod named_rule;
mod opening;
mod part;
mod psq;
mod renlib;
mod replay;
mod rif;
mod sgf;
mod text;

pub use self::collection::Collection;
pub use self::error::{ReadError, UnknownDetail, WriteError};
pub use self::format::{Format, Writer, Written};
pub use self::model::Record;

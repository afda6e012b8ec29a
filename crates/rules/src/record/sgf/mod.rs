//! Smart Game Format: `syntax` finds each game's main line, and `read` gives it its meaning.

mod properties;
mod read;
mod syntax;
mod write;

pub(super) use self::read::read;
pub(super) use self::syntax::opens_game;
pub(super) use self::write::{MAX_TAGS, write};

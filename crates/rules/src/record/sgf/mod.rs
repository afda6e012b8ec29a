//! Smart Game Format: `split` finds each game, `syntax` reads its brackets, `read` gives its main line
//! a meaning, and `variations` adds the other lines.

mod properties;
mod read;
mod split;
mod syntax;
mod value;
mod variations;
mod write;

pub(super) use self::properties::{LAYOUT, escape};
pub(super) use self::read::read;
pub(super) use self::split::{decode, has_prose, split};
pub(super) use self::syntax::opens_game;
pub(super) use self::write::{MAX_EXTRA_VALUES, extra_values, moves, rule_name, write};

//! What the terminal game and plain mode share, and plain mode itself.

pub(crate) mod plain;
pub(crate) mod puzzles;
pub(crate) mod session;
pub(crate) mod store;
pub(crate) mod thinker;

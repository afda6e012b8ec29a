//! One module for each subcommand, with its arguments and its `run`.

pub(crate) mod analyze;
pub(crate) mod best;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod count;
pub(crate) mod grid;
pub(crate) mod host;
pub(crate) mod join;
pub(crate) mod openings;
pub(crate) mod play;
pub(crate) mod puzzle;
mod query;
pub(crate) mod review;
pub(crate) mod serve;
pub(crate) mod show;
pub(crate) mod solve;
pub(crate) mod split;
pub(crate) mod table;
pub(crate) mod threats;
pub(crate) mod tree;
pub(crate) mod verify;

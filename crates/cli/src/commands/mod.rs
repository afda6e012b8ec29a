//! One module for each subcommand, with its arguments and its `run`.

pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod grid;
pub(crate) mod play;
pub(crate) mod puzzle;
pub(crate) mod review;
pub(crate) mod show;

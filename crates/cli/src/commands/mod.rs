//! One module for each subcommand, with its arguments and its `run`.

pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod grid;
pub(crate) mod show;

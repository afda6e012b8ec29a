//! The code behind the `mnk` and `pbrain-mnk` programs.
//!
//! Nothing here is a stable API. Import `mnk-play`, `mnk-rules`, `mnk-ai` or `mnk-grid` instead.

mod args;
mod atomic;
mod commands;
mod exit;
mod flag_values;
mod friend;
mod gomocup;
mod host;
mod input;
mod output;
mod plain;
mod search;
mod serving;
mod store;
mod tui;

use std::process::ExitCode;

pub use crate::serving::allow_many_files;
pub use crate::tui::Headless;

/// Runs `mnk` with the arguments of this process.
pub fn run() -> ExitCode {
    exit::exit_code(args::parse().and_then(args::Cli::run))
}

/// Runs `pbrain-mnk` on the standard input and output of this process.
pub fn run_gomocup() -> ExitCode {
    gomocup::run()
}

/// The command line of `mnk`, from which completions and manual pages are made.
pub fn command() -> clap::Command {
    <args::Cli as clap::CommandFactory>::command()
}

#[cfg(fuzzing)]
pub use {
    commands::grid::fuzz as fuzz_number_grid, gomocup::fuzz as fuzz_gomocup,
    store::fuzz as fuzz_store,
};

//! Chores, run as `cargo xtask CHORE`. Each has a file of its own.

mod arena;
mod ci;
mod tune;
mod workspace;

use anyhow::Result;
use clap::Parser;

/// Benchmarks, matches, tuning and release chores for mnk
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Arena(arena::Args),
    Ci(ci::Args),
    Tune(tune::Args),
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Arena(args) => args.run(),
        Chore::Ci(args) => args.run(),
        Chore::Tune(args) => args.run(),
    }
}

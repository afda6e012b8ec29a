//! Chores, run as `cargo xtask CHORE`. Each has a file of its own.

mod ci;
mod workspace;

use anyhow::Result;
use clap::Parser;

/// Benchmarks, matches, tuning and release chores for mnk
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Ci(ci::Args),
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Ci(args) => args.run(),
    }
}

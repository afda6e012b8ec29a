//! Chores, run as `cargo xtask CHORE`. Each has a file of its own.

mod api;
mod arena;
mod bench;
mod book;
mod calibration;
mod ci;
mod dist;
mod estimate;
mod friends;
mod fuzz;
mod gravity;
mod install;
mod levels;
mod ordering;
mod package;
mod page;
mod picture;
mod programs;
mod release;
mod site;
mod sizes;
mod train;
mod workspace;

use anyhow::Result;
use clap::Parser;

/// Benchmarks, matches, training and release chores for mnk
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Arena(arena::Args),
    Bench(bench::Args),
    #[command(subcommand)]
    Book(book::Args),
    Calibration(calibration::Args),
    /// Run the checks of .ci/run that need only Rust: formatting, lints, tests and documentation
    Ci,
    Estimate(estimate::Args),
    Friends(friends::Args),
    Gravity(gravity::Args),
    Levels(levels::Args),
    Ordering(ordering::Args),
    Sizes(sizes::Args),
    Train(train::Args),
    Fuzz(fuzz::Args),
    Site(site::Args),
    Page(page::Args),
    Api(api::Args),
    Install(install::Args),
    /// Build and try an archive for this system: both programs, completions, manual pages and the docs
    Dist,
    Picture(picture::Args),
    Release(release::Args),
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Arena(args) => args.run(),
        Chore::Bench(args) => args.run(),
        Chore::Book(args) => args.run(),
        Chore::Calibration(args) => args.run(),
        Chore::Ci => ci::run(),
        Chore::Estimate(args) => args.run(),
        Chore::Friends(args) => args.run(),
        Chore::Gravity(args) => args.run(),
        Chore::Levels(args) => args.run(),
        Chore::Ordering(args) => args.run(),
        Chore::Sizes(args) => args.run(),
        Chore::Train(args) => args.run(),
        Chore::Fuzz(args) => args.run(),
        Chore::Site(args) => args.run(),
        Chore::Page(args) => args.run(),
        Chore::Api(args) => args.run(),
        Chore::Install(args) => args.run(),
        Chore::Dist => dist::run(),
        Chore::Picture(args) => args.run(),
        Chore::Release(args) => args.run(),
    }
}

//! `cargo xtask gravity`: the weights of the engine for games with gravity, from its own games.

use anyhow::{Result, ensure};
use mnk_ai::training::gravity::{points_against_blind, trained_and_built_in};
use mnk_rules::Rule;

const PAIRS: u64 = 50;
const NODES: u64 = 10_000;

/// Learn the gravity engine's weights from nothing, print them, and fail if the built-in ones differ
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Instead, play the built-in weights against some that cannot tell odd rows from even ones
    #[arg(long)]
    blind: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        if self.blind {
            for (rules, points) in points_against_blind(PAIRS, NODES) {
                println!("{rules}: {points} of {}", 2 * PAIRS);
                ensure!(points > PAIRS as f32, "knowing the rows gains nothing on {rules}");
            }
            return Ok(());
        }
        let are_same = [Rule::Freestyle, Rule::Misere].map(|rule| {
            let [trained, built_in] = trained_and_built_in(rule);
            println!("{}: {trained:?}", rule.name());
            trained == built_in
        });
        ensure!(are_same == [true; 2], "crates/ai/src/engine/gravity/evaluation.rs has others");
        Ok(())
    }
}

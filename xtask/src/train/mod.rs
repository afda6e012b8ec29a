//! `cargo xtask train`: the engine's weights, from nothing but its own games.

mod rounds;

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use anyhow::Result;
use mnk_ai::training::patterns::{Purpose, Weights, duel};
use rayon::prelude::*;

use self::rounds::Run;
use crate::arena::statistics::{Results, Sprt};
use crate::workspace;

/// The sequential test looks at the results after each so many pairs, and gives up after `MOST_PAIRS`.
const PAIRS_AT_A_TIME: u32 = 32;
const MOST_PAIRS: u32 = 2_048;

/// The network for proofs starts from this round of the other, so that further rounds of play leave it as it is.
const ROUND_BEFORE_PROOFS: u8 = 16;

/// Train the engine's two networks from nothing, and build them in if they beat the present ones
///
/// Each round plays games with the weights so far, and learns from the latest three quarters of all games. It costs about
/// two fifths more than the round before. The defaults give the built-in weights, on any number of threads. A run that is
/// stopped goes on from its folder, and so does one with more rounds.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask train
  cargo xtask train --seed 2 --rounds 24")]
pub(crate) struct Args {
    /// Rounds for the network that plays
    #[arg(long, default_value_t = 22, value_parser = clap::value_parser!(u8).range(1..=40))]
    rounds: u8,
    /// Rounds for the network that guides proofs, which starts from the other
    #[arg(long, default_value_t = 21, value_parser = clap::value_parser!(u8).range(0..=40))]
    proof_rounds: u8,
    /// Fixes the starting weights, the games and the order of training
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Keeps the games and each round's weights [default: target/training]
    #[arg(long, value_name = "FOLDER")]
    folder: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let built_in = workspace::root().join("crates/ai/src/engine/patterns/weights");
        let folder = match &self.folder {
            Some(folder) => folder.clone(),
            None => workspace::target_dir()?.join("training"),
        };
        // The name of a run's folder has each option that its results depend on.
        let run = |purpose, name: &str| {
            let folder = folder.join(format!("seed-{}", self.seed)).join(name);
            Run { purpose, folder, seed: self.seed }
        };
        let play = |rounds: u8| {
            run(Purpose::Play, "play").weights_after(rounds.into(), Weights::untrained(self.seed))
        };
        self.offer(Purpose::Play, &play(self.rounds)?, &built_in.join("play.bin"))?;
        if self.proof_rounds > 0 {
            let start = self.rounds.min(ROUND_BEFORE_PROOFS);
            let run = run(Purpose::Proofs, &format!("proofs-from-round-{start}"));
            let proofs = run.weights_after(self.proof_rounds.into(), play(start)?)?;
            self.offer(Purpose::Proofs, &proofs, &built_in.join("proofs.bin"))?;
        }
        Ok(())
    }

    /// Writes `weights` to `file` if they pass the sequential test against the built-in ones.
    fn offer(&self, purpose: Purpose, weights: &Weights, file: &Path) -> Result<()> {
        if weights.to_bytes() == purpose.built_in().to_bytes() {
            println!("{purpose:?}: these are the built-in weights, bit for bit");
        } else if is_accepted(purpose, [weights, purpose.built_in()], self.seed) {
            workspace::save(file, &weights.to_bytes())?;
            println!("{purpose:?}: wrote {}", file.display());
        } else {
            println!("{purpose:?}: the built-in weights stay");
        }
        Ok(())
    }
}

/// Whether the first weights beat the second, in games of all the kinds that they learn from.
fn is_accepted(purpose: Purpose, weights: [&Weights; 2], seed: u64) -> bool {
    let (mut results, test, mut seeds) =
        (Results::default(), Sprt::default(), fastrand::Rng::with_seed(!seed));
    for first in (0..MOST_PAIRS).step_by(PAIRS_AT_A_TIME as usize) {
        let pairs = Vec::from_iter(
            (first..first + PAIRS_AT_A_TIME).map(|pair| (purpose.game(pair), seeds.u64(..))),
        );
        let duels: Vec<_> = pairs
            .into_par_iter()
            .map(|(rules, seed)| duel(purpose, weights, rules, seed))
            .collect();
        let half_points =
            |result: Ordering| usize::from(result.is_ge()) + usize::from(result.is_gt());
        duels.into_iter().for_each(|pair| results.add(pair.map(half_points)));
        if test.is_over(&results) {
            break;
        }
    }
    println!("{purpose:?} against the built-in weights: {results}\n{}", test.report(&results));
    test.is_passed(&results)
}

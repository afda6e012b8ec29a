//! `cargo xtask sizes`: the weights by which the solver orders the defender's moves, from its own proofs.

use std::path::PathBuf;

use anyhow::Result;
use mnk_ai::training::proof_sizes::Trainer;

use crate::workspace;

/// Learn how large the solver's proofs of draws are
///
/// Starts from random weights. Each round measures proofs along some lines of play, a third more
/// than the round before, and trains on them. The same options give the same weights, on any
/// number of threads.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to write the weights, after each round [default: over the built-in ones]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Rounds of measuring and training
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u8).range(1..=20))]
    rounds: u8,
    /// Fixes the starting weights and the lines of play
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let built_in = || workspace::root().join("crates/ai/src/prove/lines/proof-sizes.bin");
        let (out, mut trainer) = (self.out.unwrap_or_else(built_in), Trainer::new(self.seed));
        let mut lines = 60;
        for round in 1..=self.rounds {
            let regret = trainer.round(lines);
            println!("round {round}: its moves made proofs {regret:.2} times as large as the best");
            fs_err::write(&out, trainer.to_bytes())?;
            lines += lines / 3;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_depend_on_the_seed_and_not_on_the_threads() {
        let train = |seed: u64, threads: usize| {
            let mut trainer = Trainer::new(seed);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert!(pool.install(|| trainer.round(2)) >= 1.0);
            trainer.to_bytes()
        };
        let weights = train(1, 1);
        assert!(weights == train(1, 3) && weights != train(2, 1));
    }
}

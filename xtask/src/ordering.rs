//! `cargo xtask ordering`: the weights by which the gravity prover orders its moves and peels, from its own searches.

use std::path::PathBuf;

use anyhow::Result;
use mnk_ai::training::ordering::{STAGES, Tuner};

use crate::workspace;

/// Learn what the solver for games with gravity should try first
///
/// Starts from rough guesses, and fits the weights to the nodes of ever larger searches. The same
/// seed gives the same weights, on any number of threads.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to write the weights, after each stage [default: over the built-in ones]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Fixes the positions and the nudges
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let built_in = || workspace::root().join("crates/ai/src/prove/gravity/ordering.bin");
        let (out, mut tuner) = (self.out.unwrap_or_else(built_in), Tuner::new(self.seed));
        for stage in &STAGES {
            tuner.learn(stage);
            fs_err::write(&out, tuner.to_bytes())?;
            println!("learnt from searches of up to {} nodes", stage.nodes);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use mnk_ai::training::ordering::Stage;

    use super::*;

    #[test]
    fn the_weights_depend_on_the_seed_and_not_on_the_threads() {
        let tune = |seed: u64, threads: usize| {
            let mut tuner = Tuner::new(seed);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| tuner.learn(&Stage { nodes: 500, steps: 2, rate: 0.2 }));
            tuner.to_bytes()
        };
        let weights = tune(1, 1);
        assert!(weights == tune(1, 3) && weights != tune(2, 1));
    }
}

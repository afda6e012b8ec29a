//! `cargo xtask tune`: the engine's weights, from its own games.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use mnk_ai::training::patterns::{LabelledGame, Samples, Settings, Trainer, Weights, self_play};
use rayon::prelude::*;

/// One game in this many is kept out of training, to measure it by.
const HELD_OUT: usize = 32;

/// Each round plays this many times as many games as the one before, since better weights make better games.
const GROWTH: f64 = 1.5;

/// Learn the engine's weights by self-play
///
/// Each round plays games with the weights so far, then trains on the latest three quarters of all
/// games. The same options give the same weights, on any number of threads.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask tune --out better.bin
  cargo xtask tune --from-scratch --rounds 10 --out weights.bin")]
pub(crate) struct Args {
    /// Where to write the weights, after each round
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Learn the weights for k from six up, instead of those for k up to five
    #[arg(long)]
    long_lines: bool,
    /// Learn the weights for renju
    #[arg(long, conflicts_with = "long_lines")]
    renju: bool,
    /// Learn the weights that guide proofs by threats
    #[arg(long, conflicts_with = "long_lines")]
    proofs: bool,
    /// Learn those for proofs under caro
    #[arg(long, requires = "proofs", conflicts_with = "renju")]
    caro: bool,
    /// Learn only how far off each score is likely to be, and leave the scores and moves as they are
    #[arg(long, conflicts_with_all = ["proofs", "from_scratch"])]
    uncertainty: bool,
    /// Start from this file instead of the built-in weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start from random weights instead of the built-in ones
    #[arg(long, conflicts_with = "from")]
    from_scratch: bool,
    /// Rounds of play and training
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=100))]
    rounds: u16,
    /// Games in all; later rounds play more of them. Each takes about 70 KB of memory
    #[arg(long, default_value_t = 20_000)]
    games: u32,
    /// Nodes for each move
    #[arg(long, default_value_t = 2_000)]
    nodes: u64,
    /// Passes of training in each round
    #[arg(long, default_value_t = 6)]
    epochs: usize,
    /// Fixes the games, the starting weights and the order of training
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Train on the games in this file too, and add the new ones to it
    #[arg(long, value_name = "FILE")]
    archive: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut weights = self.starting_weights()?;
        let mut games = self.archive.as_deref().map_or(Ok(Vec::new()), read_archive)?;
        // The count of earlier games keeps a second run on the same archive from playing them again.
        let mut rng = fastrand::Rng::with_seed(self.seed ^ (games.len() as u64) << 32);
        let out_path = std::path::absolute(&self.out)?;
        let folder = out_path.parent().unwrap_or(&out_path);
        for round in 1..=self.rounds {
            // Made first, so that a bad path is found before the games are played.
            let mut out = tempfile::NamedTempFile::new_in(folder)
                .with_context(|| format!("cannot write in {folder:?}"))?;
            let seeds: Vec<u64> = (0..self.games_in(round)).map(|_| rng.u64(..)).collect();
            let played: Vec<LabelledGame> = seeds
                .into_par_iter()
                .map(|seed| self_play(self.settings(), &weights, self.nodes, seed))
                .collect();
            if let Some(path) = &self.archive {
                let text: String = played.iter().map(|game| format!("{game}\n")).collect();
                fs::OpenOptions::new()
                    .append(true)
                    .create(true)
                    .open(path)?
                    .write_all(text.as_bytes())?;
            }
            games.extend(played);

            println!("round {round} of {}", self.rounds);
            weights = self.train(&weights, &games[games.len() / 4..], rng.u64(..))?;
            out.write_all(&weights.to_bytes())?;
            out.persist(&self.out).with_context(|| format!("cannot write {:?}", self.out))?;
        }
        Ok(())
    }

    fn settings(&self) -> Settings {
        match (self.long_lines, self.renju, self.proofs) {
            (true, _, _) => Settings::LONG_LINES,
            (_, true, true) => Settings::RENJU_PROOFS,
            (_, true, _) => Settings::RENJU,
            _ if self.caro => Settings::CARO_PROOFS,
            (_, _, true) => Settings::PROOFS,
            _ => Settings::SHORT_LINES,
        }
    }

    fn games_in(&self, round: u16) -> u32 {
        let growth = |rounds: u16| (0..rounds).fold(1.0, |product, _| product * GROWTH) - 1.0;
        let played_by =
            |round| (f64::from(self.games) * (growth(round) / growth(self.rounds))) as u32;
        played_by(round) - played_by(round - 1)
    }

    fn starting_weights(&self) -> Result<Weights> {
        match &self.from {
            Some(path) => {
                ensure!(path.is_file(), "{path:?} is not a file");
                let weights = Weights::from_bytes(&fs::read(path)?);
                weights.with_context(|| format!("{path:?} holds no weights for this network"))
            }
            None if self.from_scratch => Ok(Weights::untrained(self.seed)),
            None => Ok(self.settings().built_in().clone()),
        }
    }

    fn train(&self, weights: &Weights, games: &[LabelledGame], seed: u64) -> Result<Weights> {
        let (mut training, mut held_out) = (Samples::default(), Samples::default());
        for (index, game) in games.iter().enumerate() {
            if index % HELD_OUT == 0 { &mut held_out } else { &mut training }
                .add(game, self.settings());
        }
        ensure!(
            training.positions() > 0,
            "there is nothing to learn from: ask for more games or fewer rounds"
        );
        println!("  {} games, {} positions to learn from", games.len(), training.positions());
        if self.uncertainty {
            return Ok(Trainer::fit_uncertainty(weights, &training, self.epochs));
        }
        let mut trainer = Trainer::new(weights, self.settings(), seed);
        for epoch in 0..self.epochs {
            let learnt = trainer.learn(&training, epoch, self.epochs);
            println!("  pass {}: {learnt}; held out: {}", epoch + 1, trainer.test(&held_out));
        }
        Ok(trainer.weights().clone())
    }
}

/// The games of an archive, one a line; none if it does not exist yet.
fn read_archive(path: &Path) -> Result<Vec<LabelledGame>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    ensure!(path.is_file(), "{path:?} is not a file");
    let text = fs::read_to_string(path)?;
    let parse = |(number, line)| {
        LabelledGame::parse(line)
            .with_context(|| format!("line {number} of {path:?} is not a game"))
    };
    (1..).zip(text.lines()).map(parse).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_depend_on_the_seed_and_not_on_the_threads() {
        let tune = |seed: u64, threads: usize| {
            let folder = tempfile::tempdir().unwrap();
            let (out, archive) =
                (folder.path().join("weights.bin"), folder.path().join("games.txt"));
            #[rustfmt::skip]
            let args = Args {
                out: out.clone(), long_lines: false, renju: false, proofs: false, caro: false, uncertainty: false, from: None, from_scratch: true, rounds: 1, games: 4, nodes: 100,
                epochs: 1, seed, archive: Some(archive.clone()),
            };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| args.run()).unwrap();
            assert_eq!(read_archive(&archive).unwrap().len(), 4);
            fs::read(out).unwrap()
        };
        let weights = tune(1, 1);
        assert!(weights == tune(1, 3) && weights != tune(2, 1));
    }
}

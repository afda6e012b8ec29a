//! Self-play and training in turn, with every result kept in a folder so that a run can go on from there.

use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use mnk_ai::training::patterns::{LabelledGame, Purpose, Weights, self_play, train};
use rayon::prelude::*;

use crate::workspace::save;

/// One thread plays a batch of games, and saves them in one file.
const GAMES_IN_A_BATCH: usize = if cfg!(test) { 1 } else { 32 };

/// What one round does. Better weights make better games, so each round plays more than the last, and more carefully.
struct Round {
    /// The numbers of its own batches.
    batches: Range<u32>,
    nodes: u64,
}

impl Round {
    const FIRST: Self = Self { batches: 0..8, nodes: 200 };

    fn next(&self) -> Self {
        let end = self.batches.end;
        Self { batches: end..end + end / 4 + 6, nodes: self.nodes + self.nodes / 9 }
    }

    /// The latest three quarters of all batches.
    fn lesson(&self) -> Range<u32> {
        self.batches.end / 4..self.batches.end
    }

    /// A short lesson is repeated more often.
    fn passes(&self) -> usize {
        2 + (200 / self.lesson().len()).min(4)
    }
}

/// The training of one network.
pub(super) struct Run {
    pub(super) purpose: Purpose,
    pub(super) folder: PathBuf,
    pub(super) seed: u64,
}

impl Run {
    /// The weights after so many `rounds` from `start`. Of what the folder already has, only the first round's training
    /// and each round's first batch are done again, to see that they came from this trainer and this search.
    pub(super) fn weights_after(&self, rounds: usize, start: Weights) -> Result<Weights> {
        fs::create_dir_all(self.folder.join("games"))?;
        let schedule = std::iter::successors(Some(Round::FIRST), |round| Some(round.next()));
        (1..=rounds).zip(schedule).try_fold(start, |weights, (number, round)| {
            let path = self.folder.join(format!("round-{number:02}.bin"));
            self.play(round.batches.start, round.nodes, &weights)?;
            if number == 1 || !path.exists() {
                print!("{:?}, round {number} of {rounds}: ", self.purpose);
                std::io::stdout().flush()?;
                self.keep(&path, &self.run(&round, &weights)?.to_bytes())?;
            }
            // The next round starts from the rounded weights, as it would after a break.
            let weights = Weights::from_bytes(&fs::read(&path)?);
            weights.with_context(|| format!("{path:?} holds no weights for this network"))
        })
    }

    fn run(&self, round: &Round, weights: &Weights) -> Result<Weights> {
        let started = Instant::now();
        round
            .batches
            .clone()
            .into_par_iter()
            .with_max_len(1)
            .filter(|&batch| !self.path_of(batch).exists())
            .try_for_each(|batch| self.play(batch, round.nodes, weights))?;
        let playing = started.elapsed();
        let lesson: Vec<_> =
            round.lesson().into_par_iter().map(|batch| self.read(batch)).collect::<Result<_>>()?;
        let seed = self.seed_of(round.batches.end);
        let (weights, loss) = train(self.purpose, weights, &lesson, round.passes(), seed);
        let (games, training) =
            (round.batches.end as usize * GAMES_IN_A_BATCH, started.elapsed() - playing);
        println!(
            "{games} games so far, now at {} nodes; {loss}; {playing:.0?} of play, {training:.0?} of training",
            round.nodes
        );
        Ok(weights)
    }

    fn play(&self, batch: u32, nodes: u64, weights: &Weights) -> Result<()> {
        let (path, rules) = (self.path_of(batch), self.purpose.game(batch));
        let games =
            self_play(self.purpose, weights, rules, GAMES_IN_A_BATCH, nodes, self.seed_of(batch));
        self.keep(&path, String::from_iter(games.iter().map(|game| format!("{game}\n"))).as_bytes())
    }

    /// Saves `bytes`, unless the file exists, in which case it has to hold the same.
    fn keep(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        if !path.exists() {
            return save(path, bytes);
        }
        ensure!(
            fs::read(path)? == bytes,
            "{path:?} is from another engine or trainer: empty {:?}, or name another --folder",
            self.folder
        );
        Ok(())
    }

    fn read(&self, batch: u32) -> Result<Vec<LabelledGame>> {
        let (path, rules) = (self.path_of(batch), self.purpose.game(batch));
        let parse = |(number, line)| {
            LabelledGame::parse(line, rules)
                .with_context(|| format!("line {number} of {path:?} is not a game of {rules}"))
        };
        (1..).zip(fs::read_to_string(&path)?.lines()).map(parse).collect()
    }

    fn path_of(&self, batch: u32) -> PathBuf {
        self.folder.join(format!("games/{batch:06}.txt"))
    }

    fn seed_of(&self, batch: u32) -> u64 {
        fastrand::Rng::with_seed(self.seed).u64(..)
            ^ fastrand::Rng::with_seed(!u64::from(batch)).u64(..)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_rounds(folder: &Path, seed: u64, threads: usize) -> Result<Vec<u8>> {
        let run = Run { purpose: Purpose::Play, folder: folder.into(), seed };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        pool.install(|| Ok(run.weights_after(2, Weights::untrained(1))?.to_bytes()))
    }

    #[test]
    fn the_weights_depend_on_the_seed_and_neither_on_threads_nor_on_breaks() -> Result<()> {
        let [folder, same, other] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let weights = two_rounds(folder.path(), 1, 1)?;
        assert!(weights == two_rounds(same.path(), 1, 3)?);
        assert!(weights != two_rounds(other.path(), 2, 1)?);

        // A run that was stopped while it wrote a batch of its second round.
        let batch = folder.path().join("games/000011.txt");
        fs::remove_file(folder.path().join("round-02.bin"))?;
        fs::rename(&batch, batch.with_extension("partial"))?;
        assert!(weights == two_rounds(folder.path(), 1, 2)?);

        fs::remove_file(folder.path().join("round-02.bin"))?;
        fs::write(&batch, format!("{} a1 a1\n", Purpose::Play.game(11)))?;
        let error = two_rounds(folder.path(), 1, 2).unwrap_err().to_string();
        assert!(error.starts_with("line 1 of") && error.contains("000011.txt"), "{error}");

        // Another seed stands in for another trainer, and then for another search.
        for file in ["round-01.bin", "games/000000.txt"] {
            fs::copy(other.path().join(file), same.path().join(file))?;
            let error = two_rounds(same.path(), 1, 2).unwrap_err().to_string();
            assert!(error.contains(file) && error.contains("another engine"), "{error}");
        }
        Ok(())
    }
}

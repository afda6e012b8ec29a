//! Teaches the solver the sizes of its own proofs, for `cargo xtask sizes`. Not part of the stable interface.

mod fit;
mod label;

use fastrand::Rng;
use rayon::prelude::*;

use self::label::Choice;
use super::proof_size::{MAGIC, SizeNetwork};
use crate::neural::training::to_bytes;

/// The boards that it learns from. The benchmarks' 10,6,5, 9,7,5, 8,8,5 and 12,12,7 are not among them.
const GAMES: [&str; 12] = [
    "8,7,5", "9,6,5", "11,6,5", "12,5,5", "10,7,5", "9,8,5", "9,8,5", "9,9,5", "8,7,5", "11,6,5",
    "11,10,6", "12,9,6",
];

/// A network, and what it has learnt from so far.
pub struct Trainer {
    network: SizeNetwork,
    choices: Vec<Choice>,
    rng: Rng,
}

impl Trainer {
    /// Starts from random weights.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { network: fit::untrained(&mut rng), choices: vec![], rng }
    }

    /// Labels the defender's choices along so many `lines` of play, and learns from those and from half as many older ones.
    /// Returns by what factor the moves that it chose before learning made the proofs larger than the best moves did.
    pub fn round(&mut self, lines: usize) -> f32 {
        let seeds: Vec<u64> = (0..lines).map(|_| self.rng.u64(..)).collect();
        let label = |(seed, game): (u64, &&str)| label::along_a_line(game, &self.network, seed);
        let jobs: Vec<_> = seeds.into_iter().zip(GAMES.iter().cycle()).collect();
        let fresh: Vec<Choice> = jobs.into_par_iter().flat_map_iter(label).collect();
        let regret = fresh.iter().map(Choice::regret).sum::<f32>() / fresh.len().max(1) as f32;
        self.choices.drain(..self.choices.len().saturating_sub(fresh.len() / 2));
        self.choices.extend(fresh);
        fit::fit(&mut self.network, &self.choices, &mut self.rng);
        regret.exp()
    }

    /// The file of the weights as they stand.
    pub fn to_bytes(&self) -> Vec<u8> {
        [MAGIC, &to_bytes(self.network.clone().parts())].concat()
    }
}

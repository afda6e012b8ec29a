//! Teaches the solver the sizes of its own proofs, by stochastic gradient descent.

mod label;

use fastrand::Rng;
use rayon::prelude::*;

use self::label::{Choice, Sample};
use super::optimizer::{Adam, add_scaled, gated};
use crate::prove::lines::proof_size::{
    FEATURES, Features, HIDDEN, MAGIC, POOLED, POOLING, SizeNetwork, pool,
};
use crate::support::{dot, rectify};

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
        Self { network: untrained(&mut rng), choices: vec![], rng }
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
        fit(&mut self.network, &self.choices, &mut self.rng);
        regret.exp()
    }

    /// The file of the weights as they stand.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut network = self.network.clone();
        let numbers = network.parts().into_iter().flatten().flat_map(|it| it.to_le_bytes());
        MAGIC.iter().copied().chain(numbers).collect()
    }
}

const EPOCHS: usize = 12;
const BATCH: usize = 16;
const LEARNING_RATE: f32 = 0.006;

/// An error that all the moves of a choice share changes no order, so it counts only this much.
const SHARED_ERROR: f32 = 0.2;

fn untrained(rng: &mut Rng) -> SizeNetwork {
    let mut network = SizeNetwork::ZERO;
    network.parts().into_iter().for_each(|part| part.fill_with(|| (rng.f32() - 0.45) * 0.5));
    network.output.fill(0.0);
    network
}

fn fit(network: &mut SizeNetwork, choices: &[Choice], rng: &mut Rng) {
    let (mut order, mut optimizers) = (Vec::from_iter(choices), [Adam::NEW; 4]);
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut order);
        let (steps, batches) = (order.len().div_ceil(BATCH) as f32, order.chunks(BATCH));
        for (step, batch) in batches.enumerate() {
            let mut gradient = SizeNetwork::ZERO;
            batch.iter().for_each(|choice| backpropagate(network, choice, &mut gradient));
            let rate = LEARNING_RATE * (1.0 - (epoch as f32 + step as f32 / steps) / EPOCHS as f32);
            let parts = network.parts().into_iter().zip(gradient.parts());
            for ((weights, slopes), optimizer) in parts.zip(&mut optimizers) {
                optimizer.turn_into_steps(slopes);
                weights.iter_mut().zip(slopes).for_each(|(weight, step)| *weight -= rate * *step);
            }
        }
    }
}

/// What the network computes for one sample.
struct Activations {
    cells: Vec<Features>,
    pooled: [f32; POOLED],
    hidden: [f32; HIDDEN],
    error: f32,
}

fn forward(network: &SizeNetwork, sample: &Sample) -> Activations {
    let mut cells = vec![[0.0; FEATURES]; 128];
    for &(cell, kind) in &sample.embeddings {
        add_scaled(&mut cells[usize::from(cell)], &network.embeddings[usize::from(kind)], 1.0);
    }
    cells.iter_mut().for_each(|cell| *cell = rectify(*cell));
    let pooled = pool(cells.iter().copied(), sample.shortfall);
    let hidden = rectify(network.hidden.apply(&pooled));
    Activations { cells, pooled, hidden, error: dot(&hidden, &network.output) - sample.size }
}

/// Adds the slopes of one choice's Huber loss to `gradient`.
fn backpropagate(network: &SizeNetwork, choice: &Choice, gradient: &mut SizeNetwork) {
    let all: Vec<Activations> = choice.0.iter().map(|sample| forward(network, sample)).collect();
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
    let shared = mean(&Vec::from_iter(all.iter().map(|it| it.error)));
    let own = Vec::from_iter(all.iter().map(|it| (it.error - shared).clamp(-1.0, 1.0)));
    let offset = SHARED_ERROR * shared.clamp(-1.0, 1.0) - mean(&own);
    for ((sample, Activations { cells, pooled, hidden, .. }), own) in
        choice.0.iter().zip(&all).zip(own)
    {
        add_scaled(&mut gradient.output, hidden, own + offset);
        let slopes = gated(network.output.map(|weight| weight * (own + offset)), hidden);
        let slopes = network.hidden.back(pooled, &slopes, &mut gradient.hidden);
        // The slope along a greatest value is shared by the cells that have it.
        let ties: Features = std::array::from_fn(|at| {
            cells.iter().filter(|cell| cell[at] == pooled[FEATURES + at]).count() as f32
        });
        for &(cell, kind) in &sample.embeddings {
            let features = &cells[usize::from(cell)];
            let slopes = std::array::from_fn(|at| {
                let is_greatest = features[at] == pooled[FEATURES + at];
                slopes[at] * POOLING
                    + if is_greatest { slopes[FEATURES + at] / ties[at] } else { 0.0 }
            });
            add_scaled(&mut gradient.embeddings[usize::from(kind)], &gated(slopes, features), 1.0);
        }
    }
}

//! Fits the network to samples by stochastic gradient descent.

use fastrand::Rng;
use mnk_rules::variant::Properties;

use super::Settings;
use super::backprop::{Loss, Scratch, backpropagate};
use super::samples::{Sample, Samples};
use crate::board::patterns::Pattern;
use crate::engine::patterns::Weights;
use crate::engine::patterns::network::{FEATURES, SideWeights};
use crate::training::optimizer::{Adam, add_scaled, to_bytes};

const BATCH: usize = 256;
const LEARNING_RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.01;

impl Weights {
    /// What [`Weights::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut weights = self.clone();
        [Self::MAGIC, &to_bytes(weights.0.iter_mut().flat_map(SideWeights::parts))].concat()
    }

    /// Where learning starts: small random weights, and a liking for moves that make or block strong patterns.
    pub fn untrained(seed: u64) -> Self {
        let (mut weights, mut rng) = (SideWeights::ZERO, Rng::with_seed(seed));
        let mut small = || (rng.f32() - 0.5) * 0.3;
        weights.parts().into_iter().for_each(|part| part.fill_with(&mut small));
        let mut by_pattern = [[[0.0; FEATURES]; Pattern::COUNT]; 2];
        by_pattern.iter_mut().flatten().for_each(|row| row.fill_with(&mut small));
        for (shape, embedding) in weights.embeddings.iter_mut().enumerate() {
            let patterns = [shape % Pattern::COUNT, shape / Pattern::COUNT];
            *embedding = std::array::from_fn(|at| {
                by_pattern[0][patterns[0]][at] + by_pattern[1][patterns[1]][at]
            });
            embedding[..2]
                .copy_from_slice(&patterns.map(|pattern| pattern.saturating_sub(3) as f32 / 12.0));
        }
        weights.head.query.bias[..2].fill(4.0);
        weights.surroundings = SideWeights::ZERO.surroundings;
        weights.head.value.fill(0.0);
        weights.head.uncertainty.fill(0.0);
        weights.nearness = SideWeights::ZERO.nearness;
        Self(vec![weights])
    }

    /// The slopes of the loss on `samples`, which is added to `loss`.
    fn gradient<'a>(&self, samples: impl Iterator<Item = &'a Sample>, loss: &mut Loss) -> Self {
        let (mut gradient, mut scratch) =
            (Self(vec![SideWeights::ZERO; self.0.len()]), Scratch::default());
        samples.for_each(|it| *loss += backpropagate(self, it, &mut scratch, &mut gradient));
        gradient
    }
}

/// Improves weights, one pass over the samples at a time.
pub struct Trainer {
    weights: Weights,
    optimizers: Vec<Optimizer>,
    rng: Rng,
}

/// Steps one side's weights.
struct Optimizer {
    /// One for each of [`SideWeights::parts`].
    parts: [Adam; 12],
    /// For what all shapes with the same pattern for one side have in common, so that rare ones learn from the rest.
    shared: Adam,
}

impl Trainer {
    /// Starts from `weights`. The seed fixes the order of the samples.
    pub fn new(weights: &Weights, settings: Settings, seed: u64) -> Self {
        let is_symmetric = settings.rules().variant().has(Properties::SAME_FOR_BOTH_SIDES);
        let sides = if is_symmetric && !settings.is_for_proofs { 1 } else { 2 };
        let weights = Weights(weights.0.iter().cycle().take(sides).cloned().collect());
        let optimizer = |_| Optimizer { parts: [Adam::NEW; 12], shared: Adam::NEW };
        Self { weights, optimizers: (0..sides).map(optimizer).collect(), rng: Rng::with_seed(seed) }
    }

    /// The weights as they stand.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// `weights`, with the uncertainty fitted to `samples` and all else as it is.
    pub fn fit_uncertainty(weights: &Weights, samples: &Samples, epochs: usize) -> Weights {
        let mut weights = weights.clone();
        let (mut order, mut rng) = (Vec::from_iter(&samples.0), Rng::with_seed(0));
        let mut optimizers = Vec::from_iter(weights.0.iter().map(|_| Adam::NEW));
        for epoch in 0..epochs {
            rng.shuffle(&mut order);
            let rate = 2.0 * LEARNING_RATE * (1.0 - epoch as f32 / epochs as f32);
            for batch in order.chunks(BATCH) {
                let mut gradient = weights.gradient(batch.iter().copied(), &mut Loss::default());
                for ((side, slopes), adam) in
                    weights.0.iter_mut().zip(&mut gradient.0).zip(&mut optimizers)
                {
                    adam.turn_into_steps(&mut slopes.head.uncertainty);
                    add_scaled(&mut side.head.uncertainty, &slopes.head.uncertainty, -rate);
                }
            }
        }
        weights
    }

    /// Runs pass number `epoch` of `epochs`, over which the learning rate falls to zero.
    pub fn learn(&mut self, samples: &Samples, epoch: usize, epochs: usize) -> Loss {
        let mut order: Vec<_> = samples.0.iter().collect();
        self.rng.shuffle(&mut order);
        let (mut loss, batches) = (Loss::default(), order.chunks(BATCH));
        let steps = batches.len() as f32;
        for (step, batch) in batches.enumerate() {
            let mut gradient = self.weights.gradient(batch.iter().copied(), &mut loss);
            let progress = (epoch as f32 + step as f32 / steps) / epochs as f32;
            let sides = self.weights.0.iter_mut().zip(&mut gradient.0);
            for (optimizer, (weights, gradient)) in self.optimizers.iter_mut().zip(sides) {
                optimizer.descend(weights, gradient, LEARNING_RATE * (1.0 - progress));
            }
        }
        loss
    }

    /// The loss on samples, without learning from them.
    pub fn test(&self, samples: &Samples) -> Loss {
        let mut loss = Loss::default();
        self.weights.gradient(samples.0.iter(), &mut loss);
        loss
    }
}

impl Optimizer {
    fn descend(&mut self, weights: &mut SideWeights, gradient: &mut SideWeights, rate: f32) {
        let groups =
            |shape: usize| [shape % Pattern::COUNT, Pattern::COUNT + shape / Pattern::COUNT];
        let mut shared = [[0.0; FEATURES]; 2 * Pattern::COUNT];
        for (shape, slopes) in gradient.embeddings.iter().enumerate() {
            groups(shape).into_iter().for_each(|group| add_scaled(&mut shared[group], slopes, 1.0));
        }
        self.shared.turn_into_steps(shared.as_flattened_mut());
        for (slopes, adam) in gradient.parts().into_iter().zip(&mut self.parts) {
            adam.turn_into_steps(slopes);
        }
        for (shape, steps) in gradient.embeddings.iter_mut().enumerate() {
            let [own, other] = groups(shape).map(|group| &shared[group]);
            (0..FEATURES).for_each(|at| steps[at] = (steps[at] + own[at] + other[at]) / 2.0);
        }
        let steps = gradient.parts().into_iter().flatten();
        for (weight, step) in weights.parts().into_iter().flatten().zip(steps) {
            *weight -= rate * (*step + WEIGHT_DECAY * *weight);
        }
    }
}

//! Fits the network to samples by stochastic gradient descent.

use std::fmt;
use std::ops::AddAssign;

use fastrand::Rng;

use super::backprop::{Scratch, backpropagate};
use super::samples::Samples;
use crate::engine::network::{FEATURES, SHAPES, Weights};
use crate::engine::pattern::Pattern;

const BATCH: usize = 256;
const LEARNING_RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.01;

/// How far the network's answers are from the samples'.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    samples: f64,
    value: f64,
    policy: f64,
}

impl Loss {
    #[inline(always)]
    pub(super) fn of_sample(value: f32, policy: f32) -> Self {
        Self { samples: 1.0, value: value.into(), policy: policy.into() }
    }

    /// The mean squared error of the expected result.
    pub fn value(&self) -> f64 {
        self.value / self.samples
    }

    /// The mean cross-entropy of the best move.
    pub fn policy(&self) -> f64 {
        self.policy / self.samples
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "squared error {:.5}, move cross-entropy {:.4}", self.value(), self.policy())
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.samples += other.samples;
        self.value += other.value;
        self.policy += other.policy;
    }
}

impl Weights {
    /// Where learning starts: small random weights, and a liking for moves that make or block strong patterns.
    pub fn untrained(seed: u64) -> Self {
        let (mut weights, mut rng) = (Self::ZERO, Rng::with_seed(seed));
        weights.parts().into_iter().flatten().for_each(|weight| *weight = (rng.f32() - 0.5) * 0.3);
        let mut by_pattern = [[[0.0; FEATURES]; Pattern::COUNT]; 2];
        by_pattern
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .for_each(|it| *it = (rng.f32() - 0.5) * 0.3);
        for (shape, embedding) in weights.embeddings.iter_mut().enumerate() {
            let patterns = [shape % Pattern::COUNT, shape / Pattern::COUNT];
            *embedding = std::array::from_fn(|at| {
                by_pattern[0][patterns[0]][at] + by_pattern[1][patterns[1]][at]
            });
            embedding[..2]
                .copy_from_slice(&patterns.map(|pattern| pattern.saturating_sub(3) as f32 / 12.0));
        }
        weights.head.query.bias[..2].fill(4.0);
        weights.head.value.fill(0.0);
        weights.nearness = Self::ZERO.nearness;
        weights
    }
}

/// The Adam method's memory of the slopes along each of some weights.
struct Adam {
    moments: Vec<(f32, f32)>,
    /// What is left of the starting zeros in each moment.
    start: (f32, f32),
}

impl Adam {
    const DECAY: (f32, f32) = (0.9, 0.999);

    fn new() -> Self {
        Self { moments: Vec::new(), start: (1.0, 1.0) }
    }

    /// Replaces each slope by the step to take against it, at a rate of one.
    fn turn_into_steps(&mut self, slopes: &mut [f32]) {
        self.moments.resize(slopes.len(), (0.0, 0.0));
        self.start = (self.start.0 * Self::DECAY.0, self.start.1 * Self::DECAY.1);
        // Flushing what is nearly zero keeps out subnormal numbers, which are very slow.
        let flushed = |value: f32| if value.abs() < 1e-20 { 0.0 } else { value };
        self.start = (flushed(self.start.0), flushed(self.start.1));
        for (slope, (mean, square)) in slopes.iter_mut().zip(&mut self.moments) {
            *mean = flushed(*slope + Self::DECAY.0 * (*mean - *slope));
            *square = flushed(*slope * *slope + Self::DECAY.1 * (*square - *slope * *slope));
            *slope =
                *mean / (1.0 - self.start.0) / ((*square / (1.0 - self.start.1)).sqrt() + 1e-3);
        }
    }
}

/// Improves weights, one pass over the samples at a time.
pub struct Trainer {
    weights: Box<Weights>,
    /// One for each of [`Weights::parts`].
    optimizers: [Adam; 10],
    /// For what all shapes with the same pattern for one side have in common, so that rare ones learn from the rest.
    shared: Adam,
    rng: Rng,
}

impl Trainer {
    /// Starts from `weights`. The seed fixes the order of the samples.
    pub fn new(weights: &Weights, seed: u64) -> Self {
        let optimizers = std::array::from_fn(|_| Adam::new());
        Self {
            weights: Box::new(weights.clone()),
            optimizers,
            shared: Adam::new(),
            rng: Rng::with_seed(seed),
        }
    }

    /// The weights as they stand.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Runs pass number `epoch` of `epochs`, over which the learning rate falls to zero.
    pub fn learn(&mut self, samples: &Samples, epoch: usize, epochs: usize) -> Loss {
        let mut order: Vec<_> = samples.0.iter().collect();
        self.rng.shuffle(&mut order);
        let (mut loss, mut scratch, batches) =
            (Loss::default(), Scratch::default(), order.chunks(BATCH));
        let steps = batches.len() as f32;
        for (step, batch) in batches.enumerate() {
            let mut gradient = Box::new(Weights::ZERO);
            for sample in batch {
                loss += backpropagate(&self.weights, sample, &mut scratch, &mut gradient);
            }
            let progress = (epoch as f32 + step as f32 / steps) / epochs as f32;
            self.descend(&mut gradient, LEARNING_RATE * (1.0 - progress));
        }
        loss
    }

    /// The loss on samples, without learning from them.
    pub fn test(&self, samples: &Samples) -> Loss {
        let (mut loss, mut scratch, mut gradient) =
            (Loss::default(), Scratch::default(), Box::new(Weights::ZERO));
        samples.0.iter().for_each(|sample| {
            loss += backpropagate(&self.weights, sample, &mut scratch, &mut gradient)
        });
        loss
    }

    fn descend(&mut self, gradient: &mut Weights, rate: f32) {
        let groups =
            |shape: usize| [shape % Pattern::COUNT, Pattern::COUNT + shape / Pattern::COUNT];
        let mut shared = [[0.0; FEATURES]; 2 * Pattern::COUNT];
        for (shape, group) in
            (0..SHAPES).flat_map(|shape| groups(shape).map(|group| (shape, group)))
        {
            shared[group]
                .iter_mut()
                .zip(gradient.embeddings[shape])
                .for_each(|(sum, slope)| *sum += slope);
        }
        self.shared.turn_into_steps(shared.as_flattened_mut());
        gradient
            .parts()
            .into_iter()
            .zip(&mut self.optimizers)
            .for_each(|(slopes, adam)| adam.turn_into_steps(slopes));
        for (shape, steps) in gradient.embeddings.iter_mut().enumerate() {
            let [own, other] = groups(shape).map(|group| &shared[group]);
            (0..FEATURES).for_each(|at| steps[at] = (steps[at] + own[at] + other[at]) / 2.0);
        }
        for (weights, steps) in self.weights.parts().into_iter().zip(gradient.parts()) {
            weights
                .iter_mut()
                .zip(steps)
                .for_each(|(weight, step)| *weight -= rate * (*step + WEIGHT_DECAY * *weight));
        }
    }
}

//! Fits the network to games by stochastic gradient descent.

use std::collections::BTreeMap;

use fastrand::Rng;
use rayon::prelude::*;

use super::backprop::{self, Loss};
use super::samples::{self, Sample};
use super::{LabelledGame, Purpose};
use crate::engine::patterns::Weights;
use crate::engine::patterns::network::weights::Specific;
use crate::engine::patterns::network::{HIDDEN, Inputs, POOLED};
use crate::training::optimizer::Adam;

/// One thread works out the slopes for a shard of samples. A step adds up several shards in a fixed order, so the weights
/// do not depend on the number of threads.
const SHARD: usize = 128;
const SHARDS_IN_A_STEP: usize = 8;
/// The samples of so many batches of games are shuffled together. Those of all would not fit in memory.
const SHUFFLED_BATCHES: usize = 256;

const LEARNING_RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.02;
/// The optimizer's first steps are blind, so the rate rises over this many.
const WARM_UP: f32 = 40.0;

impl Weights {
    /// What [`Weights::from_bytes`] reads. Each weight is rounded to 16 bits.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut weights, mut bytes) = (self.clone(), Self::MAGIC.to_vec());
        let numbers = weights.parts().flatten().map(|weight| (*weight * Self::ONE).round() as i16);
        bytes.extend(numbers.flat_map(i16::to_le_bytes));
        bytes
    }

    /// Where learning starts: small random weights, and a liking for moves that make or block strong patterns.
    pub fn untrained(seed: u64) -> Self {
        let (mut weights, mut rng) = (Self::zero(), Rng::with_seed(seed));
        let mut scatter =
            |part: &mut [f32], most: f32| part.fill_with(|| (2.0 * rng.f32() - 1.0) * most);
        let always = Inputs::ALWAYS.places().next().expect("it is an input");
        let Specific { embeddings, gates, own_gate, head, .. } = &mut weights.by_input[always];
        scatter(embeddings.as_flattened_mut().as_flattened_mut(), 0.14);
        scatter(gates.as_flattened_mut().as_flattened_mut(), 0.08);
        scatter(weights.shared.first.weights.as_flattened_mut(), (POOLED as f32).sqrt().recip());
        scatter(head.second.weights.as_flattened_mut(), (HIDDEN as f32).sqrt().recip());
        scatter(&mut head.value, 0.05);
        own_gate.fill(0.5);
        for (side, rows) in embeddings.iter_mut().enumerate() {
            for (pattern, row) in rows.iter_mut().enumerate() {
                (row[side], row[1 - side]) = (pattern.saturating_sub(3) as f32 / 12.0, 0.0);
            }
            head.queries[0].bias[side] = 4.0;
        }
        weights
    }
}

/// `weights` after so many passes over the games, during which the learning rate falls to zero, and the loss in the last
/// pass. Each batch has games of one kind. The seed fixes the order of the samples.
pub fn train(
    purpose: Purpose,
    weights: &Weights,
    batches: &[Vec<LabelledGame>],
    passes: usize,
    seed: u64,
) -> (Weights, Loss) {
    let mut trainer =
        Trainer { weights: weights.clone(), adam: Adam::NEW, steps: 0, loss: Loss::default() };
    let (mut rng, mut order) = (Rng::with_seed(seed), Vec::from_iter(batches));
    let (mut done, all) = (0, (passes * batches.len()) as f32);
    for _ in 0..passes {
        trainer.loss = Loss::default();
        rng.shuffle(&mut order);
        for group in order.chunks(batches.len().div_ceil(batches.len().div_ceil(SHUFFLED_BATCHES)))
        {
            let kinds = shuffled_by_inputs(group, purpose, &mut rng);
            let mut shards: Vec<Shard> = kinds
                .iter()
                .flat_map(|(&inputs, samples)| samples.chunks(SHARD).map(move |it| (inputs, it)))
                .collect();
            rng.shuffle(&mut shards);
            let steps = shards.len().div_ceil(SHARDS_IN_A_STEP) as f32;
            for (step, shards) in shards.chunks(SHARDS_IN_A_STEP).enumerate() {
                let progress = (done as f32 + group.len() as f32 * step as f32 / steps) / all;
                trainer.step(shards, LEARNING_RATE * (1.0 - progress));
            }
            done += group.len();
        }
    }
    (trainer.weights, trainer.loss)
}

/// Samples in which the mover and its opponent have the same inputs throughout, and so share their tables.
type Shard<'a> = ([Inputs; 2], &'a [Sample]);

fn shuffled_by_inputs(
    batches: &[&Vec<LabelledGame>],
    purpose: Purpose,
    rng: &mut Rng,
) -> BTreeMap<[Inputs; 2], Vec<Sample>> {
    let samples: Vec<_> = batches.par_iter().map(|games| samples::of(games, purpose)).collect();
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for sample in samples.into_iter().flatten() {
        kinds.entry(sample.inputs).or_default().push(sample);
    }
    kinds.values_mut().for_each(|samples| rng.shuffle(samples));
    kinds
}

struct Trainer {
    weights: Weights,
    adam: Adam,
    steps: u32,
    loss: Loss,
}

impl Trainer {
    fn step(&mut self, shards: &[Shard], rate: f32) {
        let gradient =
            |&(inputs, samples): &Shard| backprop::gradient(&self.weights, inputs, samples);
        let gradients: Vec<_> = shards.par_iter().map(gradient).collect();
        let mut steps = vec![0.0; self.weights.parts().map(|part| part.len()).sum()];
        for (mut gradient, loss) in gradients {
            self.loss += loss;
            pair_up(&mut gradient, &mut steps, |slope, sum| *sum += *slope);
        }
        self.adam.turn_into_steps(&mut steps);
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        pair_up(&mut self.weights, &mut steps, |weight, step| {
            *weight -= rate * (*step + WEIGHT_DECAY * *weight)
        });
    }
}

/// Visits each weight with its number in `numbers`.
fn pair_up(weights: &mut Weights, mut numbers: &mut [f32], visit: impl Fn(&mut f32, &mut f32)) {
    for part in weights.parts() {
        let numbers = numbers.split_off_mut(..part.len()).expect("each weight has a number");
        part.iter_mut().zip(numbers).for_each(|(weight, number)| visit(weight, number));
    }
}

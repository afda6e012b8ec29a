//! The network in floating point, forwards and backwards, for one sample.

use std::fmt;
use std::ops::AddAssign;

use multiversion::multiversion;

use super::samples::{Sample, Target, sigmoid};
use crate::engine::patterns::Weights;
use crate::engine::patterns::network::{FEATURES, HIDDEN, POOLED, POOLING, is_hot, mirrored};
use crate::support::{dot, rectify};
use crate::training::optimizer::{add_scaled, gated};

/// The weights of choosing the right move and of knowing its own error, against that of judging the position.
const POLICY_WEIGHT: f32 = 0.15;
const UNCERTAINTY_WEIGHT: f32 = 0.03;

type Vector = [f32; FEATURES];

/// How far the network's answers are from the samples'.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    samples: f64,
    value: f64,
    policy: f64,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, policy] = [self.value, self.policy].map(|sum| sum / self.samples);
        write!(f, "squared error {value:.5}, move cross-entropy {policy:.4}")
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.samples += other.samples;
        self.value += other.value;
        self.policy += other.policy;
    }
}

/// Room for one sample's intermediate results.
#[derive(Default)]
pub(super) struct Scratch {
    /// For each cell, from the mover's view and from the opponent's.
    features: Vec<[Vector; 2]>,
    /// For each move, its logit, and later the slope of the loss along that.
    logits: Vec<f32>,
}

#[inline(always)]
fn views(shape: u8) -> [usize; 2] {
    [shape.into(), mirrored(shape).into()]
}

/// Fills in each cell's features, and returns them pooled.
#[inline(always)]
fn embed(weights: &Weights, sample: &Sample, features: &mut Vec<[Vector; 2]>) -> [f32; POOLED] {
    let mut pooled = [0.0; POOLED];
    features.resize(sample.cells.len(), [[0.0; FEATURES]; 2]);
    for view in 0..2 {
        let (mut total, mut greatest) = ([0.0; FEATURES], [0.0; FEATURES]);
        let weights = &weights.0[weights.place_of([sample.mover, !sample.mover][view])];
        let bias = &weights.cell_bias[sample.length_class];
        for (cell, features) in sample.cells.iter().zip(&mut *features) {
            let embedding =
                |direction: usize| &weights.embeddings[views(cell.shapes[direction])[view]];
            let (a, b, c, d) = (embedding(0), embedding(1), embedding(2), embedding(3));
            let mut sums = [0.0; FEATURES];
            for at in 0..FEATURES {
                sums[at] = (a[at] + b[at]) + (c[at] + d[at]) + bias[at];
            }
            for around in cell.neighbours[view] {
                add_scaled(&mut sums, &weights.surroundings[usize::from(around)], 1.0);
            }
            let own = rectify(sums);
            add_scaled(&mut total, &own, POOLING);
            if is_hot(cell.shapes) {
                for at in 0..FEATURES {
                    greatest[at] = if own[at] > greatest[at] { own[at] } else { greatest[at] };
                }
            }
            features[view] = own;
        }
        let parts = pooled.as_chunks_mut::<FEATURES>().0;
        (parts[view], parts[2 + view]) = (total, greatest);
    }
    pooled
}

/// Turns logits, of which the first is the right one, into the slopes of their cross-entropy, which it returns.
#[inline(always)]
fn softmax_loss(logits: &mut [f32]) -> f32 {
    let Some(top) = logits.iter().copied().reduce(f32::max) else { return 0.0 };
    let shortfall = top - logits[0];
    logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds *= POLICY_WEIGHT / total);
    logits[0] -= POLICY_WEIGHT;
    total.ln() + shortfall
}

/// How far `logit` is from that of `result`, on the scale of the uncertainty. Beyond the limits, games are decided.
fn surprise(logit: f32, result: f32) -> f32 {
    const USUAL_ERROR: f32 = 0.7;
    let result = result.clamp(0.0, 1.0);
    let [found, expected] =
        [result.ln() - (1.0 - result).ln(), logit].map(|it| it.clamp(-4.0, 4.0));
    (found - expected).abs().min(3.0) / USUAL_ERROR - 1.0
}

/// Adds the slopes of one sample's loss to `gradient`.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(super) fn backpropagate(
    weights: &Weights,
    sample: &Sample,
    scratch: &mut Scratch,
    gradients: &mut Weights,
) -> Loss {
    let Scratch { features, logits } = scratch;
    let pooled = embed(weights, sample, features);
    let places = [sample.mover, !sample.mover].map(|side| weights.place_of(side));
    let (weights, gradient) = (&weights.0[places[0]], &mut gradients.0[places[0]]);
    let head = &weights.head;
    let first = rectify(head.first.apply(&pooled));
    let hidden = rectify(head.second.apply(&first));
    let error = match sample.target {
        Target::Result(result) => sigmoid(dot(&hidden, &head.value)) - result,
        // The Huber loss, with slopes of about the same size.
        Target::Cost(logit) => ((dot(&hidden, &head.value) - logit) / 8.0).clamp(-0.5, 0.5),
    };
    let query = head.query.apply(&hidden);
    logits.clear();
    for (cell, [own, _]) in sample.cells[..sample.choices].iter().zip(&*features) {
        let [latest, before] = cell.distances.map(usize::from);
        logits.push(dot(own, &query) + weights.nearness[0][latest] + weights.nearness[1][before]);
    }
    let loss =
        Loss { samples: 1.0, value: (error * error).into(), policy: softmax_loss(logits).into() };

    let mut query_slopes = [0.0; FEATURES];
    for ((cell, [own, _]), &slope) in sample.cells.iter().zip(&*features).zip(&*logits) {
        add_scaled(&mut query_slopes, own, slope);
        gradient.nearness[0][usize::from(cell.distances[0])] += slope;
        gradient.nearness[1][usize::from(cell.distances[1])] += slope;
    }
    let mut slopes: [f32; HIDDEN] =
        head.query.back(&hidden, &query_slopes, &mut gradient.head.query);
    add_scaled(&mut slopes, &head.value, error);
    add_scaled(&mut gradient.head.value, &hidden, error);
    if let Target::Result(result) = sample.target {
        let expected = dot(&hidden, &head.uncertainty);
        let slope = UNCERTAINTY_WEIGHT * (expected - surprise(dot(&hidden, &head.value), result));
        add_scaled(&mut slopes, &head.uncertainty, slope);
        add_scaled(&mut gradient.head.uncertainty, &hidden, slope);
    }
    let slopes = head.second.back(&first, &gated(slopes, &hidden), &mut gradient.head.second);
    let slopes = head.first.back(&pooled, &gated(slopes, &first), &mut gradient.head.first);
    let (slopes, pooled) = (slopes.as_chunks::<FEATURES>().0, pooled.as_chunks::<FEATURES>().0);
    for view in 0..2 {
        let (sum_slopes, greatest) = (slopes[view].map(|slope| slope * POOLING), pooled[2 + view]);
        // The slope along a greatest value goes to the first cell that has it.
        let mut unclaimed = slopes[2 + view];
        let (gradient, mut bias_slopes) = (&mut gradients.0[places[view]], [0.0; FEATURES]);
        for (index, (cell, features)) in sample.cells.iter().zip(&*features).enumerate() {
            let (mut slopes, own) = (sum_slopes, features[view]);
            if is_hot(cell.shapes) {
                for at in 0..FEATURES {
                    let claimed = if own[at] == greatest[at] { unclaimed[at] } else { 0.0 };
                    (slopes[at], unclaimed[at]) = (slopes[at] + claimed, unclaimed[at] - claimed);
                }
            }
            if view == 0 && index < logits.len() {
                add_scaled(&mut slopes, &query, logits[index]);
            }
            let slopes = gated(slopes, &own);
            add_scaled(&mut bias_slopes, &slopes, 1.0);
            for shape in cell.shapes {
                add_scaled(&mut gradient.embeddings[views(shape)[view]], &slopes, 1.0);
            }
            for around in cell.neighbours[view] {
                add_scaled(&mut gradient.surroundings[usize::from(around)], &slopes, 1.0);
            }
        }
        add_scaled(&mut gradient.cell_bias[sample.length_class], &bias_slopes, 1.0);
    }
    loss
}

//! The [network](crate::engine::patterns::network) in floating point, forwards and backwards.

use std::fmt;
use std::ops::AddAssign;

use multiversion::multiversion;

use super::samples::{ActiveCell, Sample, Target, sigmoid};
use super::tables::{BOTH, Both, Tables};
use crate::board::patterns::DIRECTIONS;
use crate::engine::patterns::Weights;
use crate::engine::patterns::network::grid::{CENTRE, Grid, IN_REACH};
use crate::engine::patterns::network::weights::{Row, Specific};
use crate::engine::patterns::network::{
    CEILING, FEATURES, HIDDEN, Inputs, POOLED, POOLING, SHORTLIST,
};
use crate::support::{Dense, dot, rectify};
use crate::training::optimizer::{add_scaled, gated};

/// The weights of choosing the right move, of doing so before mixing, and of knowing its own error, against that of
/// judging the position.
const POLICY_WEIGHT: f32 = 0.1;
const SHORTLIST_WEIGHT: f32 = 0.02;
const UNCERTAINTY_WEIGHT: f32 = 0.03;

const MEAN: f32 = 1.0 / POOLING as f32;

/// How far the network's answers are from the samples'.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    samples: f64,
    value: f64,
    policy: f64,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let policy = self.policy / f64::from(POLICY_WEIGHT + SHORTLIST_WEIGHT);
        let [value, policy] = [self.value, policy].map(|sum| sum / self.samples);
        write!(f, "{} positions, squared error {value:.5}, ", self.samples)?;
        write!(f, "move cross-entropy {policy:.4}")
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.samples += other.samples;
        self.value += other.value;
        self.policy += other.policy;
    }
}

/// The slopes of the loss on `samples`, in all of which the mover and its opponent have these `inputs`.
pub(super) fn gradient(
    weights: &Weights,
    inputs: [Inputs; 2],
    samples: &[Sample],
) -> (Weights, Loss) {
    let mut pass = Pass::new(weights, inputs);
    let loss = learn(&mut pass, samples);
    let (mut gradient, mut sides) = (Weights::zero(), [pass.slopes.mover, Specific::ZERO]);
    sides[0].head.first_bias = pass.slopes.first.bias;
    gradient.shared.first = pass.slopes.first;
    pass.slopes.tables.add_to(&mut gradient.shared, &mut sides);
    for (side, inputs) in sides.into_iter().zip(inputs) {
        inputs.places().for_each(|place| gradient.by_input[place].add(side.clone()));
    }
    (gradient, loss)
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn learn(pass: &mut Pass, samples: &[Sample]) -> Loss {
    let mut loss = Loss::default();
    for sample in samples {
        let judged = pass.judge(sample);
        let (policy, mut hidden_slopes) = pass.learn_best_move(sample, &judged.hidden);
        let error = pass.learn_value(sample.target, &judged.hidden, &mut hidden_slopes);
        let pooled_slopes = pass.back_to_pooled(&judged, hidden_slopes);
        pass.back_to_tables(sample, &judged.pooled, pooled_slopes);
        loss += Loss { samples: 1.0, value: (error * error).into(), policy: policy.into() };
    }
    loss
}

/// The weights of one game and mover, or the slopes along them.
struct Layers {
    tables: Tables,
    first: Dense<POOLED, HIDDEN>,
    mover: Specific,
}

/// The network, the slopes so far, and one sample's intermediate results.
struct Pass {
    weights: Layers,
    slopes: Layers,
    /// Zero between samples.
    features: Grid<Both>,
    /// What the mixing layer passes back. Only the places of a sample's cells mean anything.
    feature_slopes: Grid<Both>,
    /// The hot cells come first.
    mixed: Vec<Mixed>,
    /// For each move, its logit before mixing and after, and later the slope of the loss along each.
    logits: [Vec<f32>; 2],
    queries: [Row; 2],
}

/// A cell that has passed through the mixing layer.
struct Mixed {
    /// Its place among the sample's cells.
    cell: usize,
    is_shortlisted: bool,
    sums: [Both; DIRECTIONS],
    features: Both,
}

/// The activations on the way to a score.
struct Judged {
    pooled: [f32; POOLED],
    first: [f32; HIDDEN],
    hidden: [f32; HIDDEN],
}

impl Pass {
    fn new(weights: &Weights, inputs: [Inputs; 2]) -> Self {
        let sides = inputs.map(|inputs| weights.side(inputs));
        let (tables, mut first) = (Tables::new(&sides), weights.shared.first.clone());
        let [mover, _] = sides;
        add_scaled(&mut first.bias, &mover.specific.head.first_bias, 1.0);
        Self {
            weights: Layers { tables, first, mover: mover.specific },
            slopes: Layers { tables: Tables::zero(), first: Dense::ZERO, mover: Specific::ZERO },
            features: Grid::filled_with(Both::ZERO),
            feature_slopes: Grid::filled_with(Both::ZERO),
            mixed: vec![],
            logits: [vec![], vec![]],
            queries: [[0.0; _]; _],
        }
    }

    #[inline(always)]
    fn judge(&mut self, sample: &Sample) -> Judged {
        let ([mut all, mut hot, mut peaks], tables) = ([Both::ZERO; 3], &self.weights.tables);
        for cell in &sample.cells {
            let mut sum = Both::ZERO;
            for direction in 0..DIRECTIONS {
                sum.add(&tables.embeddings[usize::from(cell.shapes[direction])]);
                sum.add(&tables.surroundings[usize::from(cell.neighbours[direction])]);
            }
            let features =
                sum.max(&Both::ZERO).zip(&Both([CEILING; _]), |a, b| if a < b { a } else { b });
            all.add_scaled(&features, MEAN);
            *self.features.at_mut(cell.square) = features;
            *self.feature_slopes.at_mut(cell.square) = Both::ZERO;
        }
        self.mixed.clear();
        for (place, cell) in sample.cells.iter().enumerate() {
            if cell.is_hot {
                let features = self.mix(place, cell).features;
                hot.add_scaled(&features, MEAN);
                peaks = peaks.max(&features);
            }
        }
        let pooled = [all.0, hot.0, peaks.0].as_flattened().try_into().expect("the sizes agree");
        let first = rectify(self.weights.first.apply(&pooled));
        Judged { pooled, first, hidden: rectify(self.weights.mover.head.second.apply(&first)) }
    }

    #[inline(always)]
    fn mix(&mut self, place: usize, cell: &ActiveCell) -> &mut Mixed {
        let (around, tables) = (self.features.around(cell.square), &self.weights.tables);
        let (mut total, mut sums) =
            (around[CENTRE].times(&tables.own_gate), [Both::ZERO; DIRECTIONS]);
        total.add(&tables.mixing_bias);
        for direction in 0..DIRECTIONS {
            for place in IN_REACH[direction] {
                sums[direction].add(&around[place]);
            }
            total.add(&sums[direction].times(&tables.gates[usize::from(cell.shapes[direction])]));
        }
        let features = total.max(&Both::ZERO);
        self.mixed.push(Mixed { cell: place, is_shortlisted: false, sums, features });
        self.mixed.last_mut().expect("it was just added")
    }

    /// The weighted cross-entropies of the best move, and the slopes along `hidden`.
    #[inline(always)]
    fn learn_best_move(&mut self, sample: &Sample, hidden: &[f32; HIDDEN]) -> (f32, [f32; HIDDEN]) {
        let (moves, mover) = (&sample.cells[..sample.choices], &self.weights.mover);
        let [mut plain, mut full] = std::mem::take(&mut self.logits);
        self.queries = [mover.head.queries[0].apply(hidden), mover.head.queries[1].apply(hidden)];
        plain.clear();
        for cell in moves {
            let [latest, before] = cell.distances.map(usize::from);
            let nearness = mover.nearness[0][latest] + mover.nearness[1][before];
            plain.push(dot(self.features.at(cell.square).view(0), &self.queries[0]) + nearness);
        }
        full.clone_from(&plain);
        let (least, mut hot_cells) = (greatest(&plain) - SHORTLIST, 0);
        for (place, cell) in moves.iter().enumerate() {
            if plain[place] >= least {
                let query = self.queries[1];
                let mixed =
                    if cell.is_hot { &mut self.mixed[hot_cells] } else { self.mix(place, cell) };
                mixed.is_shortlisted = true;
                full[place] += dot(mixed.features.view(0), &query);
            }
            hot_cells += usize::from(cell.is_hot);
        }

        let loss =
            softmax_loss(&mut full, POLICY_WEIGHT) + softmax_loss(&mut plain, SHORTLIST_WEIGHT);
        let (mut query_slopes, slopes) = ([[0.0; FEATURES]; 2], &mut self.slopes.mover);
        for ((cell, slope), full) in moves.iter().zip(&mut plain).zip(&full) {
            *slope += full;
            add_scaled(&mut query_slopes[0], self.features.at(cell.square).view(0), *slope);
            slopes.nearness[0][usize::from(cell.distances[0])] += *slope;
            slopes.nearness[1][usize::from(cell.distances[1])] += *slope;
        }
        for mixed in self.mixed.iter().filter(|it| it.is_shortlisted) {
            add_scaled(&mut query_slopes[1], mixed.features.view(0), full[mixed.cell]);
        }
        let mut hidden_slopes = [0.0; HIDDEN];
        for (at, layer) in self.weights.mover.head.queries.iter().enumerate() {
            let more = layer.back(hidden, &query_slopes[at], &mut slopes.head.queries[at]);
            add_scaled(&mut hidden_slopes, &more, 1.0);
        }
        self.logits = [plain, full];
        (loss, hidden_slopes)
    }

    /// The error of the score. Its slopes, and those of the uncertainty, are added to `hidden_slopes`.
    #[inline(always)]
    fn learn_value(
        &mut self,
        target: Target,
        hidden: &[f32; HIDDEN],
        hidden_slopes: &mut [f32; HIDDEN],
    ) -> f32 {
        let (head, slopes) = (&self.weights.mover.head, &mut self.slopes.mover.head);
        let logit = dot(hidden, &head.value);
        let error = match target {
            Target::Result(result) => {
                let slope =
                    UNCERTAINTY_WEIGHT * (dot(hidden, &head.uncertainty) - surprise(logit, result));
                add_scaled(hidden_slopes, &head.uncertainty, slope);
                add_scaled(&mut slopes.uncertainty, hidden, slope);
                sigmoid(logit) - result
            }
            // The Huber loss, with slopes of about the same size.
            Target::Cost(wanted) => ((logit - wanted) / 8.0).clamp(-0.5, 0.5),
        };
        add_scaled(hidden_slopes, &head.value, error);
        add_scaled(&mut slopes.value, hidden, error);
        error
    }

    #[inline(always)]
    fn back_to_pooled(&mut self, judged: &Judged, hidden_slopes: [f32; HIDDEN]) -> [f32; POOLED] {
        let (second, slopes) =
            (&self.weights.mover.head.second, gated(hidden_slopes, &judged.hidden));
        let slopes = second.back(&judged.first, &slopes, &mut self.slopes.mover.head.second);
        self.weights.first.back(
            &judged.pooled,
            &gated(slopes, &judged.first),
            &mut self.slopes.first,
        )
    }

    #[inline(always)]
    fn back_to_tables(
        &mut self,
        sample: &Sample,
        pooled: &[f32; POOLED],
        pooled_slopes: [f32; POOLED],
    ) {
        let part = |of: &[f32; POOLED], at: usize| Both(of.as_chunks::<BOTH>().0[at]);
        let (mut all, mut hot) = (Both::ZERO, Both::ZERO);
        all.add_scaled(&part(&pooled_slopes, 0), MEAN);
        hot.add_scaled(&part(&pooled_slopes, 1), MEAN);
        // The slope along a greatest value goes to the first cell that has it.
        let (peaks, mut unclaimed) = (part(pooled, 2), part(&pooled_slopes, 2));
        let queries = self.queries.map(|query| Both::new([query, [0.0; _]]));
        let (weights, tables) = (&self.weights.tables, &mut self.slopes.tables);
        for mixed in &self.mixed {
            let (cell, mut slopes) = (&sample.cells[mixed.cell], Both::ZERO);
            if cell.is_hot {
                let is_peak = mixed.features.zip(&peaks, |own, peak| f32::from(own == peak));
                slopes = unclaimed.times(&is_peak);
                unclaimed.add_scaled(&slopes, -1.0);
                slopes.add(&hot);
            }
            if mixed.is_shortlisted {
                slopes.add_scaled(&queries[1], self.logits[1][mixed.cell]);
            }
            let slopes = Both(gated(slopes.0, &mixed.features.0));
            let around = self.feature_slopes.around_mut(cell.square);
            tables.mixing_bias.add(&slopes);
            tables.own_gate.add(&slopes.times(self.features.at(cell.square)));
            around[CENTRE].add(&slopes.times(&weights.own_gate));
            for (direction, in_reach) in IN_REACH.into_iter().enumerate() {
                let shape = usize::from(cell.shapes[direction]);
                tables.gates[shape].add(&slopes.times(&mixed.sums[direction]));
                let sum_slopes = slopes.times(&weights.gates[shape]);
                for place in in_reach {
                    around[place].add(&sum_slopes);
                }
            }
        }
        for (place, cell) in sample.cells.iter().enumerate() {
            let mut slopes = *self.feature_slopes.at(cell.square);
            slopes.add(&all);
            slopes.add_scaled(&queries[0], self.logits[0].get(place).copied().unwrap_or(0.0));
            let features = std::mem::replace(self.features.at_mut(cell.square), Both::ZERO);
            let slopes = slopes
                .zip(&features, |slope, it| if (it > 0.0) & (it < CEILING) { slope } else { 0.0 });
            for direction in 0..DIRECTIONS {
                tables.embeddings[usize::from(cell.shapes[direction])].add(&slopes);
                tables.surroundings[usize::from(cell.neighbours[direction])].add(&slopes);
            }
        }
    }
}

#[inline(always)]
fn greatest(logits: &[f32]) -> f32 {
    logits.iter().fold(f32::MIN, |top, &it| if it > top { it } else { top })
}

/// Turns logits, of which the first is the right one, into the slopes of `weight` times their cross-entropy, and returns
/// that product.
#[inline(always)]
fn softmax_loss(logits: &mut [f32], weight: f32) -> f32 {
    const NEGLIGIBLE: f32 = -10.0;
    let Some(&right) = logits.first() else { return 0.0 };
    let top = greatest(logits);
    for logit in &mut *logits {
        *logit = if *logit - top > NEGLIGIBLE { libm::expf(*logit - top) } else { 0.0 };
    }
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds *= weight / total);
    logits[0] -= weight;
    weight * (libm::logf(total) + top - right)
}

/// How far `logit` is from that of `result`, on the scale of the uncertainty. Beyond the limits, games are decided.
fn surprise(logit: f32, result: f32) -> f32 {
    const USUAL_ERROR: f32 = 0.7;
    let result = result.clamp(0.0, 1.0);
    let [found, expected] =
        [libm::logf(result) - libm::logf(1.0 - result), logit].map(|it| it.clamp(-4.0, 4.0));
    (found - expected).abs().min(3.0) / USUAL_ERROR - 1.0
}

#[cfg(test)]
mod tests;

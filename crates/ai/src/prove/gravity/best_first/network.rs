//! A small network that says who gets its way at a node, and how large the proof will be.
//!
//! Each open line with its stones, and each column with its threats, picks a row of weights. Their sum is the one hidden
//! layer. Stones in no open line count for nothing, so a node with peeled columns is like any other.

use std::array;

use fastrand::Rng;

use crate::board::gravity::{Bitboard, Node};
use crate::support::{Bits, dot, rectify};

const HIDDEN: usize = 64;

/// A board of 80 cells uses a quarter of so many rows.
const MOST_ROWS: usize = 1 << 15;

/// The size is learnt in units of so many doublings from a middling one, and its errors count less than the winner's.
const SIZE_UNIT: f32 = 4.0;
const MIDDLING_SIZE: f32 = 8.0;
const SIZE_WEIGHT: f32 = 0.3;

/// Every sample moves the outputs' weights, so they move more slowly.
const OUTPUT_RATE: f32 = 0.1;

/// What a unit that is off still learns, so that it can come back.
const LEAK: f32 = 0.02;

/// A cost is divided by this power of the chance of success. The logits are too cautious, so it is more than 1.
const PRICE_OF_DOUBT: f32 = 3.0;

/// What is expected of a node, for one side.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    /// The logarithm of the odds that this side gets its way.
    pub(super) logit: f32,
    /// The binary logarithm of the size of the proof, whoever's it is.
    pub(super) size: f32,
}

impl Forecast {
    pub(super) fn chance(self) -> f32 {
        1.0 / (1.0 + (-self.logit).exp())
    }

    /// The size of this side's proof, with a price on the risk that there is none.
    pub(super) fn risky_size(self) -> f32 {
        self.size - PRICE_OF_DOUBT * self.chance().log2()
    }

    /// The same for the other side.
    pub(super) fn reversed(self) -> Self {
        Self { logit: -self.logit, ..self }
    }
}

/// What the network should have said of a node, for its mover.
#[derive(Clone, Copy)]
pub(super) struct Sample<const W: usize, const L: usize> {
    pub(super) node: Node<W, L>,
    pub(super) chance: f32,
    pub(super) size: f32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; HIDDEN]);

#[derive(Clone, Copy)]
struct Output {
    weights: [f32; HIDDEN],
    bias: f32,
}

#[derive(Clone)]
pub(super) struct Network {
    /// By the hash of a feature. There are a power of two.
    rows: Vec<Row>,
    /// The logit and the size, by whether the empty cells are odd.
    outputs: [[Output; 2]; 2],
}

impl Network {
    /// Random weights that take `bytes` at most, or one row.
    pub(super) fn new(bytes: usize, rng: &mut Rng) -> Self {
        let count = 1 << (bytes / size_of::<Row>()).clamp(1, MOST_ROWS).ilog2();
        let mut random = |spread: f32| array::from_fn(|_| (rng.f32() - 0.5) * spread);
        let rows = Vec::from_iter((0..count).map(|_| Row(random(0.05))));
        let mut output = |_| Output { weights: random(0.6), bias: 0.0 };
        Self { rows, outputs: array::from_fn(|_| array::from_fn(&mut output)) }
    }

    /// Takes on the weights of a network of the same size.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.rows.copy_from_slice(&other.rows);
        self.outputs = other.outputs;
    }

    /// Tells `visit` the number of each row that `node` picks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn for_each_row<const W: usize, const L: usize>(
        count: usize,
        board: &Bitboard<W, L>,
        node: &Node<W, L>,
        mut visit: impl FnMut(usize),
    ) {
        // A side has the same rows whether it is to move or not.
        let (first, filled) = (Self::turn(node), node.filled());
        let mut pick = |hash: u64| visit((hash >> 32) as usize & (count - 1));
        for (side, seed) in [(first, 1), (1 - first, 2)] {
            // A line that is open to both has no stones yet.
            for line in (node.open[side] - node.open[1 - side]).iter() {
                pick(mix(4 * line as u64 + seed, filled & board.line(line).cells));
            }
        }
        for foot in board.bottom().iter() {
            let sets = [filled, node.threats[first], node.threats[1 - first]];
            let (seed, column) = (8 * foot as u64 + 4 * first as u64 + 3, board.column(foot));
            pick(sets.into_iter().fold(seed, |hash, cells| mix(hash, cells & column)));
        }
        pick(mix(4 * node.empty_count as u64, Bits::<W>::EMPTY));
    }

    /// The hidden layer, and the two outputs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply<const W: usize, const L: usize>(
        &self,
        board: &Bitboard<W, L>,
        node: &Node<W, L>,
    ) -> ([f32; HIDDEN], Forecast) {
        let mut sums = [0.0; HIDDEN];
        Self::for_each_row(
            self.rows.len(),
            board,
            node,
            #[inline(always)]
            |row| add(&mut sums, &self.rows[row].0),
        );
        let (hidden, [winner, size]) = (rectify(sums), &self.outputs[Self::turn(node)]);
        let logit = dot(&hidden, &winner.weights) + winner.bias;
        let size = (dot(&hidden, &size.weights) + size.bias) * SIZE_UNIT + MIDDLING_SIZE;
        (hidden, Forecast { logit, size })
    }

    fn turn<const W: usize, const L: usize>(node: &Node<W, L>) -> usize {
        node.empty_count as usize % 2
    }
}

/// The forecast for the mover.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))
)]
pub(super) fn forecast<const W: usize, const L: usize>(
    network: &Network,
    board: &Bitboard<W, L>,
    node: &Node<W, L>,
) -> Forecast {
    let forecast = network.apply(board, node).1;
    Forecast { size: forecast.size.max(0.0), ..forecast }
}

/// One step of gradient descent.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))
)]
pub(super) fn learn<const W: usize, const L: usize>(
    network: &mut Network,
    board: &Bitboard<W, L>,
    sample: &Sample<W, L>,
    rate: f32,
) {
    let (hidden, forecast) = network.apply(board, &sample.node);
    let size_error = ((sample.size - forecast.size) / SIZE_UNIT).clamp(-1.0, 1.0);
    let errors = [sample.chance - forecast.chance(), SIZE_WEIGHT * size_error];
    let mut step = [0.0; HIDDEN];
    for (output, error) in network.outputs[Network::turn(&sample.node)].iter_mut().zip(errors) {
        for unit in 0..HIDDEN {
            let slope = if hidden[unit] > 0.0 { 1.0 } else { LEAK };
            step[unit] += rate * error * output.weights[unit] * slope;
            output.weights[unit] += OUTPUT_RATE * rate * error * hidden[unit];
        }
        output.bias += OUTPUT_RATE * rate * error;
    }
    Network::for_each_row(
        network.rows.len(),
        board,
        &sample.node,
        #[inline(always)]
        |row| add(&mut network.rows[row].0, &step),
    );
}

#[inline(always)]
fn add(sums: &mut [f32; HIDDEN], terms: &[f32; HIDDEN]) {
    for unit in 0..HIDDEN {
        sums[unit] += terms[unit];
    }
}

/// A hash whose upper half depends on all of `seed` and `cells`.
#[inline(always)]
fn mix<const W: usize>(seed: u64, cells: Bits<W>) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    cells.words().into_iter().fold(seed.wrapping_mul(GOLDEN_RATIO), |hash, word| {
        let product = u128::from(hash ^ word) * u128::from(GOLDEN_RATIO);
        product as u64 ^ (product >> 64) as u64
    })
}

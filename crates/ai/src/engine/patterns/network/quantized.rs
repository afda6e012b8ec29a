//! The network for one game. All that is done for each cell is in 16-bit integers.

use mnk_rules::{Player, Rules};

use super::grid::{CENTRE, IN_REACH, Vicinity};
use super::neighbours::{NEIGHBOURHOODS, Neighbours};
use super::simd::{Lanes, Simd};
use super::weights::{Head, Row, Specific, embeddings, gates, surroundings};
use super::{
    CEILING, FEATURES, HIDDEN, Inputs, POOLED, SHAPES, Weights, distance_class, is_active,
};
use crate::board::patterns::{DIRECTIONS, SQUARES, Square};
use crate::support::Dense;

// One, in each kind of number.
pub(crate) const FEATURE_ONE: i32 = 1024;
const GATE_ONE: i32 = 4096;
/// A mixed feature is made of [scaled](Simd::scale) products.
pub(crate) const MIXED_ONE: i32 = (FEATURE_ONE * GATE_ONE) >> 15;
pub(crate) const POOLED_ONE: i32 = 512;
const DENSE_ONE: i32 = 4096;
pub(crate) const LOGIT_ONE: i32 = 256;

/// A number for each feature of a cell: in x's view, then in o's.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Views(pub(crate) [Lanes; 2]);

impl Views {
    pub(crate) const ZERO: Self = Self([[0; _]; _]);

    fn new(rows: [Row; 2], one: i32) -> Self {
        Self(rows.map(|row| row.map(|weight| to_fixed(weight, one))))
    }
}

/// [`Weights`] in the form that one game is played with.
pub(crate) struct Network {
    /// By x's pattern in the low four bits and o's in the high four.
    embeddings: [Views; SHAPES],
    gates: [Views; SHAPES],
    surroundings: [Views; NEIGHBOURHOODS],
    own_gate: Views,
    mixing_bias: Views,
    pub(crate) first: FirstLayer,
    /// For each side.
    pub(crate) judges: Vec<Judge>,
    pub(crate) empty_board: Box<Neighbours>,
    /// For the [proof network](super::super::cost), whose proof it judges.
    pub(crate) attacker: Option<Player>,
    pub(crate) simd: Simd,
}

impl Network {
    /// With an `attacker`, the weights are those for proofs.
    pub(crate) fn new(weights: &Weights, rules: Rules, attacker: Option<Player>) -> Box<Self> {
        let sides = &Player::ALL.map(|side| weights.side(Inputs::of(side, rules, attacker)));
        let [x, o] = sides;
        let mut network = Box::new(Self {
            embeddings: [Views::ZERO; _],
            gates: [Views::ZERO; _],
            surroundings: [Views::ZERO; _],
            own_gate: Views::new([x.specific.own_gate, o.specific.own_gate], GATE_ONE),
            mixing_bias: Views::new([x.specific.mixing_bias, o.specific.mixing_bias], MIXED_ONE),
            judges: [x, o].map(|side| Judge::new(&side.specific, rules)).into(),
            first: FirstLayer::new(&weights.shared.first),
            empty_board: Neighbours::new(rules),
            attacker,
            simd: Simd::available().next().expect("the baseline is always there"),
        });
        for (byte, at) in (0..=u8::MAX).zip(0..) {
            network.embeddings[at] = Views::new(embeddings(sides, byte), FEATURE_ONE);
            network.gates[at] = Views::new(gates(sides, byte), GATE_ONE);
            network.surroundings[at] = Views::new(surroundings(sides, byte), FEATURE_ONE);
        }
        network
    }

    /// The features of a cell with these patterns and [`Neighbours`].
    #[inline(always)]
    pub(crate) fn features(
        &self,
        simd: Simd,
        shapes: [u8; DIRECTIONS],
        around: [u8; DIRECTIONS],
    ) -> Views {
        let ceiling = (CEILING as i32 * FEATURE_ONE * i32::from(is_active(shapes))) as i16;
        let mut features = Views::ZERO;
        for side in 0..2 {
            let mut sum = [0; _];
            for direction in 0..DIRECTIONS {
                let embedding = self.embeddings[usize::from(shapes[direction])].0[side];
                let stones = self.surroundings[usize::from(around[direction])].0[side];
                sum = simd.saturating_add(sum, simd.saturating_add(embedding, stones));
            }
            features.0[side] = simd.min(simd.max(sum, [0; _]), [ceiling; _]);
        }
        features
    }

    /// The mixed features, in one side's view, of a cell with these patterns and these features `around` it.
    #[inline(always)]
    pub(crate) fn mixed(
        &self,
        simd: Simd,
        around: &Vicinity<Views>,
        shapes: [u8; DIRECTIONS],
        side: usize,
    ) -> Lanes {
        let own = simd.scale(around[CENTRE].0[side], self.own_gate.0[side]);
        let mut mixed = simd.saturating_add(self.mixing_bias.0[side], own);
        for direction in 0..DIRECTIONS {
            let mut sum = [0; _];
            for place in IN_REACH[direction] {
                sum = simd.wrapping_add(sum, around[place].0[side]);
            }
            let gate = self.gates[usize::from(shapes[direction])].0[side];
            mixed = simd.saturating_add(mixed, simd.scale(sum, gate));
        }
        simd.max(mixed, [0; _])
    }
}

/// The first dense layer. For each pair of inputs it has the pair of weights of each output.
#[repr(C, align(64))]
pub(crate) struct FirstLayer {
    weights: [[Lanes; 2]; POOLED / 2],
    bias: [f32; HIDDEN],
}

impl FirstLayer {
    fn new(dense: &Dense<POOLED, HIDDEN>) -> Self {
        let weights = std::array::from_fn(|pair| {
            let weight = |at: usize| to_fixed(dense.weights[2 * pair + at % 2][at / 2], DENSE_ONE);
            bytemuck::cast(std::array::from_fn::<_, { 2 * HIDDEN }, _>(weight))
        });
        Self { weights, bias: dense.bias }
    }

    #[inline(always)]
    pub(crate) fn apply(&self, simd: Simd, pooled: &[Lanes; POOLED / FEATURES]) -> [f32; HIDDEN] {
        let mut sums = [[0; _]; 2];
        for (&pair, weights) in pooled.as_flattened().as_chunks::<2>().0.iter().zip(&self.weights) {
            let inputs = bytemuck::cast([bytemuck::cast::<_, i32>(pair); FEATURES / 2]);
            for half in 0..2 {
                sums[half] = simd.wide_add(sums[half], simd.multiply_pairs(inputs, weights[half]));
            }
        }
        let mut outputs = self.bias;
        for (output, &sum) in outputs.iter_mut().zip(sums.as_flattened()) {
            *output += sum as f32 / (POOLED_ONE * DENSE_ONE) as f32;
        }
        outputs
    }
}

/// What the side to move makes of the features.
pub(crate) struct Judge {
    pub(crate) head: Head,
    /// For each of the last two moves, logits by the step from it, on a grid with that move at [`Nearness::CENTRE`].
    nearness: [[i16; Nearness::GRID]; 2],
}

impl Judge {
    fn new(weights: &Specific, rules: Rules) -> Self {
        let mut judge = Self { head: weights.head.clone(), nearness: [[0; _]; _] };
        let (right, top) = (rules.width() - 1, rules.height() - 1);
        for corner in [(0, 0), (right, 0), (0, top), (right, top)]
            .map(|(column, row)| Square::new(column, row))
        {
            for square in rules.cells().map(Square::from) {
                let step = Nearness::CENTRE + Nearness::widened(square) - Nearness::widened(corner);
                for (logits, learnt) in judge.nearness.iter_mut().zip(&weights.nearness) {
                    logits[step] = to_fixed(learnt[distance_class(square, corner)], LOGIT_ONE);
                }
            }
        }
        judge
    }

    /// What a move's features (0) or its mixed ones (1) are multiplied by.
    #[inline(always)]
    pub(crate) fn query(&self, which: usize, hidden: &[f32; HIDDEN]) -> Lanes {
        let (weights, mut query) = (self.head.queries[which].apply(hidden), [0; FEATURES]);
        (0..FEATURES).for_each(|at| query[at] = to_fixed(weights[at], LOGIT_ONE));
        query
    }

    /// The logits for being near `from`, the move made `ago` moves before the latest.
    #[inline(always)]
    pub(crate) fn nearness(&self, ago: usize, from: Option<Square>) -> Nearness<'_> {
        let logits = from.and_then(|from| {
            self.nearness[ago][Nearness::CENTRE - Nearness::widened(from)..].first_chunk()
        });
        logits.map_or(Nearness::NONE, Nearness)
    }
}

/// Logits by the distance from one move.
#[derive(Clone, Copy)]
pub(crate) struct Nearness<'a>(&'a [i16; 2 * SQUARES]);

impl Nearness<'_> {
    const GRID: usize = 4 * SQUARES;
    const CENTRE: usize = 31 * 64 + 31;
    const NONE: Self = Self(&[0; _]);

    /// A square's index on a grid twice as wide as any board.
    #[inline(always)]
    fn widened(square: Square) -> usize {
        square.row() * 64 + square.column()
    }

    #[inline(always)]
    pub(crate) fn at(self, square: Square) -> i16 {
        self.0[Self::widened(square)]
    }
}

/// The nearest integer, or else the nearest that fits.
#[inline(always)]
fn to_fixed(value: f32, one: i32) -> i16 {
    // Floats from 2^23 on have no fraction, so the addition rounds. Unlike `round` and `as`, it works on whole vectors.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    ((value * one as f32).clamp(i16::MIN.into(), i16::MAX.into()) + ROUNDER).to_bits() as i16
}

//! The network's tables for one game in floating point, with both views side by side, and the way back to the weights.

use std::array;

use crate::engine::patterns::network::neighbours::{self, NEIGHBOURHOODS};
use crate::engine::patterns::network::weights::{self, Row, Shared, Side, Specific, patterns_in};
use crate::engine::patterns::network::{FEATURES, SHAPES, mirrored};
use crate::training::optimizer::add_scaled;

pub(super) const BOTH: usize = 2 * FEATURES;

/// A number for each feature of a cell: in the mover's view, then in its opponent's.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Both(pub(super) [f32; BOTH]);

impl Both {
    pub(super) const ZERO: Self = Self([0.0; _]);

    #[inline(always)]
    pub(super) fn new(rows: [Row; 2]) -> Self {
        Self(rows.as_flattened().try_into().expect("the sizes agree"))
    }

    #[inline(always)]
    pub(super) fn view(&self, view: usize) -> &Row {
        &self.0.as_chunks().0[view]
    }

    #[inline(always)]
    pub(super) fn zip(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for at in 0..BOTH {
            self.0[at] = combine(self.0[at], other.0[at]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn times(self, other: &Self) -> Self {
        self.zip(other, |a, b| a * b)
    }

    #[inline(always)]
    pub(super) fn max(self, other: &Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        *self = self.zip(other, |a, b| a + b);
    }

    #[inline(always)]
    pub(super) fn add_scaled(&mut self, other: &Self, scale: f32) {
        *self = self.zip(other, |a, b| a + b * scale);
    }
}

/// Weights, or the slopes along them. Shapes and neighbourhoods have the mover in the place of x.
pub(super) struct Tables {
    pub(super) embeddings: Box<[Both; SHAPES]>,
    pub(super) gates: Box<[Both; SHAPES]>,
    pub(super) surroundings: Box<[Both; NEIGHBOURHOODS]>,
    pub(super) own_gate: Both,
    pub(super) mixing_bias: Both,
}

fn by_byte(row: impl Fn(u8) -> Both) -> Box<[Both; 256]> {
    Box::<[Both]>::from_iter((0..=u8::MAX).map(row)).try_into().ok().expect("a byte has 256 values")
}

impl Tables {
    pub(super) fn zero() -> Self {
        let [embeddings, gates, surroundings] = array::from_fn(|_| by_byte(|_| Both::ZERO));
        Self { embeddings, gates, surroundings, own_gate: Both::ZERO, mixing_bias: Both::ZERO }
    }

    pub(super) fn new(sides: &[Side; 2]) -> Self {
        let [mover, other] = sides;
        Self {
            embeddings: by_byte(|it| Both::new(weights::embeddings(sides, it))),
            gates: by_byte(|it| Both::new(weights::gates(sides, it))),
            surroundings: by_byte(|it| Both::new(weights::surroundings(sides, it))),
            own_gate: Both::new([mover.specific.own_gate, other.specific.own_gate]),
            mixing_bias: Both::new([mover.specific.mixing_bias, other.specific.mixing_bias]),
        }
    }

    /// Adds these slopes to those along the weights that [`Tables::new`] reads.
    pub(super) fn add_to(&self, shared: &mut Shared, sides: &mut [Specific; 2]) {
        for (view, side) in sides.iter_mut().enumerate() {
            add_scaled(&mut side.own_gate, self.own_gate.view(view), 1.0);
            add_scaled(&mut side.mixing_bias, self.mixing_bias.view(view), 1.0);
            for (byte, at) in (0..=u8::MAX).zip(0..) {
                let shape = [byte, mirrored(byte)][view];
                for (slopes, joint, by_pattern) in [
                    (self.embeddings[at].view(view), &mut shared.embeddings, &mut side.embeddings),
                    (self.gates[at].view(view), &mut shared.gates, &mut side.gates),
                ] {
                    add_scaled(&mut joint[usize::from(shape)], slopes, 1.0);
                    for (rows, pattern) in by_pattern.iter_mut().zip(patterns_in(shape)) {
                        add_scaled(&mut rows[pattern], slopes, 1.0);
                    }
                }
                let around = neighbours::canonical([byte, neighbours::exchanged(byte)][view]);
                let slopes = self.surroundings[at].view(view);
                add_scaled(&mut shared.surroundings[usize::from(around)], slopes, 1.0);
            }
        }
    }
}

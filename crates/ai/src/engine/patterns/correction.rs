//! Correction history: by how much the search has found the network to be wrong after the same moves.
//!
//! The network makes the same mistake wherever the same local fight comes up. What one branch learns of that fight
//! corrects the evaluation in all the others.

use super::evaluator::Evaluator;
use crate::board::patterns::{Board, Square};
use crate::engine::{Entry, Score};

const SLOT_BITS: u32 = 16;

/// The share of an error that each of the [`Slots`] learns, and the share of their sum that is believed.
const SHARES: [f32; 4] = [0.65, 0.15, 0.15, 0.2];
const TRUST: f32 = 0.65;

/// A deeper search teaches more, and a win teaches no more than a clear lead does.
const RATE_PER_PLY: f32 = 0.1;
const FASTEST_RATE: f32 = 0.7;
const GREATEST_ERROR: Score = 400;

/// A position's entries: for each of the last three moves with the stones around it, and for the last two together.
#[derive(Clone, Copy)]
pub(super) struct Slots([usize; 4]);

impl Slots {
    pub(super) fn of(board: &Board, evaluator: &Evaluator) -> Self {
        let [last, before, third] = [0, 1, 2].map(|ago| {
            let key = |square: Square| {
                u64::from(evaluator.surroundings(square)) << 16 | square.index() as u64
            };
            board.recent_move(ago).map_or(u64::from(u16::MAX), key)
        });
        let keys = [last, before, third, (last & 0xffff) << 16 | before & 0xffff];
        Self(std::array::from_fn(|kind| {
            let key = keys[kind] << 3 | (kind as u64) << 1 | board.side() as u64;
            (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
        }))
    }
}

pub(super) struct Corrections(Vec<f32>);

impl Corrections {
    pub(super) fn new() -> Self {
        Self(vec![0.0; 1 << SLOT_BITS])
    }

    /// What to add to the evaluation.
    pub(super) fn get(&self, slots: Slots) -> Score {
        (TRUST * self.sum(slots)) as Score
    }

    /// Learns from what a search `found` where the network said `eval`, if that contradicts the corrected evaluation.
    pub(super) fn learn(&mut self, slots: Slots, eval: Score, found: Entry) {
        let sum = self.sum(slots);
        if found.decides(eval + sum as Score) {
            let error = (found.score - eval).clamp(-GREATEST_ERROR, GREATEST_ERROR) as f32 - sum;
            let step = error * (RATE_PER_PLY * (1.0 + found.depth)).clamp(0.0, FASTEST_RATE);
            slots.0.into_iter().zip(SHARES).for_each(|(slot, share)| self.0[slot] += share * step);
        }
    }

    fn sum(&self, slots: Slots) -> f32 {
        slots.0.iter().map(|&slot| self.0[slot]).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Bound;

    #[test]
    fn only_a_bound_that_contradicts_the_evaluation_corrects_it() {
        let (slots, others) = (Slots([1, 2, 3, 4]), Slots([5, 6, 7, 8]));
        for (bound, score, sign) in
            [(Bound::Lower, 200, 1), (Bound::Upper, 200, 0), (Bound::Upper, -29_990, -1)]
        {
            let (mut corrections, entry) =
                (Corrections::new(), Entry { best: None, score, bound, depth: 4.0 });
            (0..50).for_each(|_| corrections.learn(slots, 0, entry));
            assert_eq!((corrections.get(slots).signum(), corrections.get(others)), (sign, 0));
            assert!(corrections.get(slots).abs() <= score.abs().min(GREATEST_ERROR));
        }
    }
}

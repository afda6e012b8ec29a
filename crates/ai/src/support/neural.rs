//! What the small neural networks of the engine and of the solver are made of.

/// The outputs that are summed at a time, so that their sums stay in the vector registers.
const NARROW: usize = if cfg!(target_family = "wasm") { 16 } else { 32 };

/// A dense layer, stored by input so that the outputs add up as vectors.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Dense<const IN: usize, const OUT: usize> {
    pub(crate) weights: [[f32; OUT]; IN],
    pub(crate) bias: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    pub(crate) const ZERO: Self = Self { weights: [[0.0; OUT]; IN], bias: [0.0; OUT] };

    pub(crate) fn parts(&mut self) -> [&mut [f32]; 2] {
        [self.weights.as_flattened_mut(), &mut self.bias]
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let (mut outputs, width) = (self.bias, const { if OUT < NARROW { OUT } else { NARROW } });
        const { assert!(OUT < NARROW || OUT.is_multiple_of(NARROW)) };
        for first in (0..OUT).step_by(width) {
            // Two sums, so that each addition need not wait for the one before.
            let (mut even, mut odd) = ([0.0; NARROW], [0.0; NARROW]);
            even[..width].copy_from_slice(&outputs[first..first + width]);
            for (inputs, rows) in
                inputs.as_chunks::<2>().0.iter().zip(self.weights.as_chunks::<2>().0)
            {
                let rows = [&rows[0][first..first + width], &rows[1][first..first + width]];
                for output in 0..width {
                    even[output] += inputs[0] * rows[0][output];
                    odd[output] += inputs[1] * rows[1][output];
                }
            }
            (0..width).for_each(|output| outputs[first + output] = even[output] + odd[output]);
        }
        outputs
    }
}

#[inline(always)]
pub(crate) fn rectify<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}

#[inline(always)]
pub(crate) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    // Sums by lanes, because the compiler may not reorder additions of floats.
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5]))
        + ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// So the bits do not depend on how many outputs a platform sums at a time.
    #[test]
    fn a_layer_in_parts_gives_the_same_bits() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut row = || std::array::from_fn::<f32, 64, _>(|_| rng.f32() - 0.5);
        let layer = Dense::<64, 64> { weights: std::array::from_fn(|_| row()), bias: row() };
        let inputs = row();
        let one_by_one: [f32; 64] = std::array::from_fn(|output| {
            let terms = |first| {
                (first..64).step_by(2).map(|at: usize| inputs[at] * layer.weights[at][output])
            };
            terms(0).fold(layer.bias[output], |sum, it| sum + it)
                + terms(1).fold(0.0, |sum, it| sum + it)
        });
        assert_eq!(layer.apply(&inputs), one_by_one);
    }
}

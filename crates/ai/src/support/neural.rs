//! What the small neural networks of the engine and of the solver are made of.

/// The outputs that WebAssembly sums at a time.
const NARROW: usize = 16;

/// A dense layer, stored by input so that the outputs add up as vectors.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Dense<const IN: usize, const OUT: usize> {
    pub(crate) weights: [[f32; OUT]; IN],
    pub(crate) bias: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    pub(crate) const ZERO: Self = Self { weights: [[0.0; OUT]; IN], bias: [0.0; OUT] };

    #[inline(always)]
    pub(crate) fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        if cfg!(target_family = "wasm") && OUT.is_multiple_of(NARROW) {
            return self.apply_in_parts(inputs);
        }
        // Two sums, so that each addition need not wait for the one before.
        let (mut even, mut odd) = (self.bias, [0.0; OUT]);
        for (inputs, rows) in inputs.as_chunks::<2>().0.iter().zip(self.weights.as_chunks::<2>().0)
        {
            for output in 0..OUT {
                even[output] += inputs[0] * rows[0][output];
                odd[output] += inputs[1] * rows[1][output];
            }
        }
        for output in 0..OUT {
            even[output] += odd[output];
        }
        even
    }

    /// The same sums in the same order, as few at a time as fit the registers of a machine with 128-bit vectors.
    #[inline(never)]
    fn apply_in_parts(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut outputs = self.bias;
        for (part, outputs) in outputs.as_chunks_mut::<NARROW>().0.iter_mut().enumerate() {
            let (mut even, mut odd) = (*outputs, [0.0; NARROW]);
            for (inputs, rows) in
                inputs.as_chunks::<2>().0.iter().zip(self.weights.as_chunks::<2>().0)
            {
                let rows = [0, 1].map(|row| &rows[row].as_chunks::<NARROW>().0[part]);
                for output in 0..NARROW {
                    even[output] += inputs[0] * rows[0][output];
                    odd[output] += inputs[1] * rows[1][output];
                }
            }
            *outputs = std::array::from_fn(|output| even[output] + odd[output]);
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

/// Fills `parts` with little-endian numbers from the front of `bytes`. `None` unless there are enough, all finite.
pub(crate) fn read<'a>(
    parts: impl IntoIterator<Item = &'a mut [f32]>,
    bytes: &mut &[u8],
) -> Option<()> {
    for weight in parts.into_iter().flatten() {
        let number = f32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
        *weight = Some(number).filter(|it| it.is_finite())?;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_in_parts_gives_the_same_bits() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut row = || std::array::from_fn::<f32, 64, _>(|_| rng.f32() - 0.5);
        let layer = Dense::<64, 64> { weights: std::array::from_fn(|_| row()), bias: row() };
        let inputs = row();
        assert_eq!(layer.apply_in_parts(&inputs), layer.apply(&inputs));
    }
}

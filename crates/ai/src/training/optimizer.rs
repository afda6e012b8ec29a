//! Backpropagation through a layer, and the optimizer.

use crate::support::{Dense, dot};

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], term: &[f32; N], scale: f32) {
    let term = *term;
    for at in 0..N {
        sum[at] += term[at] * scale;
    }
}

/// Passes slopes back through a rectifier.
#[inline(always)]
pub(crate) fn gated<const N: usize>(mut slopes: [f32; N], outputs: &[f32; N]) -> [f32; N] {
    for at in 0..N {
        slopes[at] = if outputs[at] > 0.0 { slopes[at] } else { 0.0 };
    }
    slopes
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    /// Adds this layer's slopes to `gradient`, and returns those along its inputs.
    #[inline(always)]
    pub(crate) fn back(
        &self,
        inputs: &[f32; IN],
        slopes: &[f32; OUT],
        gradient: &mut Self,
    ) -> [f32; IN] {
        let mut input_slopes = [0.0; IN];
        add_scaled(&mut gradient.bias, slopes, 1.0);
        for at in 0..IN {
            add_scaled(&mut gradient.weights[at], slopes, inputs[at]);
            input_slopes[at] = dot(&self.weights[at], slopes);
        }
        input_slopes
    }
}

/// The Adam method's memory of the slopes along each of some weights.
pub(crate) struct Adam {
    moments: Vec<(f32, f32)>,
    /// What is left of the starting zeros in each moment.
    start: (f32, f32),
}

impl Adam {
    const DECAY: (f32, f32) = (0.9, 0.999);
    pub(crate) const NEW: Self = Self { moments: Vec::new(), start: (1.0, 1.0) };

    /// Replaces each slope by the step to take against it, at a rate of one.
    pub(crate) fn turn_into_steps(&mut self, slopes: &mut [f32]) {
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

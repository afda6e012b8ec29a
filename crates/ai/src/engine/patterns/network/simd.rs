//! Arithmetic on all of a cell's features at once.
//!
//! The instructions are named, because the compiler finds them only by luck, and where it misses them a proof takes
//! three times as long. Every instruction set gives the same bits.

#![cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), expect(unsafe_code))]

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::FEATURES;

/// A number for each feature.
pub(crate) type Lanes = [i16; FEATURES];
/// Half as many numbers, of twice the size.
pub(crate) type WideLanes = [i32; FEATURES / 2];

/// Instructions that the processor has. Only [`Simd::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// NEON, WebAssembly's, or else what the compiler makes of plain arithmetic.
    Baseline,
}

impl Simd {
    /// The widest come first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let optional = {
            use is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
            let avx512 = avx2 && has!("avx512bw") && has!("avx512vl");
            [avx512.then_some(Instructions::Avx512), avx2.then_some(Instructions::Avx2)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let optional = [None];
        optional.into_iter().flatten().chain([Instructions::Baseline]).map(Self)
    }

    /// Runs `work` as compiled for these instructions. It has to be marked `inline(always)`, as does all that it calls.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512bw,avx512vl,bmi1,bmi2,popcnt")]
        fn with_avx512<T>(work: impl FnOnce(Simd) -> T) -> T {
            work(Simd(Instructions::Avx512))
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce(Simd) -> T) -> T {
            work(Simd(Instructions::Avx2))
        }
        #[inline(never)]
        fn with_baseline<T>(work: impl FnOnce(Simd) -> T) -> T {
            work(Simd(Instructions::Baseline))
        }
        match self.0 {
            // SAFETY: `available` has found these features.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { with_avx512(work) },
            // SAFETY: As above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { with_avx2(work) },
            Instructions::Baseline => with_baseline(work),
        }
    }
}

/// Combines two vectors by one `$operation` for each `$register` that they fill.
macro_rules! by_register {
    ($register:ty, $operation:expr, $a:ident, $b:ident) => {{
        type Registers = [$register; size_of::<Lanes>() / size_of::<$register>()];
        let (mut a, b): (Registers, Registers) = (cast($a), cast($b));
        for at in 0..a.len() {
            a[at] = cast($operation(cast(a[at]), cast(b[at])));
        }
        cast(a)
    }};
}

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident($input:ty) -> $output:ty:
        $avx512:ident, $avx2:ident, $neon:ident, $wasm:ident, $unit:ty => $plain:expr;)*) => {
        impl Simd {$(
            $(#[$doc])*
            #[inline(always)]
            pub(crate) fn $name(self, a: $input, b: $input) -> $output {
                match self.0 {
                    // SAFETY: `available` has found the features.
                    #[cfg(target_arch = "x86_64")]
                    Instructions::Avx512 => unsafe { by_register!(__m512i, $avx512, a, b) },
                    // SAFETY: As above.
                    #[cfg(target_arch = "x86_64")]
                    Instructions::Avx2 => unsafe { by_register!(__m256i, $avx2, a, b) },
                    // SAFETY: Every such processor has NEON.
                    #[cfg(target_arch = "aarch64")]
                    Instructions::Baseline => unsafe { by_register!(int16x8_t, $neon, a, b) },
                    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
                    Instructions::Baseline => by_register!(v128, $wasm, a, b),
                    #[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
                    Instructions::Baseline => by_register!($unit, $plain, a, b),
                }
            }
        )*}
    };
}

operations! {
    wrapping_add(Lanes) -> Lanes:
        _mm512_add_epi16, _mm256_add_epi16, vaddq_s16, i16x8_add, i16 => i16::wrapping_add;
    saturating_add(Lanes) -> Lanes:
        _mm512_adds_epi16, _mm256_adds_epi16, vqaddq_s16, i16x8_add_sat, i16 => i16::saturating_add;
    max(Lanes) -> Lanes:
        _mm512_max_epi16, _mm256_max_epi16, vmaxq_s16, i16x8_max, i16 => i16::max;
    min(Lanes) -> Lanes:
        _mm512_min_epi16, _mm256_min_epi16, vminq_s16, i16x8_min, i16 => i16::min;
    /// The products divided by 2^15, and rounded. No number of `a` may be `i16::MIN`.
    scale(Lanes) -> Lanes:
        _mm512_mulhrs_epi16, _mm256_mulhrs_epi16, vqrdmulhq_s16, i16x8_q15mulr_sat,
        i16 => |a: i16, b: i16| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16;
    /// The sum of each two neighbouring products.
    multiply_pairs(Lanes) -> WideLanes:
        _mm512_madd_epi16, _mm256_madd_epi16, multiply_pairs_with_neon, i32x4_dot_i16x8,
        [i16; 2] => |[a, b]: [i16; 2], [c, d]: [i16; 2]| (i32::from(a) * i32::from(c)).wrapping_add(i32::from(b) * i32::from(d));
    wide_add(WideLanes) -> WideLanes:
        _mm512_add_epi32, _mm256_add_epi32, vaddq_s32, i32x4_add, i32 => i32::wrapping_add;
}

#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon")]
#[inline]
fn multiply_pairs_with_neon(a: int16x8_t, b: int16x8_t) -> int32x4_t {
    vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_agrees_with_arithmetic() {
        let mut rng = fastrand::Rng::with_seed(1);
        for simd in Simd::available().flat_map(|simd| [simd; 100]) {
            let [a, b]: [Lanes; 2] = [(); 2].map(|()| [(); _].map(|()| rng.i16(-i16::MAX..)));
            let expected = |combine: fn(f64, f64) -> f64| -> Lanes {
                std::array::from_fn(|at| combine(a[at].into(), b[at].into()) as i16)
            };
            let wrapped = expected(|a, b| (a + b + 32_768.0).rem_euclid(65_536.0) - 32_768.0);
            assert_eq!(simd.run(|it| it.wrapping_add(a, b)), wrapped, "{simd:?}");
            assert_eq!(simd.saturating_add(a, b), expected(|a, b| a + b), "{simd:?}");
            assert_eq!(simd.max(a, b), expected(f64::max), "{simd:?}");
            assert_eq!(simd.min(a, b), expected(f64::min), "{simd:?}");
            let scaled = expected(|a, b| (a * b / 32_768.0 + 0.5).floor());
            assert_eq!(simd.scale(a, b), scaled, "{simd:?}");
            let product = |at: usize| i32::from(a[at]) * i32::from(b[at]);
            let pairs = std::array::from_fn(|at| product(2 * at) + product(2 * at + 1));
            assert_eq!(simd.multiply_pairs(a, b), pairs, "{simd:?}");
            assert_eq!(simd.wide_add(pairs, [7; _]), pairs.map(|it| it + 7), "{simd:?}");
        }
    }
}

//! The network's kernels for x86-64, with AVX2 and with AVX-512. They give the same numbers as the
//! portable one.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use draughts_core::Position;

use super::inference::{Change, Inference, Sums};
use super::network::{BLOCK, Block, CEILING, HIDDEN, INPUT_ONE};
use crate::score::Value;

/// A kernel that this CPU can run.
#[derive(Clone, Copy)]
pub(super) struct Kernel(unsafe fn(&mut Inference, &Position) -> Value);

impl Kernel {
    /// From the slowest to the fastest.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        // The CPUs from before VBMI2 lower their clock for the wide instructions.
        let has_avx512 = has_avx2
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi2");
        let kernels = [
            (has_avx2, Self(avx2::evaluate)),
            (has_avx512, Self(avx512::evaluate)),
        ];
        (kernels.into_iter()).filter_map(|(is_usable, kernel)| is_usable.then_some(kernel))
    }

    #[inline]
    pub(super) fn evaluate(self, inference: &mut Inference, position: &Position) -> Value {
        // SAFETY: `available` has seen that the CPU has the features that it is compiled for.
        unsafe { self.0(inference, position) }
    }
}

/// A kernel from the instructions for one width of vector. The module must also have `narrowed`, which
/// adds a vector's lanes of 32 bits into eight.
macro_rules! kernel {
    ($features:literal, $vector:ty, $splat:ident, $add:ident, $mul:ident, $min:ident, $max:ident, $dot:ident, $add_wide:ident) => {
        type Vectors = [$vector; size_of::<[i16; BLOCK]>() / size_of::<$vector>()];

        #[inline(always)]
        fn vectors(lanes: &[i16; BLOCK]) -> Vectors {
            // SAFETY: both types are 128 bytes, of which any value is valid.
            unsafe { transmute(*lanes) }
        }

        #[inline(always)]
        fn lanes(vectors: Vectors) -> [i16; BLOCK] {
            // SAFETY: as in `vectors`.
            unsafe { transmute(vectors) }
        }

        #[target_feature(enable = $features)]
        pub(super) fn evaluate(inference: &mut Inference, position: &Position) -> Value {
            inference.evaluate_by(position, |blocks, sums, changes, is_black| {
                hidden_sums(blocks, sums, changes, is_black)
            })
        }

        #[inline]
        #[target_feature(enable = $features)]
        fn hidden_sums(
            blocks: &[Block],
            sums: &mut [Sums],
            changes: &[Change],
            is_black: bool,
        ) -> [i32; HIDDEN] {
            let (zero, ceiling) = ($splat(0), $splat(CEILING * INPUT_ONE));
            let mut hidden = [zero; HIDDEN];
            for (block, sums) in blocks.iter().zip(sums) {
                let mut views = [vectors(&sums.0[0]), vectors(&sums.0[1])];
                for change in changes {
                    let sign = $splat(change.sign);
                    for (view, row) in views.iter_mut().zip(change.rows) {
                        let row = vectors(&block.rows[usize::from(row)]);
                        for (sum, weights) in view.iter_mut().zip(row) {
                            *sum = $add(*sum, $mul(sign, weights));
                        }
                    }
                }
                for (side, mut view) in views.into_iter().enumerate() {
                    sums.0[side] = lanes(view);
                    for sum in &mut view {
                        *sum = $min($max(*sum, zero), ceiling);
                    }
                    for (neuron, weights) in hidden.iter_mut().zip(&block.onward) {
                        let weights = vectors(&weights[side ^ usize::from(is_black)]);
                        for (clipped, weights) in view.into_iter().zip(weights) {
                            *neuron = $add_wide(*neuron, $dot(clipped, weights));
                        }
                    }
                }
            }
            let mut narrow = [_mm256_setzero_si256(); HIDDEN];
            for (narrow, neuron) in narrow.iter_mut().zip(hidden) {
                *narrow = narrowed(neuron);
            }
            totals(narrow)
        }
    };
}

mod avx2 {
    use super::*;

    #[inline(always)]
    fn narrowed(vector: __m256i) -> __m256i {
        vector
    }

    kernel!(
        "avx2,bmi1,popcnt",
        __m256i,
        _mm256_set1_epi16,
        _mm256_add_epi16,
        _mm256_mullo_epi16,
        _mm256_min_epi16,
        _mm256_max_epi16,
        _mm256_madd_epi16,
        _mm256_add_epi32
    );
}

mod avx512 {
    use super::*;

    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn narrowed(vector: __m512i) -> __m256i {
        _mm256_add_epi32(
            _mm512_castsi512_si256(vector),
            _mm512_extracti64x4_epi64::<1>(vector),
        )
    }

    kernel!(
        "avx512bw,bmi1,popcnt",
        __m512i,
        _mm512_set1_epi16,
        _mm512_add_epi16,
        _mm512_mullo_epi16,
        _mm512_min_epi16,
        _mm512_max_epi16,
        _mm512_madd_epi16,
        _mm512_add_epi32
    );
}

/// The sum of each vector's lanes.
#[inline]
#[target_feature(enable = "avx2")]
fn totals([a, b, c, d, e, f, g, h]: [__m256i; HIDDEN]) -> [i32; HIDDEN] {
    let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
    let second = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
    let totals = _mm256_add_epi32(
        _mm256_permute2x128_si256::<0x20>(first, second),
        _mm256_permute2x128_si256::<0x31>(first, second),
    );
    // SAFETY: both types are 32 bytes, of which any value is valid.
    unsafe { transmute(totals) }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use draughts_core::{Variant, random_openings};
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::super::network::{Network, Scope};
    use super::*;

    /// The larger weights make the sums wrap.
    #[test]
    fn each_gives_the_values_of_the_portable_kernel() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for (&variant, most) in Variant::PRESETS.iter().zip([200, i16::MAX].iter().cycle()) {
            let mut network = Network::blank(Scope::of(variant), random.random_range(1..=3));
            (network.numbers()).for_each(|number| *number = random.random_range(!most..=*most));
            network.man = 100;
            let mut portable = Inference::new(Arc::new(network), variant);
            for kernel in Kernel::available() {
                let mut vector = portable.clone();
                for game in random_openings(variant, 40, 1).take(20) {
                    let (position, fen) = (game.position(), game.position().fen());
                    let expected = portable.evaluate_portably(position);
                    assert_eq!(
                        kernel.evaluate(&mut vector, position),
                        expected,
                        "{variant} {fen}"
                    );
                }
            }
        }
    }
}

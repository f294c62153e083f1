//! The network's kernel for x86-64 with AVX2. It gives the same numbers as the portable one.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use draughts_core::Position;

use super::inference::{Change, Inference, Sums};
use super::network::{BLOCK, Block, CEILING, HIDDEN, INPUT_ONE};
use crate::score::Value;

/// `None` if the CPU lacks the instructions.
#[inline]
pub(super) fn evaluate(inference: &mut Inference, position: &Position) -> Option<Value> {
    let is_usable = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the CPU has the features that the function is compiled for.
    is_usable.then(|| unsafe { with_features(inference, position) })
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn with_features(inference: &mut Inference, position: &Position) -> Value {
    inference.evaluate_by(position, |blocks, sums, changes, is_black| {
        hidden_sums(blocks, sums, changes, is_black)
    })
}

#[inline(always)]
fn vectors(lanes: &[i16; BLOCK]) -> [__m256i; 4] {
    // SAFETY: both types are 128 bytes, of which any value is valid.
    unsafe { transmute(*lanes) }
}

#[inline(always)]
fn lanes(vectors: [__m256i; 4]) -> [i16; BLOCK] {
    // SAFETY: as in `vectors`.
    unsafe { transmute(vectors) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn hidden_sums(
    blocks: &[Block],
    sums: &mut [Sums],
    changes: &[Change],
    is_black: bool,
) -> [i32; HIDDEN] {
    let (zero, ceiling) = (
        _mm256_setzero_si256(),
        _mm256_set1_epi16(CEILING * INPUT_ONE),
    );
    let mut hidden = [zero; HIDDEN];
    for (block, sums) in blocks.iter().zip(sums) {
        let mut views = [vectors(&sums.0[0]), vectors(&sums.0[1])];
        for change in changes {
            let sign = _mm256_set1_epi16(change.sign);
            for (view, row) in views.iter_mut().zip(change.rows) {
                for (sum, weights) in view.iter_mut().zip(vectors(&block.rows[usize::from(row)])) {
                    *sum = _mm256_add_epi16(*sum, _mm256_mullo_epi16(sign, weights));
                }
            }
        }
        for (side, mut view) in views.into_iter().enumerate() {
            sums.0[side] = lanes(view);
            for sum in &mut view {
                *sum = _mm256_min_epi16(_mm256_max_epi16(*sum, zero), ceiling);
            }
            for (neuron, weights) in hidden.iter_mut().zip(&block.onward) {
                let weights = vectors(&weights[side ^ usize::from(is_black)]);
                for (clipped, weights) in view.into_iter().zip(weights) {
                    *neuron = _mm256_add_epi32(*neuron, _mm256_madd_epi16(clipped, weights));
                }
            }
        }
    }
    let [a, b, c, d, e, f, g, h] = hidden;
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
    fn it_gives_the_values_of_the_portable_kernel() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for (&variant, most) in Variant::PRESETS.iter().zip([200, i16::MAX].iter().cycle()) {
            let mut network = Network::blank(Scope::of(variant), random.random_range(1..=3));
            (network.numbers()).for_each(|number| *number = random.random_range(!most..=*most));
            network.man = 100;
            let mut portable = Inference::new(Arc::new(network), variant);
            let mut vector = portable.clone();
            for game in random_openings(variant, 40, 1).take(20) {
                let expected = portable.evaluate_portably(game.position());
                if let Some(value) = evaluate(&mut vector, game.position()) {
                    assert_eq!(value, expected, "{variant} {}", game.position().fen());
                }
            }
        }
    }
}

//! Four positions to a 256-bit register. The tests compare it with its safe twin,
//! [`super::portable`].
//!
//! The intrinsics are sound whenever the CPU has AVX2. [`Avx2`] is private to this file and leaves
//! it only through [`run`], which takes the proof of that.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Job, MOST_LANES, Vector};
use crate::movegen::cpu;
use crate::movegen::lanes::Lanes;

#[inline(always)]
pub(super) fn run<J: Job>(job: J, cpu: cpu::Avx2) -> J::Output {
    job.run::<Avx2>(cpu)
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_features<T>(body: impl FnOnce() -> T) -> T {
    body()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Calls intrinsics that need AVX2 and touch no memory.
macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: code for `Avx2` runs only below `run`, whose token proves the CPU features.
        unsafe { $call }
    };
}

macro_rules! operator {
    ($op:ident::$method:ident, $intrinsic:ident) => {
        impl $op for Avx2 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($intrinsic(self.0, other.0)))
            }
        }
    };
}

operator!(BitAnd::bitand, _mm256_and_si256);
operator!(BitOr::bitor, _mm256_or_si256);
operator!(BitXor::bitxor, _mm256_xor_si256);

impl Not for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(avx2!(_mm256_set1_epi64x(word as i64)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(avx2!(_mm256_sll_epi64(
            self.0,
            _mm_cvtsi32_si128(bits as i32)
        )))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(avx2!(_mm256_srl_epi64(
            self.0,
            _mm_cvtsi32_si128(bits as i32)
        )))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn any(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 0
    }
}

/// For each pattern of zero lanes, the 32-bit halves of the other lanes, in order.
static PACKINGS: [[u64; 4]; 16] = {
    let mut packings = [[0; 4]; 16];
    let mut zeros = 0;
    while zeros < 16 {
        let (mut lane, mut kept) = (0, 0);
        while lane < 4 {
            if zeros >> lane & 1 == 0 {
                packings[zeros][kept] = (2 * lane) | (2 * lane + 1) << 32;
                kept += 1;
            }
            lane += 1;
        }
        zeros += 1;
    }
    packings
};

impl Vector for Avx2 {
    const LANES: usize = 4;
    type Cpu = cpu::Avx2;
    type Selection = Self;

    #[inline(always)]
    fn load(words: &[u64; MOST_LANES]) -> Self {
        // SAFETY: the CPU has AVX2, and the reference is to 32 readable bytes.
        Self(unsafe { _mm256_loadu_si256(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64; MOST_LANES]) {
        // SAFETY: the CPU has AVX2, and the reference is to 32 writable bytes.
        unsafe { _mm256_storeu_si256(words.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(avx2!(_mm256_sub_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn mul32(self, other: Self) -> Self {
        Self(avx2!(_mm256_mul_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpgt_epi64(self.0, other.0)))
    }

    /// Looks each half-byte up in a table of 16 counts, then adds the bytes of each lane.
    #[inline(always)]
    fn count_ones(self) -> Self {
        const LOW: u64 = 0x0302_0201_0201_0100;
        const HIGH: u64 = 0x0403_0302_0302_0201;
        let table = Self::load(&[LOW, HIGH, LOW, HIGH]).0;
        let halves = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        let (low, high) = ((self & halves).0, (self.shr(4) & halves).0);
        let bytes = avx2!(_mm256_add_epi8(
            _mm256_shuffle_epi8(table, low),
            _mm256_shuffle_epi8(table, high)
        ));
        Self(avx2!(_mm256_sad_epu8(bytes, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn select(self) -> (Self, usize) {
        let zeros = self.is_zero().0;
        let zeros = avx2!(_mm256_movemask_pd(_mm256_castsi256_pd(zeros))) as usize & 15;
        (
            Self::load(&PACKINGS[zeros]),
            4 - zeros.count_ones() as usize,
        )
    }

    #[inline(always)]
    fn pack(self, selection: Self) -> Self {
        Self(avx2!(_mm256_permutevar8x32_epi32(self.0, selection.0)))
    }

    #[inline(always)]
    fn call<T>(body: impl FnOnce() -> T) -> T {
        avx2!(with_features(body))
    }
}

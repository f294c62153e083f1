//! The vector of the portable path, in safe code.

use super::{MOST_LANES, Vector};
use crate::movegen::cpu::Baseline;

pub(super) type Portable = u64;

impl Vector for u64 {
    const LANES: usize = 1;
    type Cpu = Baseline;
    type Selection = ();

    #[inline(always)]
    fn load(words: &[u64; MOST_LANES]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64; MOST_LANES]) {
        words[0] = self;
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn mul32(self, other: Self) -> Self {
        (self & 0xffff_ffff) * (other & 0xffff_ffff)
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        u64::from(self > other).wrapping_neg()
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        u64::count_ones(self).into()
    }

    #[inline(always)]
    fn select(self) -> ((), usize) {
        ((), usize::from(self != 0))
    }

    #[inline(always)]
    fn pack(self, (): ()) -> Self {
        self
    }

    #[inline(never)]
    fn call<T>(body: impl FnOnce() -> T) -> T {
        body()
    }
}

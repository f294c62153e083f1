use core::ops::{BitAnd, BitOr, BitXor, Not};

/// One bitboard from each of several positions, side by side. `u64` is the case of one.
///
/// Everything generic over this trait is inlined by force, so that it is compiled with the CPU
/// features of its caller. The larger functions are not, in a debug build: without the optimiser
/// that would make stack frames of most of a megabyte.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    fn splat(word: u64) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// All ones in each lane that is zero, and zero in the others.
    fn is_zero(self) -> Self;
    /// Whether any lane has a bit set.
    fn any(self) -> bool;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }
}

impl Lanes for u64 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        u64::from(self == 0).wrapping_neg()
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
}

#[inline(always)]
pub(super) fn union<V: Lanes>([a, b, c, d]: [V; 4]) -> V {
    (a | b) | (c | d)
}

//! Where a switch lies in the one word of a [`Variant`](super::Variant).

#[derive(Clone, Copy)]
pub(crate) struct Field {
    shift: u32,
    width: u32,
    /// The word for each value, if it is a switch.
    pub(super) words: &'static [&'static str],
}

impl Field {
    /// The switches lie below this one.
    pub(super) const CALL_LIMIT: Self = Self::at(40, 16);
    pub(super) const FAMILY: Self = Self::at(56, 8);

    pub(super) const fn at(shift: u32, width: u32) -> Self {
        Self {
            shift,
            width,
            words: &[],
        }
    }

    /// The field after this one, for a switch with these words.
    pub(super) const fn next(self, words: &'static [&'static str]) -> Self {
        let (shift, width) = (
            self.shift + self.width,
            words.len().next_power_of_two().ilog2(),
        );
        assert!(shift + width <= Self::CALL_LIMIT.shift);
        Self {
            shift,
            width,
            words,
        }
    }

    #[inline(always)]
    pub(crate) const fn mask(self) -> u64 {
        ((1 << self.width) - 1) << self.shift
    }

    #[inline(always)]
    pub(super) const fn get(self, bits: u64) -> u64 {
        (bits & self.mask()) >> self.shift
    }

    #[inline(always)]
    pub(super) const fn set(self, bits: u64, index: u64) -> u64 {
        bits & !self.mask() | index << self.shift
    }
}

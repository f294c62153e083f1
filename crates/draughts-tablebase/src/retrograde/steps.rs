//! Lists of the placements that are one step apart.

use crate::board::each_bit;

/// No piece can stand in the way of a step, but only on its square. That makes an entry which is no
/// position, so the same list serves wherever the other pieces are.
#[derive(Clone, Debug)]
pub(super) struct Steps {
    /// Where each placement's list starts, and the last one ends.
    starts: Vec<usize>,
    digits: Vec<u32>,
}

impl Steps {
    /// `around` gives the digits that are one step from a placement.
    pub(super) fn new<I: Iterator<Item = usize>>(words: &[u64], around: impl Fn(u64) -> I) -> Self {
        let (mut starts, mut digits) = (vec![0], Vec::new());
        for &word in words {
            digits.extend(around(word).map(|digit| digit as u32));
            starts.push(digits.len());
        }
        Self { starts, digits }
    }

    /// The digits that are one step from the placement at some index.
    #[inline(always)]
    pub(super) fn around(&self, at: usize) -> &[u32] {
        &self.digits[self.starts[at]..self.starts[at + 1]]
    }
}

/// The placements in which one of a word's pieces stands on one of its `origins`.
pub(super) fn one_step_before(
    word: u64,
    origins: impl Fn(u64) -> u64,
) -> impl Iterator<Item = u64> {
    each_bit(word).flat_map(move |to| each_bit(origins(to)).map(move |from| word ^ to ^ from))
}

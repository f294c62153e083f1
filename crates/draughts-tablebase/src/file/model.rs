//! Codes each value of a block by those of its *neighbours*: the entries at some fixed distances
//! before it, where one piece stands a little elsewhere.

use std::cell::Cell;

use super::coder::Coder;
use crate::value::{Code, MOST_PLIES};

/// Stands for an entry that a file leaves out. It gets whichever value costs least.
pub(super) const ANY: Code = Code::MAX;

pub(super) const MOST_NEIGHBOURS: usize = 8;

/// A difference of distances has no more bits than this below its highest.
const MOST_BITS: usize = 13;
/// The contexts for a distance: whether it differs from the guess, by how many neighbours agree with
/// that; the sign; the length of the difference; its bits, by the length and by whether one is last.
const DIFFERS: usize = 0;
const SIGN: usize = DIFFERS + MOST_NEIGHBOURS + 1;
const LONGER: usize = SIGN + 1;
const BIT: usize = LONGER + MOST_BITS;
const FOR_A_DISTANCE: usize = BIT + 2 * MOST_BITS;

#[derive(Clone, Debug, Default)]
pub(super) struct Model {
    /// How far back each one is. None is zero.
    pub(super) neighbours: Vec<u16>,
    pub(super) has_distances: bool,
}

/// 0 for a draw, 1 for a win and 2 for a loss.
#[inline(always)]
fn result(code: Code) -> u8 {
    u8::from(code != 0) * (2 - (code & 1) as u8)
}

impl Model {
    /// Two for the block's usual result, two for each pattern of the neighbours' results, and those
    /// for the distance of a win and of a loss.
    pub(super) fn contexts(&self) -> usize {
        self.first_for_distances() + usize::from(self.has_distances) * 2 * FOR_A_DISTANCE
    }

    fn first_for_distances(&self) -> usize {
        2 + 2 * 3_usize.pow(self.neighbours.len() as u32)
    }

    /// Codes a block, and leaves in it what a reader gets. `None` if that has no meaning.
    pub(super) fn code(&self, coder: &mut impl Coder, block: &mut [Code]) -> Option<()> {
        // With a loop for each number of neighbours, their pattern takes no branch.
        match self.neighbours.len() {
            0 => self.code_by::<0>(coder, block),
            1 => self.code_by::<1>(coder, block),
            2 => self.code_by::<2>(coder, block),
            3 => self.code_by::<3>(coder, block),
            4 => self.code_by::<4>(coder, block),
            5 => self.code_by::<5>(coder, block),
            6 => self.code_by::<6>(coder, block),
            7 => self.code_by::<7>(coder, block),
            _ => self.code_by::<MOST_NEIGHBOURS>(coder, block),
        }
    }

    #[inline(always)]
    fn code_by<const N: usize>(&self, coder: &mut impl Coder, block: &mut [Code]) -> Option<()> {
        let count = |&kind: &u8| {
            let is_alike = |&code: &Code| u32::from((code != ANY) & (result(code) == kind));
            block.iter().map(is_alike).sum::<u32>()
        };
        let usual = code_result(coder, 0, 0, (0..3).max_by_key(count));

        // Neighbours from before the block have the usual result.
        let backs: [usize; N] = std::array::from_fn(|at| self.neighbours[at].into());
        let reach = backs.into_iter().max().unwrap_or(1);
        let mut results = vec![usual; reach + block.len()];
        let results = Cell::from_mut(&mut results[..]).as_slice_of_cells();
        let behind = |back: usize| &results[reach - back..][..block.len()];
        let (own, neighbours) = (behind(0), backs.map(behind));
        let guesses = behind(backs.first().copied().unwrap_or(1));
        let mut latest = [0; 3];
        for entry in 0..block.len() {
            let wanted = Some(block[entry]).filter(|&code| code != ANY);
            let pattern = (neighbours.iter()).fold(0, |pattern, results| {
                3 * pattern + usize::from(results[entry].get())
            });
            let kind = code_result(
                coder,
                2 + 2 * pattern,
                guesses[entry].get(),
                wanted.map(result),
            );
            own[entry].set(kind);
            let latest = &mut latest[usize::from(kind)];
            if self.has_distances && kind != 0 {
                let wanted = wanted.map(|code| code.saturating_sub(1) / 2);
                *latest = self.code_plies(coder, &block[..entry], kind, *latest, wanted)?;
            }
            block[entry] = 2 * *latest + Code::from(kind);
        }
        Some(())
    }

    /// The guess is the distance of the first neighbour with the same result, or else the `latest`.
    #[inline]
    fn code_plies(
        &self,
        coder: &mut impl Coder,
        before: &[Code],
        kind: u8,
        latest: u16,
        wanted: Option<u16>,
    ) -> Option<u16> {
        let first = self.first_for_distances() + usize::from(kind - 1) * FOR_A_DISTANCE;
        let neighbours = self.neighbours.iter();
        let codes =
            neighbours.filter_map(|&back| Some(before[before.len().checked_sub(back.into())?]));
        let mut alike = codes
            .filter(|&code| result(code) == kind)
            .map(|code| (code - 1) / 2);
        let (guess, agree) = match alike.next() {
            Some(guess) => (guess, 1 + alike.filter(|&plies| plies == guess).count()),
            None => (latest, 0),
        };
        let wanted = wanted.unwrap_or(guess);
        if !coder.code(first + DIFFERS + agree, wanted != guess) {
            return Some(guess);
        }
        let (is_less, size) = (
            coder.code(first + SIGN, wanted < guess),
            wanted.abs_diff(guess),
        );
        let mut bits = 0;
        while bits < MOST_BITS && coder.code(first + LONGER + bits, size >> (bits + 1) != 0) {
            bits += 1;
        }
        let size = (0..bits).rev().fold(1, |read, bit| {
            let context = first + BIT + 2 * (bits - 1) + usize::from(bit == 0);
            2 * read + u16::from(coder.code(context, size >> bit & 1 == 1))
        });
        let plies = if is_less {
            guess.checked_sub(size)?
        } else {
            guess + size
        };
        (plies <= MOST_PLIES).then_some(plies)
    }
}

/// Whether it differs from the guess, and if so whether it is the second after that, going round.
#[inline(always)]
fn code_result(coder: &mut impl Coder, context: usize, guess: u8, wanted: Option<u8>) -> u8 {
    let differs = wanted.map_or(coder.likelier(context), |wanted| wanted != guess);
    if !coder.code(context, differs) {
        return guess;
    }
    let is_second = wanted.map_or(coder.likelier(context + 1), |wanted| {
        wanted == (guess + 2) % 3
    });
    (guess + 1 + u8::from(coder.code(context + 1, is_second))) % 3
}

#[cfg(test)]
mod tests {
    use super::super::coder::{Decoder, Encoder};
    use super::*;

    #[test]
    fn the_longest_distances_come_back_under_the_worst_chances() {
        let model = Model {
            neighbours: vec![3, 1, 700],
            has_distances: true,
        };
        let codes = [0, 1, 2, ANY, 2 * MOST_PLIES + 1, 2 * MOST_PLIES + 2, 77];
        let block = Vec::from_iter((0..2000_usize).map(|at| codes[(at * at / 11) % codes.len()]));
        for chance in [0, 1 << 15, u16::MAX] {
            let chances = vec![chance; model.contexts()];
            let (mut encoder, mut written) = (Encoder::new(&chances), block.clone());
            model.code(&mut encoder, &mut written).unwrap();
            let (bytes, mut read) = (encoder.finish(), vec![ANY; block.len()]);
            model
                .code(&mut Decoder::new(&chances, &bytes), &mut read)
                .unwrap();
            assert_eq!(read, written);
            assert!(
                block
                    .iter()
                    .zip(read)
                    .all(|(&given, read)| given == ANY || given == read)
            );
        }
    }
}

//! The placements of one side's kings, and how their digit changes when one of them moves.

use draughts_core::{Color, KingRange, Position, raw};

use crate::board::{Board, each_bit};

#[derive(Clone, Debug)]
pub(super) struct Kings {
    /// For each digit.
    pub(super) words: Vec<u64>,
    pub(super) moves: KingMoves,
}

#[derive(Clone, Debug)]
pub(super) enum KingMoves {
    Short(Steps),
    Flying(Flights),
}

/// No piece can stand in the way of a short king, but only on its square. That makes an entry which is
/// no position, so the same list serves wherever the other pieces are.
#[derive(Clone, Debug)]
pub(super) struct Steps {
    /// Where each digit's list starts, and the last one ends.
    starts: Vec<usize>,
    digits: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Flights {
    count: usize,
    /// For each digit and each of its kings, lowest bit first: the digit of the other kings.
    others: Vec<u32>,
    /// For each digit of one king fewer: the digit with one more on each bit.
    with_one_more: Vec<[u32; 64]>,
}

impl Kings {
    pub(super) fn new(board: &Board, color: Color, count: usize) -> Self {
        let words = board.words(color, 2, count);
        let moves = match board.rules.king_range() {
            KingRange::Short => KingMoves::Short(Steps::new(board, color, &words)),
            _ => KingMoves::Flying(Flights::new(board, color, &words)),
        };
        Self { words, moves }
    }
}

impl Steps {
    fn new(board: &Board, color: Color, words: &[u64]) -> Self {
        let (mut starts, mut digits) = (vec![0], Vec::new());
        for &word in words {
            let position = raw::position(board.rules, !color, [0, 0, 0, word]);
            for to in each_bit(word) {
                let origins = each_bit(raw::origins(&position, to));
                digits.extend(origins.map(|from| board.digit(color, word ^ to ^ from).1 as u32));
            }
            starts.push(digits.len());
        }
        Self { starts, digits }
    }

    /// The digits that are one step from this one.
    #[inline(always)]
    pub(super) fn around(&self, digit: usize) -> &[u32] {
        &self.digits[self.starts[digit]..self.starts[digit + 1]]
    }
}

impl Flights {
    fn new(board: &Board, color: Color, words: &[u64]) -> Self {
        let (mut others, mut with_one_more) = (Vec::new(), Vec::new());
        for (digit, &word) in (0..).zip(words) {
            for king in each_bit(word) {
                let fewer = board.digit(color, word ^ king).1 as usize;
                others.push(fewer as u32);
                with_one_more.resize(with_one_more.len().max(fewer + 1), [0; 64]);
                with_one_more[fewer][king.trailing_zeros() as usize] = digit;
            }
        }
        Self {
            count: words[0].count_ones() as usize,
            others,
            with_one_more,
        }
    }

    /// Visits the digits from which the side that has just moved can have come to its `digit`.
    #[inline(always)]
    pub(super) fn before(&self, position: &Position, digit: usize, mut visit: impl FnMut(u32)) {
        let others = &self.others[digit * self.count..][..self.count];
        for (to, &others) in each_bit(raw::words(position)[3]).zip(others) {
            let digits = &self.with_one_more[others as usize];
            for from in each_bit(raw::origins(position, to)) {
                visit(digits[from.trailing_zeros() as usize % 64]);
            }
        }
    }
}

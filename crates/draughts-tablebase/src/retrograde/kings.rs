//! The placements of one side's kings, and how their digit changes when one of them moves.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use draughts_core::{Color, KingRange, Position, raw};

use super::steps::{Steps, one_step_before};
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
            KingRange::Short => KingMoves::Short(Steps::new(&words, |word| {
                let position = raw::position(board.rules, !color, [0, 0, 0, word]);
                let origins = move |to| raw::origins(&position, to);
                one_step_before(word, origins).map(|word| board.digit(color, word).1 as usize)
            })),
            _ => KingMoves::Flying(Flights::new(board, color, &words)),
        };
        Self { words, moves }
    }

    /// How many words it takes to [remember](Flights::before) which are closed among so many entries.
    pub(super) fn words_for(&self, entries: usize) -> usize {
        match &self.moves {
            KingMoves::Short(_) => 0,
            KingMoves::Flying(flights) => entries / self.words.len() * flights.fewer(),
        }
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

    /// How many ways there are to place all the kings but one.
    pub(super) fn fewer(&self) -> usize {
        self.with_one_more.len()
    }

    /// Visits the digits from which the side that has just moved can have come to its `digit`. `visit`
    /// says whether one needs no more visits. `closed` remembers that, in a word for each of the
    /// [`fewer`](Self::fewer) placements, with a bit for where the last king stands.
    #[inline(always)]
    pub(super) fn before(
        &self,
        position: &Position,
        digit: usize,
        closed: &[AtomicU64],
        mut visit: impl FnMut(u32) -> bool,
    ) {
        let others = &self.others[digit * self.count..][..self.count];
        for (to, &others) in each_bit(raw::words(position)[3]).zip(others) {
            let digits = &self.with_one_more[others as usize];
            let closed = &closed[others as usize];
            // If two threads write at once, some bits are lost. That costs only a needless visit.
            let mut known = closed.load(Relaxed);
            for from in each_bit(raw::origins(position, to) & !known) {
                known |= from * u64::from(visit(digits[from.trailing_zeros() as usize % 64]));
            }
            closed.store(known, Relaxed);
        }
    }
}

//! Which move to try first.

use draughts_core::{Color, Move, Square};

/// Above any rate in the history.
const ALWAYS: u32 = 1 << 12;

/// For each side, start and end: a moving average of how often the move was the best one.
#[derive(Clone)]
pub(crate) struct History(Vec<u16>);

impl History {
    pub(crate) fn new() -> Self {
        Self(vec![ALWAYS as u16 / 2; 2 * 100 * 100])
    }

    #[inline]
    fn index(turn: Color, mv: Move) -> usize {
        let number = |square: Square| usize::from(square.rank() * 10 + square.file());
        (usize::from(turn == Color::Black) * 100 + number(mv.from())) * 100 + number(mv.to())
    }

    /// Notes whether a move that was tried turned out best.
    #[inline]
    pub(super) fn learn(&mut self, turn: Color, mv: Move, was_best: bool) {
        let rate = &mut self.0[Self::index(turn, mv)];
        if was_best {
            *rate += (ALWAYS as u16 - *rate) / 32;
        } else {
            *rate -= *rate / 32;
        }
    }

    #[inline]
    pub(super) fn rank(&self, turn: Color, mv: Move, place: usize) -> Ranked {
        let mut merit = u32::from(self.0[Self::index(turn, mv)]);
        if mv.is_capture() {
            merit += ALWAYS * mv.victims().len() as u32;
        }
        Ranked(u64::from(merit) << 32 | place as u64)
    }
}

/// A move's place among the legal moves. The more promising compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(u64);

impl Ranked {
    #[inline]
    pub(super) fn first(place: usize) -> Self {
        Self(u64::MAX << 32 | place as u64)
    }

    #[inline]
    pub(super) fn place(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Brings the best of some moves to the front. Most nodes end after a move or two, so this beats
/// sorting.
#[inline]
pub(super) fn pick(moves: &mut [Ranked]) -> usize {
    let mut best = moves[0];
    for other in &mut moves[1..] {
        (best, *other) = (best.max(*other), best.min(*other));
    }
    moves[0] = best;
    best.place()
}

//! The workloads that the generator's benchmarks share.

use std::hint::black_box;

use draughts_core::{Position, Rules};

/// A random game is abandoned after this many plies.
pub(crate) const MAX_PLIES: u32 = 300;

/// The cheapest dice that will do (xorshift), so that the generator is what gets timed.
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn new() -> Self {
        Self(0x9e37_79b9_7f4a_7c15)
    }

    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        ((u128::from(self.0) * bound as u128) >> 64) as usize
    }
}

/// What a user's search does: lists the moves, picks one and plays it. Returns the plies played.
#[inline(never)]
pub(crate) fn random_games<R: Rules>(rules: R, games: u64) -> u64 {
    let (mut dice, mut plies) = (Dice::new(), 0);
    for _ in 0..games {
        let mut position = black_box(Position::new(rules));
        for _ in 0..MAX_PLIES {
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            position.play_unchecked(moves[dice.below(moves.len())]);
            plies += 1;
        }
    }
    plies
}

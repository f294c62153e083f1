//! The positions that the games of a pool could repeat.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use crate::movegen::Boards;
use crate::movegen::vector::{FULL, GameView};

/// One list for all games, because writing at its end is much quicker than writing in each game's own.
pub(super) struct Log {
    /// Each position, and the index of its game's position two plies earlier.
    entries: Vec<(Boards, usize)>,
    games: Box<[Run; FULL]>,
}

/// A game's reversible plies in a row.
#[derive(Clone, Copy, Default)]
struct Run {
    /// Its last two entries, the newer first.
    latest: [usize; 2],
    /// A bit by the hash of each of its positions, and the bits that several of them have.
    once: u64,
    twice: u64,
}

impl Log {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            games: Box::new([Run::default(); FULL]),
        }
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
    }

    /// Gives a game the same past as the one before it.
    pub(super) fn repeat(&mut self, number: usize) {
        self.games[number] = self.games[number - 1];
    }

    /// Adds a position for each game. In the same order, it sets a doubt for each that may have been
    /// there twice before, or is doubtful for another reason.
    #[inline(always)]
    pub(super) fn extend(
        &mut self,
        views: impl Iterator<Item = GameView>,
        doubts: &mut [bool; FULL],
        is_doubtful: impl Fn(GameView) -> bool,
    ) {
        let (games, first) = (&mut *self.games, self.entries.len());
        self.entries
            .extend(views.enumerate().map(move |(nth, view)| {
                let GameView {
                    number,
                    run,
                    boards,
                } = view;
                let game = &mut games[number];
                let mixed =
                    (boards.us ^ boards.them.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let (bit, [newer, older]) = (1 << (mixed >> 58), game.latest);
                let kept = |bits| select_unpredictable(run > 0, bits, 0);
                let (once, twice) = (kept(game.once), kept(game.twice));
                *game = Run {
                    latest: [first + nth, newer],
                    once: once | bit,
                    twice: twice | (once & bit),
                };
                doubts[nth % FULL] = (twice & bit != 0) | is_doubtful(view);
                (boards, older)
            }));
    }

    /// How often a game's last position has occurred in its run.
    pub(super) fn times(&self, number: usize, run: usize) -> u32 {
        let (last, mut earlier) = self.entries[self.games[number].latest[0]];
        let mut times = 1;
        for _ in 0..run / 2 {
            let boards;
            (boards, earlier) = self.entries[earlier];
            times += u32::from(boards == last);
        }
        times
    }
}

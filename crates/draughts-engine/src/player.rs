//! Whoever chooses moves.

use draughts_core::{Game, Move, Rules, Variant};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::Engine;

/// Chooses moves. Implement it to enter your own bot in a [`Match`](crate::Match).
///
/// ```
/// use draughts_core::{Game, Move, Rules};
/// use draughts_engine::Player;
///
/// struct Greedy;
///
/// impl<R: Rules> Player<R> for Greedy {
///     fn choose(&mut self, game: &Game<R>) -> Option<Move> {
///         game.legal_moves().into_iter().max_by_key(|mv| mv.victims().len())
///     }
/// }
/// ```
pub trait Player<R: Rules = Variant> {
    /// One of the game's legal moves. `None` resigns, and is the answer once the game is over.
    fn choose(&mut self, game: &Game<R>) -> Option<Move>;

    /// Called before each game of a match. A player that forgets the last game here, and takes all
    /// its randomness from `seed`, makes the match repeatable.
    fn new_game(&mut self, seed: u64) {
        let _ = seed;
    }
}

impl<R: Rules, P: Player<R> + ?Sized> Player<R> for Box<P> {
    fn choose(&mut self, game: &Game<R>) -> Option<Move> {
        (**self).choose(game)
    }

    fn new_game(&mut self, seed: u64) {
        (**self).new_game(seed);
    }
}

/// Plays any legal move, each as likely as the next.
#[derive(Clone, Debug)]
pub struct RandomPlayer(Xoshiro256PlusPlus);

impl RandomPlayer {
    /// The same seed gives the same choices.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl<R: Rules> Player<R> for RandomPlayer {
    fn choose(&mut self, game: &Game<R>) -> Option<Move> {
        game.legal_moves().choose(&mut self.0).copied()
    }

    fn new_game(&mut self, seed: u64) {
        *self = Self::new(seed);
    }
}

/// It plays a forced move at once, and never resigns.
impl<R: Rules> Player<R> for Engine {
    fn choose(&mut self, game: &Game<R>) -> Option<Move> {
        self.think(game).map(|report| report.best_move())
    }

    fn new_game(&mut self, seed: u64) {
        Engine::new_game(self, seed);
    }
}

//! Whoever chooses moves.

use draughts_core::{Action, Game, Move, Rules, Variant};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Engine, Fault, Reply, Tablebase, Turn};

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

    /// Called with the opening on the board, before any clock runs.
    ///
    /// # Errors
    /// If the player cannot play, which forfeits the game.
    fn begin_game(&mut self, game: &Game<R>, turn: &Turn) -> Result<(), Fault> {
        let _ = (game, turn);
        Ok(())
    }

    /// What a [`Referee`](crate::Referee) asks for on each turn. By default it is the move of
    /// [`choose`](Self::choose). Implement it to huff, demand a capture, read the clock or give a
    /// score. It is also asked when an oversight that could be punished has ended the game.
    ///
    /// # Errors
    /// If the player cannot go on, which forfeits the game.
    fn act(&mut self, game: &Game<R>, turn: &Turn) -> Result<Reply, Fault> {
        let _ = turn;
        Ok(Reply::new(self.choose(game).map(Action::Move)))
    }

    /// Called after each game. It has no outcome if it was called off.
    fn end_game(&mut self, game: &Game<R>) {
        let _ = game;
    }
}

impl<R: Rules, P: Player<R> + ?Sized> Player<R> for Box<P> {
    fn choose(&mut self, game: &Game<R>) -> Option<Move> {
        (**self).choose(game)
    }

    fn new_game(&mut self, seed: u64) {
        (**self).new_game(seed);
    }

    fn begin_game(&mut self, game: &Game<R>, turn: &Turn) -> Result<(), Fault> {
        (**self).begin_game(game, turn)
    }

    fn act(&mut self, game: &Game<R>, turn: &Turn) -> Result<Reply, Fault> {
        (**self).act(game, turn)
    }

    fn end_game(&mut self, game: &Game<R>) {
        (**self).end_game(game);
    }
}

/// Plays any legal move, each as likely as the next. In a match, each huff and the demand for an
/// overlooked capture is as likely as a move.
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

    fn act(&mut self, game: &Game<R>, _: &Turn) -> Result<Reply, Fault> {
        let (moves, huffable) = (game.legal_moves(), game.huffable());
        let mut actions = Vec::from_iter(moves.into_iter().map(Action::Move));
        actions.extend(huffable.iter().map(Action::Huff));
        actions.extend((!huffable.is_empty()).then_some(Action::DemandCapture));
        Ok(Reply::new(actions.choose(&mut self.0).copied()))
    }
}

/// It plays a forced move at once, and never resigns. A clock binds it besides its own limits. If
/// its tablebase turns out to be damaged, it [stops the match](crate::Stop::fail).
impl<R: Rules> Player<R> for Engine {
    fn choose(&mut self, game: &Game<R>) -> Option<Move> {
        self.think(game).map(|report| report.best_move())
    }

    fn new_game(&mut self, seed: u64) {
        Engine::new_game(self, seed);
    }

    fn begin_game(&mut self, game: &Game<R>, _: &Turn) -> Result<(), Fault> {
        self.check_weights(game.variant()).map_err(Fault::new)?;
        self.prepare(game.variant());
        Ok(())
    }

    fn act(&mut self, game: &Game<R>, turn: &Turn) -> Result<Reply, Fault> {
        let own = self.limits();
        if let Some(clock) = turn.clock() {
            let timed = own.with_clock(clock.left(), clock.control().increment());
            self.set_limits(timed.with_moves_to_go(clock.moves_to_go().unwrap_or(0)));
        }
        let (action, report) = self.decide(game, turn.stop()).unzip();
        self.set_limits(own);
        if let Some(error) = self.tablebase().and_then(Tablebase::fault) {
            turn.stop().fail(Fault::new(error));
        }
        let (reply, report) = (Reply::new(action), report.flatten());
        Ok(report.map_or(reply, |report| reply.with_score(report.score())))
    }
}

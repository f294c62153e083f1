//! A series of games between two players, on several threads.

mod ballot;
mod game;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{fmt, thread};

use draughts_core::{Rules, Variant};
use match_table::{Seat, Table};
use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

pub use ballot::ballot;
pub use game::MatchGame;

use crate::Player;

const MOST_THREADS: usize = 1024;

/// The terms of a series in which each balloted opening is played once from each side.
///
/// English and Giveaway draw from the three-move deck, and other rules from four random plies that
/// lose no material. An illegal move forfeits the game. Under rules with no move limit, a game is
/// drawn after 100 plies without a capture or a man's advance.
///
/// With players that are repeatable, the games depend on the seed and not on the threads.
///
/// ```
/// use draughts_core::English;
/// use draughts_engine::{Engine, Limits, Match, RandomPlayer};
/// use match_table::{Decision, Sprt, Table};
///
/// let mut table = Table::builder("engine", "random").with_paired(true).build()?;
/// let sprt = Sprt::new(0.0, 100.0)?;
/// let games = Match::new(English, 200).play(|| Engine::new(Limits::depth(4)), || RandomPlayer::new(0));
/// for game in games {
///     game.record(&mut table)?;
///     if sprt.decide(&table.statistics()) != Decision::Continue {
///         break;
///     }
/// }
/// assert_eq!(sprt.decide(&table.statistics()), Decision::Accept);
/// # Ok::<(), match_table::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Match<R = Variant> {
    rules: R,
    games: u64,
    seed: u64,
    threads: usize,
    played: u64,
    first_mover: Seat,
}

impl<R: Rules> Match<R> {
    /// So many games, with seed 0, on all cores. [`Seat::One`] has the first move in game 1.
    pub fn new(rules: R, games: u64) -> Self {
        Self {
            rules,
            games,
            seed: 0,
            threads: 0,
            played: 0,
            first_mover: Seat::One,
        }
    }

    /// Sets the seed of the ballot and of the players.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many games are played at once. 0 is one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Plays the games that come after those in a table. With the same seed, they are the ones
    /// that an unbroken match would have gone on to.
    #[must_use]
    pub fn following(self, table: &Table) -> Self {
        Self {
            played: table.standing().played(),
            first_mover: table.first_mover(),
            ..self
        }
    }

    /// Starts the games. Each thread makes its own two players: `one` for [`Seat::One`], and `two`.
    pub fn play<A: Player<R>, B: Player<R>>(
        self,
        one: impl Fn() -> A + Send + Sync + 'static,
        two: impl Fn() -> B + Send + Sync + 'static,
    ) -> MatchGames<R> {
        let shared = Arc::new((Mutex::new(self.fixtures()), one, two));
        let called_off = Arc::new(AtomicBool::new(false));
        let threads = NonZeroUsize::new(self.threads).or(thread::available_parallelism().ok());
        let threads = threads.map_or(1, usize::from).min(MOST_THREADS);
        let (sender, receiver) = mpsc::sync_channel(threads);
        for _ in (0..self.games).take(threads) {
            let (shared, called_off, sender) = (shared.clone(), called_off.clone(), sender.clone());
            thread::spawn(move || {
                let (fixtures, one, two) = &*shared;
                let next = || fixtures.lock().ok()?.next();
                let work = || -> Option<()> {
                    let (mut one, mut two) = (one(), two());
                    loop {
                        let (game, seeds) = next()?;
                        one.new_game(seeds[0]);
                        two.new_game(seeds[1]);
                        sender
                            .send(Ok(game.play([&mut one, &mut two], &called_off)?))
                            .ok()?;
                    }
                };
                if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(work)) {
                    let _ = sender.send(Err(cause));
                }
            });
        }
        MatchGames {
            receiver: Mutex::new(receiver),
            early: BTreeMap::new(),
            next: self.played + 1,
            called_off,
        }
    }

    /// The games to play, each with a seed for either player.
    fn fixtures(self) -> impl Iterator<Item = (MatchGame<R>, [u64; 2])> + Send {
        let mut seeds = SplitMix64::seed_from_u64(self.seed);
        let seats = [self.first_mover, self.first_mover.other()];
        let openings = ballot::openings(self.rules, self.seed);
        let games = openings.flat_map(move |opening| seats.map(|seat| (seat, opening.clone())));
        let fixtures = (1..=self.played.saturating_add(self.games)).zip(games);
        let fixtures = fixtures.map(move |(number, (seat, game))| {
            (
                MatchGame::new(number, seat, game),
                seats.map(|_| seeds.next_u64()),
            )
        });
        fixtures.filter(move |(game, _)| game.number() > self.played)
    }
}

/// The games of a [`Match`] as they finish, in order. Dropping it calls the rest off: each thread
/// ends after the move that it is on. If a player panics, so does `next`.
#[must_use = "dropping it calls the match off"]
pub struct MatchGames<R: Rules = Variant> {
    /// The lock is only there to make this `Sync`.
    receiver: Mutex<mpsc::Receiver<thread::Result<MatchGame<R>>>>,
    /// Games that finished before an earlier one.
    early: BTreeMap<u64, MatchGame<R>>,
    next: u64,
    called_off: Arc<AtomicBool>,
}

impl<R: Rules> Iterator for MatchGames<R> {
    type Item = MatchGame<R>;

    fn next(&mut self) -> Option<Self::Item> {
        let receiver = self
            .receiver
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        while !self.early.contains_key(&self.next) {
            let game = receiver
                .recv()
                .ok()?
                .unwrap_or_else(|cause| panic::resume_unwind(cause));
            self.early.insert(game.number(), game);
        }
        self.next += 1;
        self.early.remove(&(self.next - 1))
    }
}

impl<R: Rules> Drop for MatchGames<R> {
    fn drop(&mut self) {
        self.called_off.store(true, Ordering::Relaxed);
    }
}

impl<R: Rules> fmt::Debug for MatchGames<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MatchGames")
            .field("next", &self.next)
            .finish_non_exhaustive()
    }
}

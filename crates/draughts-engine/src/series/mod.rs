//! A series of games between two players, on several threads.

mod adjudication;
mod ballot;
mod clock;
mod game;
mod games;
mod opening;
mod referee;
mod turn;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::thread;

use draughts_core::{Game, Rules, Variant};
use match_table::{Seat, Table};

pub use adjudication::{Adjudication, Scores};
pub use ballot::{ballot, openings};
pub use clock::{Clock, TimeControl};
pub use game::{MatchGame, Thought};
pub use games::MatchGames;
pub use opening::read_opening;
pub use referee::Referee;
pub use turn::{Fault, Reply, Turn};

use crate::Player;
use opening::{opening_text, text_hash};

const MOST_THREADS: usize = 1024;

/// The terms of a series in which each balloted opening is played once from each side.
///
/// It draws its [`openings`] by lot and uses none twice. A pair of games of which one repeats an
/// earlier game, move for move, is set aside, and another is played. If no opening is left, the
/// match [ends early](MatchGames::ran_out_of_openings). A [`Referee`] runs each game.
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
    /// The hash of the text of the last opening that was played.
    last_opening: Option<u64>,
    referee: Referee,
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
            last_opening: None,
            referee: Referee::new(),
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

    /// Sets the clocks and the adjudication.
    #[must_use]
    pub fn with_referee(self, referee: Referee) -> Self {
        Self { referee, ..self }
    }

    /// Plays the games that come after those in a table. With the same seed, they are the ones
    /// that an unbroken match would have gone on to. It keeps only the place that the table has
    /// reached, so past the [`ballot`] it cannot tell the rare pair that repeats a game of the
    /// table. [`play_from`](Self::play_from) can, if the table has the games' fingerprints.
    #[must_use]
    pub fn following(self, table: &Table) -> Self {
        let last_opening = table.rows().next_back().and_then(|row| row.opening());
        Self {
            last_opening: last_opening.map(text_hash),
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
        let pairs = usize::try_from(self.played / 2).unwrap_or(usize::MAX);
        let rest = openings(self.rules, self.seed).skip(pairs + self.pairs_set_aside());
        MatchGames::start(self, Box::new(rest), HashSet::new(), one, two)
    }

    /// As [`play`](Self::play), with these openings, and after the games of a table. An opening is
    /// passed over if the table or an earlier one has its position, or if its game is over.
    ///
    /// ```
    /// use draughts_core::English;
    /// use draughts_engine::{Match, RandomPlayer, read_opening};
    /// use match_table::Table;
    ///
    /// let book = ["11-15", "9-13", "11-15"].map(|text| read_opening(English, text).unwrap());
    /// let (table, random) = (Table::new("A", "B")?, || RandomPlayer::new(0));
    /// let mut games = Match::new(English, 10).play_from(book.into_iter(), &table, random, random);
    /// assert_eq!(games.by_ref().count(), 4);
    /// assert!(games.ran_out_of_openings());
    /// # Ok::<(), match_table::Error>(())
    /// ```
    pub fn play_from<A: Player<R>, B: Player<R>>(
        self,
        openings: impl Iterator<Item = Game<R>> + Send + 'static,
        table: &Table,
        one: impl Fn() -> A + Send + Sync + 'static,
        two: impl Fn() -> B + Send + Sync + 'static,
    ) -> MatchGames<R> {
        let read = |text| read_opening(self.rules, text);
        let earlier = table.rows().filter_map(|row| read(row.opening()?));
        let mut used = HashSet::<_>::from_iter(earlier.map(|game| *game.position()));
        let unused =
            move |game: &Game<R>| game.outcome().is_none() && used.insert(*game.position());
        let unfinished = table.rows().next_back().filter(|row| row.number() % 2 == 1);
        let unfinished = unfinished.and_then(|row| read(row.opening()?));
        let openings = unfinished.into_iter().chain(openings.filter(unused));

        let key = |row: match_table::Row<'_>| Some((row.fingerprint()?, (row.number() - 1) % 2));
        let seen = table.rows().filter_map(key).collect();
        MatchGames::start(self.following(table), Box::new(openings), seen, one, two)
    }

    /// How much further on than its number the last opening played stands in the ballot.
    fn pairs_set_aside(&self) -> usize {
        let Some(last) = self.last_opening else {
            return 0;
        };
        let due = usize::try_from((self.played - 1) / 2).unwrap_or(usize::MAX);
        let mut near = openings(self.rules, self.seed).skip(due).take(due / 8);
        let found = near.position(|game| text_hash(&opening_text(&game)) == last);
        found.unwrap_or(0)
    }

    fn threads(&self) -> usize {
        let threads = NonZeroUsize::new(self.threads).or(thread::available_parallelism().ok());
        let games = usize::try_from(self.games).unwrap_or(usize::MAX);
        threads.map_or(1, usize::from).min(MOST_THREADS).min(games)
    }
}

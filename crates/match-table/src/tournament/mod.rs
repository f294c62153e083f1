//! A tournament in memory.

mod cross_table;
mod pairing;
mod placing;
mod ratings;
mod schedule;
mod stored;

use std::collections::HashMap;

pub use pairing::Pairing;
pub use placing::Placing;
pub use schedule::Format;

use crate::{Error, GameReport, GameResult, Seat, Terms, text};
use schedule::Meeting;

/// A tournament between many players. Its games are numbered from 1, and may be played in any order.
///
/// A player is known by name, or by an index in the order that they were named. A call that returns
/// an error changes nothing. `Display` gives the cross table.
///
/// ```
/// use match_table::{Format, Tournament};
///
/// let mut club = Tournament::new(["Alice", "Ben", "Cai"], Format::RoundRobin, 1)?;
/// club.win("Cai", "Alice")?;
/// club.draw("Alice", "Ben")?;
/// let leader = club.standings()[0];
/// assert_eq!((club.name(leader.player()), leader.points()), ("Cai", 1.0));
/// assert_eq!(club.open_pairings().count(), 1);
/// # Ok::<(), match_table::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tournament {
    names: Vec<String>,
    format: Format,
    cycles: u64,
    cycle: Vec<Meeting>,
    pub(crate) terms: Terms,
    /// Each game's number and report, in the order that they were recorded.
    results: Vec<(u64, GameReport)>,
    /// Where each game is in `results`.
    places: HashMap<u64, usize>,
}

impl Tournament {
    /// The most players that a tournament can have.
    pub const MOST_PLAYERS: usize = crate::limits::MOST_PLAYERS;
    /// The most games that a new tournament can have, all together.
    pub const MOST_GAMES: u64 = crate::limits::MOST_GAMES;

    /// A tournament in which each pair that meets plays so many games, with alternate first moves.
    ///
    /// # Errors
    ///
    /// A name is refused as in [`Table::new`](crate::Table::new), there are fewer than two players
    /// or no games, or there are too many of either.
    pub fn new(
        names: impl IntoIterator<Item = impl AsRef<str>>,
        format: Format,
        games_per_pair: u64,
    ) -> Result<Self, Error> {
        let new = Self::of_any_length(names, format, games_per_pair)?;
        (new.games() <= Self::MOST_GAMES)
            .then_some(new)
            .ok_or(Error::TournamentSize)
    }

    /// A stored tournament may have the most games for each pair.
    pub(crate) fn of_any_length(
        names: impl IntoIterator<Item = impl AsRef<str>>,
        format: Format,
        games_per_pair: u64,
    ) -> Result<Self, Error> {
        let names = names.into_iter().take(Self::MOST_PLAYERS + 1);
        let names: Vec<_> =
            (names.map(|name| text::name(name.as_ref()))).collect::<Result<_, _>>()?;
        if !(2..=Self::MOST_PLAYERS).contains(&names.len())
            || !(1..=Self::MOST_GAMES).contains(&games_per_pair)
        {
            return Err(Error::TournamentSize);
        }
        let mut by_key = HashMap::new();
        for name in &names {
            if let Some(one) = by_key.insert(text::key(name), name) {
                let (one, two) = (one.clone(), name.clone());
                return Err(Error::SameNames { one, two });
            }
        }
        Ok(Self {
            cycle: schedule::cycle(format, names.len()),
            names,
            format,
            cycles: games_per_pair,
            terms: Terms::default(),
            results: Vec::new(),
            places: HashMap::new(),
        })
    }

    /// The players' names, in the order that they were given.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// A player's name.
    ///
    /// # Panics
    ///
    /// If there is no player of that index.
    pub fn name(&self, player: usize) -> &str {
        &self.names[player]
    }

    /// Finds a player by name, whatever its case and spacing.
    ///
    /// # Errors
    ///
    /// Nobody has that name. The message lists the players.
    pub fn player(&self, name: &str) -> Result<usize, Error> {
        let found = self.names().position(|own| own == name).or_else(|| {
            let key = text::key(name);
            self.names().position(|own| text::key(own) == key)
        });
        found.ok_or_else(|| Error::NotEntered {
            name: name.to_owned(),
            players: self.names.clone(),
        })
    }

    /// Who meets whom.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How many games each pair that meets is to play.
    pub fn games_per_pair(&self) -> u64 {
        self.cycles
    }

    /// How many games there are, played or not.
    pub fn games(&self) -> u64 {
        self.cycles * self.cycle.len() as u64
    }

    /// How many games have their result.
    pub fn played(&self) -> u64 {
        self.results.len() as u64
    }

    /// Whether every game has its result.
    pub fn is_over(&self) -> bool {
        self.played() == self.games()
    }

    /// The conditions that its games are played under.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The same, to add to.
    pub fn terms_mut(&mut self) -> &mut Terms {
        &mut self.terms
    }

    /// Records a win in the first open game between two players.
    ///
    /// # Errors
    ///
    /// As [`Tournament::next_between`].
    pub fn win(&mut self, winner: &str, loser: &str) -> Result<(), Error> {
        let game = self.next_between(winner, loser)?;
        let seat = game.seat(self.player(winner)?).unwrap_or(Seat::One);
        self.record(game.number(), GameResult::Win(seat))
    }

    /// Records a draw in the first open game between two players.
    ///
    /// # Errors
    ///
    /// As [`Tournament::next_between`].
    pub fn draw(&mut self, one: &str, two: &str) -> Result<(), Error> {
        self.record(self.next_between(one, two)?.number(), GameResult::Draw)
    }

    /// Records a game by its number, with a [`GameResult`] or a whole [`GameReport`]. In either,
    /// [`Seat::One`] is the player who had the first move.
    ///
    /// # Errors
    ///
    /// No open game has that number, or a text is blank.
    pub fn record(&mut self, game: u64, report: impl Into<GameReport>) -> Result<(), Error> {
        if self
            .pairing(game)
            .is_none_or(|game| game.result().is_some())
        {
            return Err(Error::NotOpen { game });
        }
        let report = report.into();
        report.check()?;
        self.places.insert(game, self.results.len());
        self.results.push((game, report));
        Ok(())
    }

    /// Takes back the result that was recorded last, and returns the number of its game.
    ///
    /// # Errors
    ///
    /// No game has been played.
    pub fn undo(&mut self) -> Result<u64, Error> {
        let (game, _) = self.results.pop().ok_or(Error::NothingToUndo)?;
        self.places.remove(&game);
        Ok(game)
    }
}

//! One game of a tournament.

use std::fmt;

use super::Tournament;
use super::schedule::Meeting;
use crate::printable::printable;
use crate::{Error, GameReport, GameResult, Seat};

/// A view of one game of a [`Tournament`], played or not. [`Seat::One`] has the first move.
#[derive(Clone, Copy)]
pub struct Pairing<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) number: u64,
}

impl<'a> Pairing<'a> {
    /// The game's number, from 1.
    pub fn number(self) -> u64 {
        self.number
    }

    /// Its round, from 1. Nobody has two games in a round.
    pub fn round(self) -> u64 {
        let rounds = self
            .tournament
            .cycle
            .last()
            .map_or(0, |last| last.round + 1);
        (self.cycle() - 1) * rounds + self.meeting().round + 1
    }

    /// Which of the games between these two players it is, from 1.
    pub fn cycle(self) -> u64 {
        (self.number - 1) / self.tournament.cycle.len() as u64 + 1
    }

    /// The index of the player in a seat.
    pub fn player(self, seat: Seat) -> usize {
        let is_return = self.cycle().is_multiple_of(2);
        self.meeting().players[seat.index() ^ usize::from(is_return)]
    }

    /// The seat of a player, if this is one of that player's games.
    pub fn seat(self, player: usize) -> Option<Seat> {
        (Seat::BOTH.into_iter()).find(|&seat| self.player(seat) == player)
    }

    /// The name of the player in a seat.
    pub fn name(self, seat: Seat) -> &'a str {
        self.tournament.name(self.player(seat))
    }

    /// The result, or `None` while the game is open.
    pub fn result(self) -> Option<GameResult> {
        Some(self.report()?.result)
    }

    /// The opening that was drawn.
    pub fn opening(self) -> Option<&'a str> {
        self.report()?.opening.as_deref()
    }

    /// How the game ended, in words for people.
    pub fn ending(self) -> Option<&'a str> {
        self.report()?.ending.as_deref()
    }

    /// How the game ended, in one word for programs.
    pub fn reason(self) -> Option<&'a str> {
        self.report()?.reason.as_deref()
    }

    /// Its [fingerprint](GameReport::with_fingerprint).
    pub fn fingerprint(self) -> Option<u64> {
        self.report()?.fingerprint
    }

    fn report(self) -> Option<&'a GameReport> {
        let place = self.tournament.places.get(&self.number)?;
        Some(&self.tournament.results[*place].1)
    }

    fn meeting(self) -> Meeting {
        let cycle = &self.tournament.cycle;
        cycle[((self.number - 1) % cycle.len() as u64) as usize]
    }
}

/// As in `Round 2, game 3: Ben - Alice, Ben won`, with the first mover first.
impl fmt::Display for Pairing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [one, two] = Seat::BOTH.map(|seat| self.name(seat));
        let (round, game) = (self.round(), self.number);
        write!(f, "Round {round}, game {game}: {one} - {two}")?;
        match self.result() {
            Some(GameResult::Win(seat)) => write!(f, ", {} won", self.name(seat))?,
            Some(GameResult::Draw) => f.write_str(", drawn")?,
            None => {}
        }
        let ending = self.ending().map(printable);
        ending.map_or(Ok(()), |ending| write!(f, " ({ending})"))
    }
}

impl fmt::Debug for Pairing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pairing({self})")
    }
}

impl Tournament {
    /// The game of this number, if there is one.
    pub fn pairing(&self, game: u64) -> Option<Pairing<'_>> {
        (1..=self.games()).contains(&game).then(|| self.at(game))
    }

    /// Every game, round by round.
    pub fn pairings(&self) -> impl Iterator<Item = Pairing<'_>> {
        (1..=self.games()).map(|game| self.at(game))
    }

    /// The games that have no result yet, round by round.
    pub fn open_pairings(&self) -> impl Iterator<Item = Pairing<'_>> {
        self.pairings().filter(|game| game.result().is_none())
    }

    /// The games that have their result, in the order that they were recorded.
    pub fn closed_pairings(&self) -> impl DoubleEndedIterator<Item = Pairing<'_>> {
        self.results.iter().map(|&(game, _)| self.at(game))
    }

    /// The first open game between two players.
    ///
    /// # Errors
    ///
    /// A name is unknown, or the two have no game left to play.
    pub fn next_between(&self, one: &str, two: &str) -> Result<Pairing<'_>, Error> {
        let [one, two] = [self.player(one)?, self.player(two)?];
        let meets = |meeting: &Meeting| [[one, two], [two, one]].contains(&meeting.players);
        let first = self.cycle.iter().position(meets).into_iter();
        let games =
            first.flat_map(|first| (first as u64 + 1..=self.games()).step_by(self.cycle.len()));
        let open = games
            .map(|game| self.at(game))
            .find(|game| game.result().is_none());
        open.ok_or_else(|| Error::NoGameLeft {
            one: self.names[one].clone(),
            two: self.names[two].clone(),
        })
    }
}

impl Tournament {
    pub(super) fn at(&self, number: u64) -> Pairing<'_> {
        let tournament = self;
        Pairing { tournament, number }
    }
}

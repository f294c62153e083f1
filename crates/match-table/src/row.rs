//! One game of the series.

use std::fmt;

use crate::report::is_walkover;
use crate::{Seat, Table};

/// How a game was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameResult {
    /// This player won.
    Win(Seat),
    /// Nobody won.
    Draw,
}

impl GameResult {
    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Self::Win(seat) => Some(seat),
            Self::Draw => None,
        }
    }

    /// What the game is worth to [`Seat::One`], in half points.
    pub(crate) const fn half_points(self) -> usize {
        match self {
            Self::Win(Seat::Two) => 0,
            Self::Draw => 1,
            Self::Win(Seat::One) => 2,
        }
    }
}

/// What a row holds besides its result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Details {
    pub(crate) begun: bool,
    pub(crate) opening: Option<String>,
    pub(crate) ending: Option<String>,
    pub(crate) reason: Option<String>,
    pub(crate) fingerprint: Option<u64>,
    pub(crate) notes: Vec<String>,
}

impl Details {
    pub(crate) const EMPTY: &'static Self = &Self {
        begun: false,
        opening: None,
        ending: None,
        reason: None,
        fingerprint: None,
        notes: Vec::new(),
    };

    pub(crate) fn is_walkover(&self) -> bool {
        is_walkover([&self.ending, &self.reason], self.fingerprint)
    }
}

/// A game that has its result. The details are boxed so that a bare result takes 16 bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Closed {
    pub(crate) result: GameResult,
    pub(crate) is_repeat: bool,
    pub(crate) details: Option<Box<Details>>,
}

/// A view of one game of a [`Table`], closed or open.
///
/// Text comes back as it was written, control characters included. The table's `Display` is the
/// form that is safe on a terminal.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(crate) table: &'a Table,
    pub(crate) index: usize,
}

impl<'a> Row<'a> {
    /// The game's number, from 1.
    pub fn number(self) -> u64 {
        self.index as u64 + 1
    }

    /// Who has the first move in this game.
    pub fn first_mover(self) -> Seat {
        let first = self.table.first_mover();
        if self.index.is_multiple_of(2) {
            first
        } else {
            first.other()
        }
    }

    /// The result, or `None` while the game is open.
    pub fn result(self) -> Option<GameResult> {
        self.table.closed.get(self.index).map(|game| game.result)
    }

    /// Whether the row was marked with [`Table::begin`].
    pub fn has_begun(self) -> bool {
        self.details().begun
    }

    /// The opening drawn. The second game of a pair has the opening of the first.
    pub fn opening(self) -> Option<&'a str> {
        let own = self.details().opening.as_deref();
        own.or_else(|| self.first_of_pair()?.opening())
    }

    /// How the game ended, as given to [`Table::record_with_ending`].
    pub fn ending(self) -> Option<&'a str> {
        self.details().ending.as_deref()
    }

    /// How the game ended, as given to [`GameReport::with_reason`](crate::GameReport::with_reason).
    pub fn reason(self) -> Option<&'a str> {
        self.details().reason.as_deref()
    }

    /// Its [fingerprint](crate::GameReport::with_fingerprint).
    pub fn fingerprint(self) -> Option<u64> {
        self.details().fingerprint
    }

    /// Whether an earlier game has its fingerprint and its first mover.
    pub fn is_repeat(self) -> bool {
        (self.table.closed.get(self.index)).is_some_and(|game| game.is_repeat)
    }

    /// The notes, oldest first.
    pub fn notes(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.details().notes.iter().map(String::as_str)
    }

    /// The game before, if this one is the second of a pair.
    pub(crate) fn first_of_pair(self) -> Option<Self> {
        (self.table.is_paired() && self.index % 2 == 1).then(|| Self {
            index: self.index - 1,
            ..self
        })
    }

    pub(crate) fn details(self) -> &'a Details {
        match self.table.closed.get(self.index) {
            Some(game) => game.details.as_deref().unwrap_or(Details::EMPTY),
            None => &self.table.open,
        }
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Row")
            .field("number", &self.number())
            .field("result", &self.result())
            .field("details", self.details())
            .finish()
    }
}

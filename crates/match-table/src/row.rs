//! One game of the series.

use std::fmt;

use crate::result::Details;
use crate::{Error, GameResult, Seat, Table, text};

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

impl Table {
    /// The closed games, in order.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator {
        (0..self.closed.len()).map(|index| self.row_at(index))
    }

    /// The game to be played next, or `None` when the series is over.
    pub fn open_row(&self) -> Option<Row<'_>> {
        (!self.standing.is_over()).then(|| self.row_at(self.closed.len()))
    }

    pub(super) fn row_at(&self, index: usize) -> Row<'_> {
        Row { table: self, index }
    }
}

impl Table {
    /// Sets the opening drawn for the open game.
    ///
    /// # Errors
    ///
    /// The series is over, the text is blank, or this is the second game of a pair and the first
    /// had another opening.
    pub fn set_opening(&mut self, opening: &str) -> Result<(), Error> {
        let first = self.require_open()?.first_of_pair();
        let opening = text::entry(opening)?;
        if let Some(expected) = first.and_then(Row::opening).filter(|&due| due != opening) {
            return Err(Error::OpeningDiffers {
                expected: expected.to_owned(),
            });
        }
        self.open.opening = Some(opening);
        Ok(())
    }

    pub(super) fn require_open(&self) -> Result<Row<'_>, Error> {
        self.open_row().ok_or(Error::SeriesOver)
    }
}

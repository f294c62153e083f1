//! The tournament on disk.

use std::path::Path;

use crate::file::{self, Stored};
use crate::{Error, FileError, ParseError, Tournament};

impl Tournament {
    /// Reads a tournament file.
    ///
    /// # Errors
    ///
    /// As [`Table::load`](crate::Table::load).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        file::load(path.as_ref())
    }

    /// Writes the tournament to a new file, atomically.
    ///
    /// # Errors
    ///
    /// As [`Table::create`](crate::Table::create).
    pub fn create(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        file::create(self, path.as_ref())
    }

    /// Reads a tournament file, changes the tournament, saves it atomically and returns it. Other
    /// writers wait their turn, so no change is lost.
    ///
    /// # Errors
    ///
    /// As [`Table::update`](crate::Table::update).
    pub fn update(
        path: impl AsRef<Path>,
        change: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Self, FileError> {
        file::update(path.as_ref(), change)
    }

    /// Writes the tournament to a file, atomically, in place of any tournament that is there.
    ///
    /// # Errors
    ///
    /// As [`Table::save`](crate::Table::save).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        file::overwrite(self, path.as_ref())
    }
}

impl Stored for Tournament {
    fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        Self::from_json(bytes)
    }

    fn text(&self) -> String {
        self.to_json()
    }
}

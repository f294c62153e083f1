//! The table on disk.

use std::io::{self, Read};
use std::path::Path;

use atomic_save::Turn;

use crate::{Error, FileError, ParseError, Table, format};

/// No table's file is larger. Ten million games with their openings would fit.
const MOST_BYTES: u64 = 2 << 30;

impl Table {
    /// Reads a table file.
    ///
    /// # Errors
    ///
    /// The file cannot be read, is over 2 GiB, is damaged or inconsistent, or comes from a newer version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        load(path.as_ref())
    }

    /// Writes the table to a new file, atomically.
    ///
    /// # Errors
    ///
    /// Something is already at that path, or the file cannot be written.
    pub fn create(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        create(self, path.as_ref())
    }

    /// Reads a table file, changes the table, saves it atomically and returns it.
    ///
    /// Other writers, in any thread or process, wait their turn, so no change is lost. If `change`
    /// itself writes to this file, that write fails. A symbolic link is followed, and the
    /// file keeps its permissions.
    ///
    /// ```
    /// use match_table::Table;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("club.json");
    /// Table::new("Alice", "Ben")?.create(&path)?;
    /// let table = Table::update(&path, |table| table.win("ben"))?;
    /// assert_eq!(table, Table::load(&path)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Table::load`], or `change` fails, or the file cannot be written.
    pub fn update(
        path: impl AsRef<Path>,
        change: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Self, FileError> {
        update(path.as_ref(), change)
    }

    /// Writes the table to a file, atomically, in place of any table that is there.
    ///
    /// That includes results which others have recorded since this table was read. Where there may
    /// be other writers, use [`Table::update`].
    ///
    /// # Errors
    ///
    /// The file exists and [`Table::load`] would refuse it, or it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        overwrite(self, path.as_ref())
    }
}

/// What is kept in a JSON file.
pub(crate) trait Stored: Clone {
    fn parse(bytes: &[u8]) -> Result<Self, ParseError>;
    fn text(&self) -> String;
}

impl Stored for Table {
    fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        Self::from_json(bytes)
    }

    fn text(&self) -> String {
        self.to_json()
    }
}

pub(crate) fn load<T: Stored>(path: &Path) -> Result<T, FileError> {
    let unusable = |cause| FileError::Parse {
        path: path.into(),
        cause,
    };
    let (mut file, mut bytes) = (atomic_save::open(path)?, Vec::new());
    if file.metadata()?.len() > MOST_BYTES {
        return Err(unusable(format::faults::damaged(
            "it is over 2 GiB, and no table is so large",
        )));
    }
    (&mut file).take(1024).read_to_end(&mut bytes)?;
    format::check_start(&bytes).map_err(unusable)?;
    file.read_to_end(&mut bytes)?;
    T::parse(&bytes).map_err(unusable)
}

pub(crate) fn create<T: Stored>(value: &T, path: &Path) -> Result<(), FileError> {
    Ok(atomic_save::create(path, |out| {
        out.write_all(value.text().as_bytes())
    })?)
}

pub(crate) fn update<T: Stored>(
    path: &Path,
    change: impl FnOnce(&mut T) -> Result<(), Error>,
) -> Result<T, FileError> {
    let turn = Turn::wait(path)?;
    let mut value = load(path)?;
    change(&mut value)?;
    turn.replace(|out| out.write_all(value.text().as_bytes()))?;
    Ok(value)
}

pub(crate) fn overwrite<T: Stored>(value: &T, path: &Path) -> Result<(), FileError> {
    if !path.exists() {
        match create(value, path) {
            Err(FileError::Io(error)) if error.kind() == io::ErrorKind::AlreadyExists => {}
            done => return done,
        }
    }
    let replaced = update(path, |old: &mut T| {
        old.clone_from(value);
        Ok(())
    });
    replaced.map(drop)
}

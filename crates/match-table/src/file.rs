//! The table on disk.
//!
//! A save writes a temporary file beside the table, syncs it, renames it over the table and syncs
//! the folder. Readers therefore need no lock. Writers hold one from their read to their rename.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::{Error, FileError, Table};

impl Table {
    /// Reads a table file.
    ///
    /// # Errors
    ///
    /// The file cannot be read, is damaged or inconsistent, or comes from a newer version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let bytes = require_file(path).and_then(|()| fs::read(path));
        Self::from_json(bytes.map_err(|source| cannot_read(path, source))?).map_err(|source| {
            FileError::Parse {
                path: path.into(),
                source,
            }
        })
    }

    /// Writes the table to a new file, atomically.
    ///
    /// # Errors
    ///
    /// Something is already at that path, or the file cannot be written.
    pub fn create(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        let written = temporary(path).and_then(|file| {
            self.write_synced(&file)?;
            Ok(file.persist_noclobber(path)?)
        });
        match written {
            Ok(_) => sync_folder(path),
            Err(_) if path.symlink_metadata().is_ok() => {
                Err(FileError::Exists { path: path.into() })
            }
            Err(source) => Err(cannot_write(path, source)),
        }
    }

    /// Reads a table file, changes the table, saves it atomically and returns it.
    ///
    /// Other writers, in any thread or process, wait their turn, so no change is lost. For the same
    /// reason `change` must not itself write to this file. A symbolic link is followed, and the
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
        let path = path.as_ref();
        let target = require_file(path).and_then(|()| fs::canonicalize(path));
        let target = target.map_err(|source| cannot_read(path, source))?;
        let _lock = lock(&target).map_err(|source| cannot_write(path, source))?;
        let mut table = Self::load(path)?;
        change(&mut table)?;
        table
            .replace(&target)
            .map_err(|source| cannot_write(path, source))?;
        sync_folder(&target)?;
        Ok(table)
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
        let path = path.as_ref();
        if !path.exists() {
            match self.create(path) {
                Err(FileError::Exists { .. }) => {}
                done => return done,
            }
        }
        Self::update(path, |table| {
            table.clone_from(self);
            Ok(())
        })
        .map(drop)
    }

    /// The caller holds the lock on `target`.
    fn replace(&self, target: &Path) -> io::Result<()> {
        // Under the lock one name will do, so what a killed writer left is cleared by the next.
        let name = hidden_name(target, ".saving");
        let _ = fs::remove_file(target.with_file_name(&name));
        let file = tempfile::Builder::new()
            .prefix(&name)
            .rand_bytes(0)
            .tempfile_in(folder(target));
        // That name may be too long, or taken.
        let file = file.or_else(|_| temporary(target))?;
        copy_access(&fs::metadata(target)?, file.as_file())?;
        self.write_synced(&file)?;
        file.persist(target)?;
        Ok(())
    }

    fn write_synced(&self, file: &NamedTempFile) -> io::Result<()> {
        file.as_file().write_all(self.to_json().as_bytes())?;
        file.as_file().sync_all()
    }
}

/// Waits to be the only writer. The lock goes when the handle is dropped or the process dies.
#[cfg(unix)]
fn lock(target: &Path) -> io::Result<File> {
    use std::os::unix::fs::MetadataExt;

    loop {
        let file = File::options().write(true).open(target)?;
        match file.lock() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            locked => locked?,
        }
        // While this one waited, another writer may have put a new file in its place.
        let (held, current) = (file.metadata()?, fs::metadata(target)?);
        if (held.dev(), held.ino()) == (current.dev(), current.ino()) {
            return Ok(file);
        }
    }
}

/// A lock on the table itself would shut readers out here, so it is taken on a file alongside.
#[cfg(not(unix))]
fn lock(target: &Path) -> io::Result<File> {
    let path = target.with_file_name(hidden_name(target, ".lock"));
    let file = File::options()
        .append(true)
        .read(true)
        .create(true)
        .open(path)?;
    file.lock()?;
    Ok(file)
}

/// Gives a replacement the old file's permissions and, where this process may, its group and owner.
fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}

/// A temporary file beside `path`, with the permissions of any new file.
fn temporary(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder(path), |path| File::create_new(path))
}

/// Makes a rename durable. Only Unix has a way to.
fn sync_folder(path: &Path) -> Result<(), FileError> {
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder(path)).and_then(|folder| folder.sync_all()) {
        // Some file systems have no such operation.
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::InvalidInput | ErrorKind::Unsupported
            ) =>
        {
            Ok(())
        }
        synced => synced.map_err(|source| FileError::Sync {
            path: path.into(),
            source,
        }),
    }
}

/// Opening a pipe could wait for ever, and a device may have no end.
fn require_file(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.is_file() {
        Ok(())
    } else {
        Err(io::Error::new(
            ErrorKind::InvalidInput,
            "it is not a regular file",
        ))
    }
}

fn folder(path: &Path) -> &Path {
    let parent = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

fn hidden_name(path: &Path, suffix: &str) -> OsString {
    let name = path.file_name().unwrap_or_default();
    OsString::from_iter([".".as_ref(), name, suffix.as_ref()])
}

fn cannot_read(path: &Path, source: io::Error) -> FileError {
    FileError::Read {
        path: path.into(),
        source,
    }
}

fn cannot_write(path: &Path, source: io::Error) -> FileError {
    FileError::Write {
        path: path.into(),
        source,
    }
}

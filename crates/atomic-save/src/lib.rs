#![doc = include_str!("../README.md")]

mod error;
mod kind;
mod sidecar;
mod system;

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ThreadId};

pub use self::kind::Kind;
use self::sidecar::Sidecar;

/// Writes a new file, whole or not at all.
///
/// # Errors
///
/// Something is already at that path (`AlreadyExists`), `write` fails, or the file cannot be written.
pub fn create(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = path.as_ref();
    let exists = || path.symlink_metadata().is_ok();
    let created = Sidecar::temporary(path).and_then(|temporary| {
        if exists() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        fill(temporary.file(), write)?;
        // A link never overwrites, but not every file system has links.
        match fs::hard_link(temporary.path(), path) {
            Err(_) if !exists() => temporary.rename(path),
            linked => linked,
        }
    });
    match created {
        Ok(()) => sync_folder(path),
        Err(_) if exists() => Err(error::new(
            ErrorKind::AlreadyExists,
            format_args!("{} already exists, and is not overwritten", path.display()),
        )),
        Err(source) => Err(error::write(path, source)),
    }
}

/// A writer's turn at a file that exists. Other writers, in any thread or process, wait until it is
/// used or dropped, so what is read during the turn is still there when it is replaced.
#[derive(Debug)]
#[must_use = "dropping it ends the turn"]
pub struct Turn {
    /// As the caller named it.
    path: PathBuf,
    /// Where any symbolic links lead.
    target: PathBuf,
    lock: File,
    _holder: Holder,
}

/// The turns that this process's threads have, or wait for.
static HELD: Mutex<Vec<(ThreadId, PathBuf)>> = Mutex::new(Vec::new());

/// An entry of [`HELD`]. A thread that waited for its own turn would wait for ever.
#[derive(Debug)]
struct Holder((ThreadId, PathBuf));

impl Holder {
    fn new(target: &Path) -> io::Result<Self> {
        let entry = (thread::current().id(), target.to_owned());
        let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
        if held.contains(&entry) {
            return Err(io::Error::new(
                ErrorKind::Deadlock,
                "it is in the middle of an update",
            ));
        }
        held.push(entry.clone());
        Ok(Self(entry))
    }
}

impl Drop for Holder {
    fn drop(&mut self) {
        let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
        held.retain(|entry| *entry != self.0);
    }
}

impl Turn {
    /// Waits to be the file's only writer.
    ///
    /// # Errors
    ///
    /// The file is missing, is not a regular file or is read-only, or this thread has a turn at it
    /// already.
    pub fn wait(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let target = require_file(path).and_then(|()| fs::canonicalize(path));
        let target = target.map_err(|source| error::read(path, source))?;
        let holder = Holder::new(&target).map_err(|source| error::write(path, source))?;
        let lock = require_writable(&target).and_then(|()| system::lock_for_writing(&target));
        Ok(Self {
            lock: lock.map_err(|source| error::write(path, source))?,
            path: path.into(),
            target,
            _holder: holder,
        })
    }

    /// Gives the file new contents, whole or not at all. It keeps its permissions, and a symbolic
    /// link still leads to it.
    ///
    /// # Errors
    ///
    /// `write` fails, or the file cannot be written.
    pub fn replace(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        // A kill at the end of `create` leaves a second name for the very file that is locked here.
        let leftover = system::beside(&self.target, sidecar::TEMPORARY);
        if system::is_at(&self.lock, &leftover) {
            fs::remove_file(leftover).map_err(|source| error::write(&self.path, source))?;
        }
        let replaced = Sidecar::temporary(&self.target).and_then(|temporary| {
            system::copy_access(&fs::metadata(&self.target)?, temporary.file())?;
            fill(temporary.file(), write)?;
            temporary.rename(&self.target)
        });
        replaced.map_err(|source| error::write(&self.path, source))?;
        sync_folder(&self.target)
    }
}

/// A long job's sole use of a file, which need not exist yet. It keeps out other claims, but not
/// readers or a [`Turn`]. It ends when it is dropped or the process dies.
///
/// ```
/// use atomic_save::Claim;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("match.json");
/// let claim = Claim::take(&path)?;
/// assert!(Claim::take(&path).is_err());
/// drop(claim);
/// assert!(Claim::take(&path).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "dropping it ends the claim"]
pub struct Claim {
    target: PathBuf,
    _sidecar: Sidecar,
}

impl Claim {
    /// Claims a file, without waiting.
    ///
    /// # Errors
    ///
    /// It is claimed already (`WouldBlock`), it is read-only, or its folder cannot be written.
    pub fn take(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let claimed = resolve(path).and_then(|target| {
            require_writable(&target)?;
            let _sidecar = Sidecar::claim(&target)?;
            Ok(Self { target, _sidecar })
        });
        claimed.map_err(|source| match source.kind() {
            ErrorKind::WouldBlock => error::new(
                source.kind(),
                format_args!(
                    "{} is in use by another run: wait for it to end, or name another file",
                    path.display()
                ),
            ),
            _ => error::write(path, source),
        })
    }

    /// The file's absolute path, with symbolic links followed.
    pub fn path(&self) -> &Path {
        &self.target
    }

    /// The path `.NAME.EXTENSION` beside the file, for the holder's own use.
    pub fn beside(&self, extension: &str) -> PathBuf {
        system::beside(&self.target, extension)
    }
}

/// Waits until a file's contents are on the disk, if its file system has a way to.
///
/// # Errors
///
/// The contents could not be stored.
pub fn sync(file: &File) -> io::Result<()> {
    system::where_supported(file.sync_all())
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()?;
    sync(file)
}

/// Makes a rename durable. Only Unix has a way to.
fn sync_folder(path: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    let synced = File::open(folder(path)).and_then(|folder| sync(&folder));
    synced.map_err(|source| {
        error::new(
            source.kind(),
            format_args!(
                "{} is saved, but its folder could not be synced: {source}",
                path.display()
            ),
        )
    })
}

/// Opens a regular file for reading. A pipe could keep its reader waiting for ever, and a device may
/// have no end.
///
/// # Errors
///
/// The file is missing, cannot be read, or is not a regular file.
pub fn open(path: impl AsRef<Path>) -> io::Result<File> {
    let path = path.as_ref();
    require_file(path)
        .and_then(|()| File::open(path))
        .map_err(|source| error::read(path, source))
}

fn require_file(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.is_file() {
        return Ok(());
    }
    let reason = "it is not a regular file";
    Err(io::Error::new(ErrorKind::InvalidInput, reason))
}

/// A rename would replace a read-only file, and an administrator can open one for writing.
fn require_writable(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        let reason = "it is read-only";
        return Err(io::Error::new(ErrorKind::PermissionDenied, reason));
    }
    Ok(())
}

fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|error| {
        let name = path.file_name().ok_or(error)?;
        Ok(fs::canonicalize(folder(path))?.join(name))
    })
}

fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|path| !path.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

//! Hidden files beside the one that is saved.
//!
//! Each has a fixed name and is locked by its owner. One that is found unlocked was left by a
//! process that died, and is cleared away.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::system::{self, Patience};

pub(super) const TEMPORARY: &str = "saving";

/// An empty file that this process made. Dropping it removes it.
#[derive(Debug)]
pub(super) struct Sidecar {
    path: PathBuf,
    file: File,
    remove: bool,
}

impl Sidecar {
    /// The file in which the new contents of `target` are written.
    pub(super) fn temporary(target: &Path) -> io::Result<Self> {
        Self::take(system::beside(target, TEMPORARY), Patience::Wait).or_else(|_| {
            // In a shared folder, another user's leftover may hold the name for good.
            let own = format!("{TEMPORARY}-{}", std::process::id());
            Self::take(system::beside(target, &own), Patience::Wait)
        })
    }

    /// The sign that `target` is in use. The error is `WouldBlock` if another holds it.
    pub(super) fn claim(target: &Path) -> io::Result<Self> {
        Self::take(system::beside(target, "in-use"), Patience::GiveUp)
    }

    fn take(path: PathBuf, patience: Patience) -> io::Result<Self> {
        loop {
            match File::create_new(&path) {
                Ok(file) => {
                    system::lock(&file, Patience::Wait)?;
                    // Before the lock was taken, another may have cleared it away as a leftover.
                    if system::is_at(&file, &path) {
                        let remove = true;
                        return Ok(Self { path, file, remove });
                    }
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    match clear(&path, patience) {
                        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                        _ => {}
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }

    pub(super) fn file(&self) -> &File {
        &self.file
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn rename(mut self, target: &Path) -> io::Result<()> {
        // Locks on Windows would shut out the readers of the renamed file.
        if !cfg!(unix) {
            system::where_supported(self.file.unlock())?;
        }
        system::rename(&self.path, target)?;
        self.remove = false;
        Ok(())
    }
}

impl Drop for Sidecar {
    fn drop(&mut self) {
        if self.remove {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Removes a sidecar once no living process holds it.
fn clear(path: &Path, patience: Patience) -> io::Result<()> {
    if !path.symlink_metadata()?.is_file() {
        return fs::remove_file(path);
    }
    // Some network file systems lock only what is open for writing.
    let file = File::options().write(true).open(path);
    let file = file.or_else(|_| File::open(path))?;
    system::lock(&file, patience)?;
    if system::is_at(&file, path) {
        fs::remove_file(path)?;
    }
    Ok(())
}

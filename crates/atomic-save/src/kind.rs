//! Replacing a file only by one of its own kind.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::{Turn, create, error, require_writable, resolve};

/// A kind of file, such as a picture. Saving through it never replaces a file of another kind, so a
/// slip in naming the output loses nothing.
///
/// ```
/// use std::io::Read;
/// use atomic_save::Kind;
///
/// const SCRIPT: Kind = Kind::new("a script", |mut file| {
///     let mut start = [0; 2];
///     file.read_exact(&mut start).is_ok() && &start == b"#!"
/// });
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("notes.txt");
/// std::fs::write(&path, "my notes")?;
/// assert!(SCRIPT.save(&path, |out| out.write_all(b"#!/bin/sh")).is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    name: &'static str,
    is_one: fn(File) -> bool,
}

impl Kind {
    /// `name` is for messages, as in `a picture`.
    pub const fn new(name: &'static str, is_one: fn(File) -> bool) -> Self {
        Self { name, is_one }
    }

    /// Finds out whether [`save`](Self::save) would be refused, before any long work is done.
    ///
    /// # Errors
    ///
    /// The file is of another kind or is read-only, or its folder is missing.
    pub fn check(self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        let checked = resolve(path).and_then(|target| match target.metadata() {
            Ok(file) if file.is_dir() => Err(io::Error::other("it is a folder")),
            Ok(file) if file.is_file() && file.len() > 0 && !(self.is_one)(File::open(path)?) => {
                Err(io::Error::other(format!(
                    "it exists, and is not {}",
                    self.name
                )))
            }
            _ => require_writable(&target),
        });
        checked.map_err(|source| error::write(path, source))
    }

    /// Writes a new file, or replaces one that is empty or of this kind, whole or not at all. A pipe
    /// or a device is simply written to.
    ///
    /// # Errors
    ///
    /// As [`check`](Self::check), or `write` fails, or the file cannot be written.
    pub fn save(
        self,
        path: impl AsRef<Path>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let path = path.as_ref();
        self.check(path)?;
        match path.metadata() {
            Err(_) => create(path, write),
            Ok(file) if file.is_file() => Turn::wait(path)?.replace(write),
            Ok(_) => {
                let stream = File::options().append(true).open(path).map(BufWriter::new);
                let written = stream.and_then(|mut out| write(&mut out).and_then(|()| out.flush()));
                written.map_err(|source| error::write(path, source))
            }
        }
    }
}

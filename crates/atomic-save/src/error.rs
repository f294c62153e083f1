//! Errors that name their file.

use std::fmt::Arguments;
use std::io::{Error, ErrorKind};
use std::path::Path;

/// A file's name may hold control characters, which are spelt out.
pub(crate) fn new(kind: ErrorKind, message: Arguments<'_>) -> Error {
    let spelt = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ if c.is_alphanumeric() => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    Error::new(
        kind,
        String::from_iter(message.to_string().chars().map(spelt)),
    )
}

pub(crate) fn read(path: &Path, cause: Error) -> Error {
    new(
        cause.kind(),
        format_args!("cannot open {}: {cause}", path.display()),
    )
}

pub(crate) fn write(path: &Path, cause: Error) -> Error {
    new(
        cause.kind(),
        format_args!(
            "cannot write {}: {cause}; any old file is unchanged",
            path.display()
        ),
    )
}

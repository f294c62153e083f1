//! Standard output. Commands write through here: `println!` would panic on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::failure::Result;
use crate::printable::{printable_lines, write_json};

/// Prints a line. Colours are dropped off a terminal and under `NO_COLOR`.
pub fn line(text: impl Display) -> Result {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}

/// Prints the one JSON document of a `--json` run.
pub fn json(document: &impl Serialize) -> Result {
    let mut out = stream();
    write_json(&mut out, document)?;
    Ok(writeln!(out).and_then(|()| out.flush())?)
}

/// Standard output for a command that prints much, and no colours. Flush it at the end.
pub fn stream() -> impl Write {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

/// Prints a warning on standard error. A closed stream is no reason to stop.
pub fn warning(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "warning: {}", printable_lines(text));
}

//! Standard output. Commands write through here: `println!` would panic on a closed pipe.

use std::fmt::Display;
use std::io::Write;

use crate::failure::Result;

/// Prints a line. Colours are dropped off a terminal and under `NO_COLOR`.
pub fn line(text: impl Display) -> Result {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}

/// Prints the one JSON document of a `--json` run.
pub fn json(document: &serde_json::Value) -> Result {
    Ok(writeln!(std::io::stdout(), "{document}")?)
}

/// Prints a warning on standard error. A closed stream is no reason to stop.
pub fn warning(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "warning: {text}");
}

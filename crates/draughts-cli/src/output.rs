//! Standard output. Commands write through here: `println!` would panic on a closed pipe.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::failure::Result;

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

/// Whether a terminal would obey a character, or let it reorder the line.
fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_command)
}

/// Text from a file, made safe for one line of a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    match is_plain(text) {
        true => text.into(),
        false => text.replace(is_command, " ").into(),
    }
}

/// Writes JSON that is safe on a terminal too: JSON itself asks only for the ASCII controls to be
/// escaped.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Escaping))?)
}

struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if is_plain(text) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_command(c) {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}

/// A message of one or more lines, which may quote a file or its name.
pub fn printable_lines(message: impl Display) -> String {
    (message.to_string()).replace(|c| c != '\n' && is_command(c), " ")
}

/// Prints a warning on standard error. A closed stream is no reason to stop.
pub fn warning(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "warning: {}", printable_lines(text));
}

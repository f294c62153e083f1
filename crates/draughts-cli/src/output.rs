//! Standard output. Commands write through here: `println!` would panic on a closed pipe.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::failure::Result;

/// Prints a line. Colours are dropped off a terminal and under `NO_COLOR`.
pub fn line(text: impl Display) -> Result {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}

/// Prints the one JSON document of a `--json` run.
pub fn json(document: &serde_json::Value) -> Result {
    Ok(writeln!(io::stdout(), "{}", json_text(document))?)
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

/// JSON that is safe on a terminal too: JSON itself asks only for the ASCII controls to be escaped.
pub fn json_text(value: &serde_json::Value) -> String {
    let text = value.to_string();
    if is_plain(&text) {
        return text;
    }
    let escaped = |c: char| match is_command(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

/// Writes a string or `null` as [`json_text`] would.
pub fn json_string(out: &mut impl Write, text: Option<&str>) -> io::Result<()> {
    match text {
        Some(text) if !is_plain(text) => out.write_all(json_text(&text.into()).as_bytes()),
        _ => Ok(serde_json::to_writer(out, &text)?),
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

//! Other people's text, made safe for a terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::io;
use std::io::Write;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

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

/// A message of one or more lines, which may quote a file or its name.
pub fn printable_lines(message: impl Display) -> String {
    (message.to_string()).replace(|c| c != '\n' && is_command(c), " ")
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

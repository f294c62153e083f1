//! JSON laid out for people: a line for each field of the table, and a line for each game.

use std::io::{Result, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::printable::is_control;

pub(super) fn to_string(table: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let mut serializer = Serializer::with_formatter(&mut bytes, Layout { depth: 0 });
    table
        .serialize(&mut serializer)
        .expect("a table has string keys, and memory takes any write");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Breaks lines in the outermost object and in the arrays directly inside it.
struct Layout {
    /// How many objects are open.
    depth: usize,
}

impl Layout {
    fn separate<W: Write + ?Sized>(&self, out: &mut W, first: bool, indent: &[u8]) -> Result<()> {
        out.write_all(match (self.depth, first) {
            (1, true) => b"\n",
            (1, false) => b",\n",
            (_, true) => b"",
            (_, false) => b", ",
        })?;
        out.write_all(if self.depth == 1 { indent } else { b"" })
    }
}

impl Formatter for Layout {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.depth += 1;
        out.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth == 0 { b"\n}\n" } else { b"}" })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.separate(out, first, b"  ")
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.separate(out, first, b"    ")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(if self.depth == 1 { b"\n  ]" } else { b"]" })
    }

    /// JSON escapes only the first 32 control codes. A terminal obeys some of the others too.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        mut text: &str,
    ) -> Result<()> {
        while let Some((at, c)) = text.char_indices().find(|&(_, c)| is_control(c)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(c))?;
            text = &text[at + c.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

//! A line of the protocol: `command name=value name="a value" flag`.

use std::fmt;
use std::io::{self, BufRead, Read};
use std::str::FromStr;

use super::error::Error;

/// The most bytes in a line, its end included. A game of a hundred thousand plies would fit.
pub const LONGEST_LINE: usize = 1 << 20;

/// Replaces `line` with the next line of `input`, and says whether there was one. Bytes that are
/// not UTF-8 become U+FFFD.
///
/// # Errors
/// If reading fails, or with [`io::ErrorKind::InvalidData`] as soon as a line passes
/// [`LONGEST_LINE`]. `line` then holds its beginning, and the rest is left unread.
pub fn read_line(input: &mut impl BufRead, line: &mut String) -> io::Result<bool> {
    let mut bytes = Vec::new();
    line.clear();
    input
        .take(LONGEST_LINE as u64)
        .read_until(b'\n', &mut bytes)?;
    line.push_str(&String::from_utf8_lossy(&bytes));
    if bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n") {
        let message = format!("the line is longer than {LONGEST_LINE} bytes");
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    line.truncate(line.trim_end_matches(['\r', '\n']).len());
    Ok(!bytes.is_empty())
}

/// A command and its arguments, from either side. It prints with quotes only where they are needed.
///
/// ```
/// use draughts_engine::hub::Line;
///
/// let line = Line::parse("info depth=7 pv=\"32-28 19-23\"")?;
/// assert_eq!((line.command(), line.get("pv")), ("info", Some("32-28 19-23")));
/// assert_eq!(line.number::<u32>("depth")?, Some(7));
///
/// let line = Line::new("set-param").with("name", "book").with("value", "my book");
/// assert_eq!(line.to_string(), "set-param name=book value=\"my book\"");
/// # Ok::<(), draughts_engine::hub::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    command: String,
    /// A flag has no value.
    arguments: Vec<(String, Option<String>)>,
}

/// Splits off the first word.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

impl Line {
    /// A command with no arguments yet.
    pub fn new(command: &str) -> Self {
        Self {
            command: command.to_owned(),
            arguments: Vec::new(),
        }
    }

    /// Adds an argument. The protocol has no escapes, so a quote or a control character in the
    /// value becomes `?`.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Self {
        let is_unwritable = |c: char| c == '"' || c.is_control();
        let value = value.to_string().replace(is_unwritable, "?");
        self.arguments.push((name.to_owned(), Some(value)));
        self
    }

    /// Reads a line. A blank one has an empty command.
    ///
    /// # Errors
    /// If a value has no name, or no closing quote.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (command, mut rest) = first_word(text);
        let mut line = Self::new(command);
        loop {
            rest = rest.trim_start();
            if rest.is_empty() {
                return Ok(line);
            }
            let end = rest.find(|c: char| c == '=' || c.is_whitespace());
            let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
            if name.is_empty() {
                return Err(Error::new("a value has no name"));
            }
            let Some(text) = after.trim_start().strip_prefix('=').map(str::trim_start) else {
                line.arguments.push((name.to_owned(), None));
                rest = after;
                continue;
            };
            let unclosed = || Error::new(format!("the value of {name} has no closing quote"));
            let value;
            (value, rest) = match text.strip_prefix('"') {
                None => first_word(text),
                Some(quoted) => quoted.split_once('"').ok_or_else(unclosed)?,
            };
            line.arguments
                .push((name.to_owned(), Some(value.to_owned())));
        }
    }

    /// The first word.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The last value given for a name. A flag's is empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.arguments.iter().rfind(|(other, _)| other == name)?;
        Some(value.as_deref().unwrap_or_default())
    }

    /// The value for a name, as a number.
    ///
    /// # Errors
    /// If it is given and is no such number.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Error> {
        let invalid = |text| Error::new(format!("`{text}` is not a valid {name}"));
        let parse = |text| str::parse(text).map_err(|_| invalid(text));
        self.get(name).map(parse).transpose()
    }

    pub(super) fn require(&self, name: &str) -> Result<&str, Error> {
        self.get(name)
            .ok_or_else(|| Error::new(format!("the argument {name} is missing")))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.command)?;
        let splits = |c: char| c == '=' || c.is_whitespace();
        self.arguments
            .iter()
            .try_for_each(|(name, value)| match value {
                None => write!(f, " {name}"),
                Some(value) if value.is_empty() || value.contains(splits) => {
                    write!(f, " {name}=\"{value}\"")
                }
                Some(value) => write!(f, " {name}={value}"),
            })
    }
}

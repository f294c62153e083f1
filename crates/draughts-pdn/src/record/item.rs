//! What a line of play is made of.

use std::fmt::{self, Display};
use std::str::FromStr;

use compact_str::CompactString;

use crate::lexer::{Token, moves};
use crate::{Error, ErrorKind};

/// One element of a line of play. Move numbers are not kept; the writer counts them afresh.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Item {
    /// A move, not yet checked against any rules.
    Move(MoveText),
    /// A move that nobody recorded, written `-`.
    UnknownMove,
    /// A huff of the piece on this square, written `{[%huff 14]}`.
    Huff(String),
    /// A move that overlooked a capture and was taken back on demand, written `{[%demand 1-5]}`.
    /// The same side is still to move.
    Demand(String),
    /// A new position as a FEN, written `/FEN "..."/`.
    Setup(String),
    /// A comment's text, with any `[%clock ...]` commands in it.
    Comment(String),
    /// A numeric annotation glyph, written `$7`.
    Nag(u32),
    /// A line that could have been played in place of the move before it.
    Variation(Vec<Item>),
}

/// A move as it was written, with its strength mark.
///
/// ```
/// let written: draughts_pdn::MoveText = "06–11!?".parse()?;
/// assert_eq!((written.text(), written.strength()), ("6-11", "!?"));
/// # Ok::<(), draughts_pdn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveText {
    /// The move and then its strength.
    written: CompactString,
    move_length: u32,
    line: u32,
}

impl MoveText {
    pub(crate) const EMPTY: Self = Self {
        written: CompactString::const_new(""),
        move_length: 0,
        line: 0,
    };

    /// Makes an [`EMPTY`](Self::EMPTY) one into a move.
    #[inline]
    pub(crate) fn fill(&mut self, text: &str, line: u64) {
        self.written.push_str(text);
        self.move_length = text.len() as u32;
        self.line = u32::try_from(line).unwrap_or(0);
    }

    pub(crate) fn new(text: CompactString, line: u64) -> Self {
        Self {
            move_length: text.len() as u32,
            written: text,
            line: u32::try_from(line).unwrap_or(0),
        }
    }

    /// The squares and separators, in lower-case ASCII without spaces or leading zeros.
    #[inline]
    pub fn text(&self) -> &str {
        &self.written[..self.move_length as usize]
    }

    /// The strength mark, such as `!`, `?!` or `(?)`. It is empty if there is none.
    pub fn strength(&self) -> &str {
        &self.written[self.move_length as usize..]
    }

    /// The line of the file on which the move stands, from 1.
    pub fn line(&self) -> Option<u64> {
        (self.line > 0).then_some(self.line.into())
    }

    pub(crate) fn is_algebraic(&self) -> bool {
        self.written.starts_with(|c: char| c.is_ascii_lowercase())
    }

    pub(crate) fn write_x(&mut self) {
        self.written = self.written.replace(':', "x").into();
    }

    /// Adds a mark. The standard allows one to a move, so a second is merged with the first.
    pub(crate) fn add_strength(&mut self, mark: &str) {
        if self.strength().is_empty() {
            self.written.push_str(mark);
            return;
        }
        let closed = self.written.ends_with(')');
        self.written
            .truncate(self.written.len() - usize::from(closed));
        self.written.push_str(mark.trim_matches(['(', ')']));
        self.written.push_str(if closed { ")" } else { "" });
    }
}

/// Where a move stood in its file is not compared.
impl PartialEq for MoveText {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl Eq for MoveText {}

impl std::hash::Hash for MoveText {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.written.hash(state);
    }
}

impl Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written)
    }
}

impl FromStr for MoveText {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some((Token::Move(squares), length)) = moves::scan(text) {
            let mark = &text[length..];
            let inside = mark.strip_prefix('(').and_then(|m| m.strip_suffix(')'));
            let marks = inside.filter(|marks| !marks.is_empty()).unwrap_or(mark);
            if marks.chars().all(|c| matches!(c, '!' | '?')) {
                let mut written = Self::new(squares, 0);
                written.add_strength(mark);
                return Ok(written);
            }
        }
        Err(Error::new(ErrorKind::Syntax, "this is not a move").at_token(text))
    }
}

//! The words of PDN.

use compact_str::CompactString;

use crate::StatedResult;

#[derive(Debug, PartialEq)]
pub(crate) enum Token {
    Tag(Box<RawTag>),
    /// `12.` or `12...`.
    Number(u32),
    /// Digits with neither a dot nor a separator.
    Digits(u32),
    /// `3228`: a move without its separators, or else a year. It holds the text of that move.
    RunTogether(CompactString),
    /// A move, in lower-case ASCII without spaces or leading zeros.
    Move(CompactString),
    /// `!`, `?!`, `(?)` and the like.
    Strength,
    Nag(u32),
    /// A dash in place of a move.
    Dash,
    Ellipsis,
    /// `*` or a result.
    Terminator(Option<StatedResult>),
    /// A result in a tournament's own scoring, equal to the `Result` tag.
    OddResult,
    Comment,
    NestedComment,
    UnclosedComment,
    LineComment,
    /// Words in parentheses, or a `[%command]` outside a comment.
    Prose,
    Setup(Box<RawTag>),
    Open,
    Close,
    /// Something that starts like a move and is not one.
    BrokenMove,
    Word,
    TooLong,
    End,
}

pub(super) fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// A tag with its name as written and its value unescaped.
#[derive(Debug, PartialEq)]
pub(crate) struct RawTag {
    pub(crate) name: CompactString,
    pub(crate) value: CompactString,
    /// Whether a quote or the closing bracket had to be supplied or passed over.
    pub(crate) repaired: bool,
    /// Whether it is a FEN that stands on a line of its own, with no tag around it.
    pub(crate) bare: bool,
}

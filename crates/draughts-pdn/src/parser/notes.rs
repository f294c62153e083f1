//! Comments and glyphs, which may stand in a game or between games.

use crate::lexer::{Span, Token};
use crate::text::excerpt;
use crate::warning::Warnings;
use crate::{Item, WarningKind, escape};

/// The item for a token that may stand anywhere, even between games.
pub(super) fn note(token: &Token, span: Span<'_>, warnings: &mut Warnings) -> Option<Item> {
    let text = span.text();
    let inside = match token {
        Token::Nag(glyph) => return Some(Item::Nag(*glyph)),
        Token::LineComment => &text[1..],
        Token::Comment => &text[1..text.len() - 1],
        Token::NestedComment => {
            let message = format!("read `{}` as one comment", excerpt(text));
            warnings.push(WarningKind::Repaired, span.line, message);
            &text[1..text.len() - 1]
        }
        _ => return None,
    };
    check_characters(inside, span.line, warnings);
    let command = |name| {
        inside
            .strip_prefix(name)?
            .strip_suffix(']')
            .map(escape::read_comment)
    };
    let huff = command(escape::HUFF).map(Item::Huff);
    let demand = || command(escape::DEMAND).map(Item::Demand);
    huff.or_else(demand)
        .or_else(|| Some(Item::Comment(escape::read_comment(inside))))
}

/// Warns of the mark that a decoder leaves in place of bytes that it cannot read.
pub(super) fn check_characters(text: &str, line: u64, warnings: &mut Warnings) {
    if !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER) {
        let message = format!("`{}` has bytes that are not valid text", excerpt(text));
        warnings.push(WarningKind::BadBytes, line, message);
    }
}

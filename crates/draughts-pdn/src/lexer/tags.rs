//! Tags, and the `/FEN "..."/` command that has their shape.

use super::{Token, moves, starts_play};
use crate::escape;
use crate::lexer::{RawTag, line_length};
use crate::record::tag::is_known_name;
use crate::text::{fold, is_space};

const LONGEST_NAME: usize = 1024;
const QUOTES: [char; 7] = ['"', '“', '”', '„', '«', '»', '\''];

fn is_blank(c: char) -> bool {
    c != '\n' && is_space(c)
}

/// Splits the text after a `[` into a name, which may hold spaces, and what follows.
fn name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_blank);
    let ends = |&(at, c): &(usize, char)| {
        at > LONGEST_NAME || !(c.is_alphanumeric() || is_blank(c) || matches!(c, '_' | '-' | '.'))
    };
    let end = text.char_indices().find(ends);
    let (name, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    let rest = rest.strip_prefix([':', '=']).unwrap_or(rest);
    name.starts_with(char::is_alphabetic).then(|| {
        (
            name.trim_end_matches(is_blank),
            rest.trim_start_matches(is_blank),
        )
    })
}

/// Whether a line starts with something that is surely a tag.
pub(super) fn starts_line(line: &str) -> bool {
    let inside = line.trim_start_matches(is_blank).strip_prefix('[');
    inside
        .and_then(name)
        .is_some_and(|(name, rest)| rest.starts_with('"') || name.starts_with("Event "))
}

/// Scans from a `[`. `None` means that it starts no tag. `may_start` says that a game could.
pub(super) fn tag(text: &str, after_tag: bool, may_start: bool) -> Option<(Token, usize)> {
    if text.starts_with("[%") {
        let end = 1 + text[1..].find(['[', ']', '\n'])?;
        return text[end..]
            .starts_with(']')
            .then_some((Token::Prose, end + 1));
    }
    // `[Name value]` is also how a remark looks, so it needs the company of tags or a game.
    let unquoted = || {
        (after_tag || may_start).then_some(())?;
        let (tag, rest) = pair(&text[1..], ']', true)?;
        let ahead = rest.trim_start_matches(is_space);
        let heads_game = ahead.starts_with('[') && !ahead.starts_with("[%")
            || ahead.starts_with("1.") && starts_play(ahead);
        let is_closed = text[..text.len() - rest.len()].ends_with(']');
        (is_closed && (after_tag || heads_game)).then_some((tag, rest))
    };
    let (tag, rest) = plain(text)
        .or_else(|| pair(&text[1..], ']', false))
        .or_else(unquoted)?;
    Some((Token::Tag(tag), text.len() - rest.len()))
}

/// Scans what is meant as a FEN at the start of a line, as in a list of positions. A spreadsheet
/// puts it in quotes.
pub(super) fn bare_fen(line: &str) -> Option<(Token, usize)> {
    let text = line.strip_prefix('"').unwrap_or(line);
    let mut start = text.chars().map(fold);
    matches!(start.next()?, b'a'..=b'z' | b'?').then_some(())?;
    (start.next()? == b':').then_some(())?;
    // A space ends it, unless that stands within a list.
    let mut last = 0;
    let mut goes_on = |c: char| match fold(c) {
        b' ' => c != '\n' && matches!(last, b',' | b':'),
        byte => {
            last = byte;
            byte.is_ascii_alphanumeric() || b"?:,.+-".contains(&byte)
        }
    };
    let fen = &text[..text.find(|c| !goes_on(c)).unwrap_or(text.len())];
    let lists = fen.split(|c| fold(c) == b':').skip(1);
    let lists = lists.filter_map(|list| list.trim_start().chars().next().map(fold));
    let has_side = lists.clone().any(|first| b"wb".contains(&first));
    // `e:b4:d2` is a Russian capture.
    let is_fen = has_side
        && !matches!(moves::scan(text), Some((Token::Move(_), _)))
        && (fen.contains(|c: char| c.is_ascii_digit()) || lists.count() > 1);
    let end = line.len() - text.len() + fen.len();
    let end = end + usize::from(line.len() > text.len() && line[end..].starts_with('"'));
    let tag = RawTag {
        name: "FEN".into(),
        value: fen.trim_end().into(),
        repaired: false,
        bare: true,
    };
    is_fen.then(|| (Token::Tag(Box::new(tag)), end))
}

/// Scans from a `/`. `None` means that it starts no set-up command.
pub(super) fn setup(text: &str) -> Option<(Token, usize)> {
    let start = text[1..].trim_start_matches(is_blank).get(..3)?;
    start.eq_ignore_ascii_case("FEN").then_some(())?;
    let (tag, rest) = pair(&text[1..], '/', false)?;
    Some((Token::Setup(tag), text.len() - rest.len()))
}

/// A short cut through [`pair`], for `[Name "value"]` with nothing to unescape.
fn plain(text: &str) -> Option<(Box<RawTag>, &str)> {
    let bytes = text.as_bytes();
    let letters = bytes[1..]
        .iter()
        .take(32)
        .take_while(|byte| byte.is_ascii_alphabetic());
    let name = &text[1..=letters.count()];
    let inside = text[1 + name.len()..]
        .strip_prefix(" \"")
        .filter(|_| !name.is_empty())?;
    let end = inside
        .bytes()
        .position(|byte| matches!(byte, b'"' | b'\\' | b'&' | b'\n'))?;
    let rest = inside[end..].strip_prefix("\"]")?;
    let tag = RawTag {
        name: name.into(),
        value: inside[..end].into(),
        repaired: false,
        bare: false,
    };
    Some((Box::new(tag), rest))
}

/// Reads a name and a value up to `close`, and returns them with the text after. A value with no
/// quotes at all needs a known name, or `any_name`.
fn pair(text: &str, close: char, any_name: bool) -> Option<(Box<RawTag>, &str)> {
    let (mut name, mut rest) = name(text)?;
    let quoted = rest.strip_prefix('"');
    let strict = quoted.and_then(|inside| strict_value(inside, close));
    let (value, after) = strict.or_else(|| {
        let first_word = name.split(is_blank).next()?;
        let opens = rest.starts_with(QUOTES) && !rest.trim_start_matches(QUOTES).starts_with(close);
        // The apostrophe of `O'Neil` or `'s-Gravenhage` opens nothing.
        if !opens || loose_value(rest, close).0.starts_with('\'') {
            // With no opening quote, the name is one word and the value is the rest.
            let closes = rest.starts_with('"');
            (opens || closes || any_name || is_known_name(first_word)).then_some(())?;
            name = first_word;
            rest = &text.trim_start_matches(is_blank)[name.len()..];
            rest = rest.strip_prefix([':', '=']).unwrap_or(rest);
        }
        Some(loose_value(rest, close))
    })?;
    let tag = RawTag {
        name: name.into(),
        value: escape::read_value(value).into(),
        repaired: strict.is_none(),
        bare: false,
    };
    Some((Box::new(tag), after))
}

/// Reads a value that ends as the standard says. It may run over lines, but not into another tag.
fn strict_value(text: &str, close: char) -> Option<(&str, &str)> {
    let bytes = text.as_bytes();
    let mut end = 0;
    loop {
        match &bytes[end..] {
            [b'\\', b'"', ..] => end += 2,
            [b'"', ..] => break,
            [b'\n', b'[' | b'\n', ..] | [b']', b'\n', ..] | [] => return None,
            _ => end += 1,
        }
    }
    let after = text[end + 1..].trim_start_matches(is_space);
    Some((&text[..end], after.strip_prefix(close)?))
}

/// Reads a value with a quote too many or too few. It ends with its line at the latest.
fn loose_value(text: &str, close: char) -> (&str, &str) {
    // The first bracket closes it, unless one after a quote comes before anything else starts.
    let mut end = None;
    for (at, c) in text.char_indices() {
        if c == close && text[..at].trim_end_matches(is_blank).ends_with(QUOTES) {
            end = Some(at);
            break;
        }
        if c == '\n' || end.is_some() && matches!(c, '[' | '{' | '/') {
            break;
        }
        if c == close {
            end = end.or(Some(at));
        }
    }
    let (value, after) = match end {
        Some(end) => (&text[..end], &text[end + 1..]),
        None => text.split_at(line_length(text)),
    };
    let value = value.trim_matches(is_blank);
    if value.starts_with('\'') && !value.ends_with(QUOTES) {
        return (value, after);
    }
    let value = value.strip_prefix(QUOTES).unwrap_or(value);
    (value.strip_suffix(QUOTES).unwrap_or(value), after)
}

//! Comments, annotations and parentheses.

use super::{Token, moves, tags};
use crate::text::is_space;

pub(super) fn strength_length(text: &str) -> usize {
    text.bytes()
        .take_while(|byte| matches!(byte, b'!' | b'?'))
        .count()
}

pub(super) fn nag(text: &str) -> Option<(Token, usize)> {
    let length = 1 + text[1..].bytes().take_while(u8::is_ascii_digit).count();
    Some((Token::Nag(text[1..length].parse().ok()?), length))
}

/// Scans from a `{`.
///
/// The standard ends a comment at the first `}`. People also nest braces, and forget to close
/// them, which would swallow the games that follow.
pub(super) fn comment(text: &str, offset: u64, unbalanced_until: &mut u64) -> (Token, usize) {
    let (mut next_game, mut nested) = (None, false);
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match (byte, next_game) {
            (b'}', _) if nested => {
                return match matching(text, *b"{}", offset, unbalanced_until) {
                    Some(length) => (Token::NestedComment, length),
                    None => (Token::Comment, at + 1),
                };
            }
            (b'}', _) => return (Token::Comment, at + 1),
            (b'{', Some(_)) => break,
            (b'{', None) => nested = true,
            (b'\n', None) if tags::starts_line(&text[at + 1..]) => next_game = Some(at),
            _ => {}
        }
    }
    (Token::UnclosedComment, next_game.unwrap_or(text.len()))
}

/// Scans from a `(`, which opens a strength, a remark or a variation.
pub(super) fn parenthesis(text: &str, offset: u64, unbalanced_until: &mut u64) -> (Token, usize) {
    let marks = strength_length(&text[1..]);
    if marks > 0 && text[1 + marks..].starts_with(')') {
        return (Token::Strength, marks + 2);
    }
    if !starts_variation(&text[1..])
        && let Some(length) = matching(text, *b"()", offset, unbalanced_until)
    {
        return (Token::Prose, length);
    }
    (Token::Open, 1)
}

fn starts_variation(text: &str) -> bool {
    let text = text.trim_start_matches(is_space);
    if text.starts_with(['{', '(', ')', '$', '/', '%']) {
        return true;
    }
    match moves::scan(text) {
        Some((Token::Digits(_) | Token::RunTogether(..), length)) => matches!(
            moves::scan(text[length..].trim_start_matches(is_space)),
            Some((Token::Move(_), _))
        ),
        Some((Token::Terminator(_) | Token::BrokenMove, _)) | None => false,
        Some(_) => true,
    }
}

/// The length of `text` up to the bracket that matches its first, within this game.
fn matching(
    text: &str,
    [open, close]: [u8; 2],
    offset: u64,
    unbalanced_until: &mut u64,
) -> Option<usize> {
    if offset < *unbalanced_until {
        return None;
    }
    let (mut depth, mut end) = (0, text.len());
    for (at, byte) in text.bytes().enumerate() {
        depth += i32::from(byte == open) - i32::from(byte == close);
        if depth == 0 {
            return Some(at + 1);
        }
        if byte == b'\n' && tags::starts_line(&text[at + 1..]) {
            end = at;
            break;
        }
    }
    *unbalanced_until = offset + end as u64;
    None
}

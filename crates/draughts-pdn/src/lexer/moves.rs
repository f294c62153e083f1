//! Moves, and what looks like them: move numbers, results and dashes. Core's scanner reads them.

use draughts_core::raw::scan::{self, is_file, is_separator};

use super::Token;
use crate::StatedResult;
use crate::lexer::moves;
use crate::text::is_space;

/// What nearly every token of an archive is.
pub(crate) enum Plain<'a> {
    /// `12.`
    Number(u32),
    /// `32-28` or `c3:e5`.
    Move(&'a str),
}

/// A short cut through [`scan`], for a number or a two-square move that needs no tidying.
#[inline(always)]
pub(super) fn plain(text: &str) -> Option<(Plain<'_>, usize)> {
    let bytes: &[u8; 8] = text.as_bytes().first_chunk()?;
    let digit = |at: usize| bytes[at & 7].wrapping_sub(b'0');
    let is_gap = |at: usize| matches!(bytes[at & 7], b' ' | b'\n');
    let algebraic = is_file(bytes[0]);
    let square = |at: usize| match algebraic {
        true => (is_file(bytes[at & 7]), at + 2),
        false => (
            (1..=9).contains(&digit(at)),
            at + 1 + usize::from(digit(at + 1) <= 9),
        ),
    };

    let (starts, middle) = square(0);
    if !algebraic
        && starts
        && bytes[middle] == b'.'
        && bytes[middle + 1] != b'.'
        && bytes[middle + 1].is_ascii()
    {
        let number = (0..middle).fold(0, |number, at| number * 10 + u32::from(digit(at)));
        // It may be the start of a time or a date, as in `3.05`.
        let is_prose = digit(middle + 1) <= 9
            && !is_separator(bytes[middle + 2])
            && !is_separator(bytes[middle + 3]);
        return (!is_prose).then_some((Plain::Number(number), middle + 1));
    }
    let (ends, end) = square(middle + 1);
    let has_ranks = !algebraic || digit(1) <= 9 && digit(4) <= 9;
    let is_move = starts & ends & has_ranks & is_separator(bytes[middle]) & is_gap(end);
    // Of the results, only `1-1` has no zero.
    let is_draw = end == 3 && bytes[0] == b'1' && bytes[2] == b'1';
    (is_move && !is_draw).then(|| (Plain::Move(&text[..end]), end))
}

/// Scans a token that does not start with punctuation of its own. `None` is a plain word.
#[inline]
pub(crate) fn scan(text: &str) -> Option<(Token, usize)> {
    let (token, length) = scan::token(text)?;
    let token = match token {
        scan::Token::Number(number) => Token::Number(number),
        scan::Token::Digits(value, _) => Token::Digits(value),
        scan::Token::RunTogether => {
            let squares = scan::run_together(&text[..length])?.map(|square| square.to_string());
            let squares = Vec::from_iter(squares);
            Token::RunTogether(
                squares
                    .join(if squares.len() > 2 { "x" } else { "-" })
                    .into(),
            )
        }
        scan::Token::Move => Token::Move(scan::tidy(&text[..length]).collect()),
        scan::Token::Dash => Token::Dash,
        scan::Token::Ellipsis => Token::Ellipsis,
        scan::Token::Result(first, second) => {
            Token::Terminator(Some(StatedResult::from_scorers(first, second)))
        }
        scan::Token::BrokenMove => Token::BrokenMove,
    };
    Some((token, length))
}

/// Whether `text` starts like moves. `1. Championship` and `10-12 May` do not.
pub(crate) fn starts_play(text: &str) -> bool {
    fn after(text: &str, length: usize) -> &str {
        text[length..].trim_start_matches(is_space)
    }
    let text = after(text, usize::from(text.starts_with('(')));
    if let Some((Token::Number(_), length)) = moves::scan(text)
        && let Some(starred) = after(text, length).strip_prefix('*')
    {
        return matches!(moves::scan(starred), Some((Token::Move(_), _)));
    }
    match moves::scan(text) {
        Some((Token::Move(_), length)) => {
            let rest = text[length..].trim_start_matches(|c| c != '\n' && is_space(c));
            let listed = rest
                .strip_prefix(',')
                .and_then(|rest| moves::scan(after(rest, 0)));
            moves::scan(rest).is_some()
                || matches!(listed, Some((Token::Move(_), _)))
                || !rest.starts_with(|c: char| c.is_alphabetic() || c == ',')
        }
        Some((Token::Number(_) | Token::Digits(_), length)) => {
            match moves::scan(after(text, length)) {
                Some((Token::Move(_) | Token::Ellipsis, _)) => true,
                Some((Token::Dash | Token::BrokenMove, _)) => text[..length].ends_with('.'),
                Some((Token::RunTogether(..), digits)) => {
                    !after(after(text, length), digits).starts_with(char::is_alphabetic)
                }
                _ => after(text, length).starts_with('{'),
            }
        }
        _ => text.starts_with(['{', '(', '$', '/']),
    }
}

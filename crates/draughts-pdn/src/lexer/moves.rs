//! Moves, and what looks like them: move numbers, results and dashes.

use compact_str::CompactString;

use super::{Token, word_length};
use crate::StatedResult;
use crate::text::fold;

/// More jumps than any board has room for.
const MAX_STEPS: u32 = 64;

/// Reads characters as the ASCII that they stand for.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl Cursor<'_> {
    /// The next character, folded, and its length.
    #[inline]
    fn peek(self) -> (u8, usize) {
        match self.text.as_bytes().get(self.at) {
            Some(byte @ ..0x80) => (byte.to_ascii_lowercase(), 1),
            _ => (self.rest().chars().next()).map_or((0, 0), |c| (fold(c), c.len_utf8())),
        }
    }

    #[inline]
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let (byte, length) = self.peek();
        wanted(byte).then(|| {
            self.at += length;
            byte
        })
    }

    /// Takes a few characters at most, so that no token looks far ahead.
    #[inline]
    fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        (0..8).map_while(|_| self.take(&wanted)).count()
    }

    #[inline]
    fn number(&mut self) -> (u32, usize) {
        let (mut value, mut digits) = (0, 0);
        while let Some(digit @ b'0'..=b'9') = self.text.as_bytes().get(self.at)
            && digits < 9
        {
            value = value * 10 + u32::from(digit - b'0');
            digits += 1;
            self.at += 1;
        }
        (value, digits)
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// Takes the dots after a move number.
    #[inline]
    fn dots(&mut self) -> usize {
        let dots = self.skip(|byte| byte == b'.');
        if self.rest().starts_with('…') {
            self.at += '…'.len_utf8();
            return dots + 3;
        }
        dots
    }

    /// Takes `7`, `07` or `b4`, and appends it to `out`.
    #[inline]
    fn square(&mut self, algebraic: bool, out: &mut CompactString) -> Option<()> {
        if algebraic {
            let file = self.take(is_file)?;
            out.push(char::from(file));
        }
        let (value, 1..=2) = self.number() else {
            return None;
        };
        if value >= 10 {
            out.push(char::from(b'0' + (value / 10) as u8));
        }
        out.push(char::from(b'0' + (value % 10) as u8));
        Some(())
    }
}

/// Files run to `j` on the largest board.
fn is_file(byte: u8) -> bool {
    matches!(byte, b'a'..=b'j')
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b'-' | b'x' | b':')
}

fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}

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
        return Some((Plain::Number(number), middle + 1));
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
    let start = Cursor { text, at: 0 };
    let mut cursor = start;
    let (value, digits) = cursor.number();
    let dots = cursor.dots();
    if let Some(length) = StatedResult::draw_at(text) {
        return Some((Token::Terminator(Some(StatedResult::Draw)), length));
    }
    match (digits, dots) {
        (1.., 1..) => return Some((Token::Number(value), cursor.at)),
        (0, 2..) => return Some((Token::Ellipsis, cursor.at)),
        _ => {}
    }
    if let Some((written, end)) = path(start, digits == 0) {
        return Some(match StatedResult::from_points(&written) {
            Some(result) => (Token::Terminator(Some(result)), end),
            None => (Token::Move(written), end),
        });
    }

    let length = word_length(text);
    if digits == length {
        return Some((Token::Digits(value), length));
    }
    if text[..length].chars().all(|c| fold(c) == b'-') {
        return Some((Token::Dash, length));
    }
    let mut cursor = start;
    cursor.take(|byte| byte.is_ascii_lowercase());
    let broken = matches!(cursor.number(), (_, 1..=3)) && cursor.take(is_separator).is_some();
    broken.then_some((Token::BrokenMove, length))
}

/// Scans squares joined by separators, and returns them tidied, with their length in the text.
#[inline]
fn path(mut cursor: Cursor<'_>, algebraic: bool) -> Option<(CompactString, usize)> {
    let mut out = CompactString::default();
    let start = cursor;
    let short = cursor.square(algebraic, &mut out).is_none();
    if short {
        // The Russian short form gives only the file of its first square: `ed4`, `e:d4`.
        cursor = start;
        cursor.take(is_file)?;
    }

    let (mut steps, mut spaced) = (0, true);
    while steps < MAX_STEPS {
        let (mut next, kept) = (cursor, out.len());
        // `32 - 28` is a move, but in `32-28 - 33-29` the dash stands for one.
        let space_before = if spaced && !short {
            next.skip(|byte| byte == b' ')
        } else {
            0
        };
        let mut space_after = 0;
        match next.take(is_separator) {
            Some(separator) => {
                out.push(char::from(separator));
                space_after = if short { 0 } else { next.skip(is_blank) };
            }
            None if algebraic && space_before == 0 => {}
            None => break,
        }
        // In `32- 2. 33-29` the 2 is the next move's number.
        if next.square(algebraic, &mut out).is_none()
            || space_after > 0 && !algebraic && next.peek().0 == b'.'
        {
            out.truncate(kept);
            break;
        }
        (cursor, spaced) = (next, space_before > 0);
        steps += 1;
    }

    // Prose may be glued to a move, but a move may not stop halfway through its path.
    let mut after = cursor;
    let unfinished = after.take(is_separator).is_some() && after.peek().0.is_ascii_alphanumeric();
    let word = short && cursor.peek().0.is_ascii_alphabetic();
    (steps > 0 && !unfinished && !word).then_some((out, cursor.at))
}

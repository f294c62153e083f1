//! Words that stand where a move belongs and look like one. As comments they would hide a move.

use draughts_core::scan::{self, Token, fold, is_file, is_separator, is_space};

/// Whether `text`, which starts with no readable move, seems meant as one. A move is due here.
/// `numbered` says that a move number stands just before it.
pub(super) fn resembles_move(text: &str, numbered: bool, algebraic: bool) -> bool {
    let (word, after) = text.split_at(scan::word_length(text));
    let folded: Vec<u8> = word.chars().take(16).map(fold).collect();
    let is_mark = |byte: &u8| b"!?.,;*+".contains(byte);
    let folded = &folded[..folded
        .iter()
        .rposition(|b| !is_mark(b))
        .map_or(0, |at| at + 1)];
    let next = after.trim_start_matches(is_space);
    let mut ahead = next.chars().map(fold);
    let ahead = [ahead.next().unwrap_or(0), ahead.next().unwrap_or(0)];
    let is_square = |name: &[u8]| matches!(name, [file, b'1'..=b'9', ..] if is_file(*file));
    let is_number = |digits: &[u8]| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    match folded {
        // `1. 2-0 (time)` and `24. 1/2` are results, which never come here.
        _ if numbered && word.contains(char::is_numeric) => true,
        // Half a move: `x19`, `:d4`, `d4`, `cd4best`, `c d4`.
        [b'x' | b':', rest @ ..] if is_number(rest) || is_square(rest) => true,
        [b'-', rest @ ..] if is_square(rest) => true,
        _ if algebraic && is_square(folded) => true,
        [file, rest @ ..] if is_file(*file) && is_square(rest) => true,
        [file] if is_file(*file) => is_square(&ahead) || algebraic && is_separator(ahead[0]),
        // The shortest Russian form gives two files and no rank.
        [from, to] if is_file(*from) && is_file(*to) => {
            (algebraic || numbered) && word.is_ascii() && from.abs_diff(*to) == 1 && {
                word.starts_with(char::is_lowercase) && !next.starts_with(char::is_alphabetic)
                    || numbered
            }
        }
        // `19 23`, `712`, `281910` and `19,23`.
        _ if algebraic => false,
        _ if is_number(folded) => match scan::token(next) {
            Some((Token::Digits(..=50, ..=2), _)) => folded.len() <= 2,
            _ => matches!(folded.len(), 3 | 5 | 6 | 8) && !next.starts_with(char::is_alphabetic),
        },
        _ => {
            let mut halves = folded.split(|&byte| byte == b',' || byte == b';');
            let is_half = |half: &[u8]| half.len() <= 2 && is_number(half) && half[0] != b'0';
            halves.clone().count() == 2 && halves.all(is_half)
        }
    }
}

/// Whether `text`, which starts with a move number, is a step such as `19.23` and not a time.
pub(super) fn is_dotted_step(text: &str, from: u32, number_length: usize) -> bool {
    let rest = &text[number_length..];
    matches!(scan::token(rest), Some((Token::Digits(to @ ..=50, ..=2), _))
        if from > 2 && !rest.starts_with('0') && (3..=11).contains(&from.abs_diff(to)))
}

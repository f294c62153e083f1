//! Words that stand where a move belongs and look like one. As comments they would hide a move.

use draughts_core::raw::scan::{self, Token, fold, is_file, is_separator, is_space};

/// Where in a line of play a move is due.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// Before the first move, where a problem's number or a title may stand too.
    Start,
    AfterNumber,
    AfterNumericMove,
    AfterAlgebraicMove,
}

/// Whether `text`, which starts with no readable move, seems meant as one.
pub(super) fn resembles_move(text: &str, place: Place) -> bool {
    // Three short words are all that is looked at.
    let near = text
        .char_indices()
        .nth(64)
        .map_or(text, |(at, _)| &text[..at]);
    let mut words = near.split(is_space).filter(|word| !word.is_empty());
    let words = [(); 3].map(|()| plain(words.next().unwrap_or_default()));
    let [word, next, third] = words.each_ref().map(Vec::as_slice);
    let is_spaced_pair = is_number(word) && is_number(next);
    match place {
        Place::Start => is_spaced_pair || is_two_files(word) && is_two_files(next),
        // A result never comes here.
        Place::AfterNumber if word.iter().any(u8::is_ascii_digit) => true,
        _ if is_half(word, next) || ends_with_move(&text[..scan::word_length(text)]) => true,
        Place::AfterNumber => is_two_files(word) || is_half_algebraic(word, next),
        Place::AfterAlgebraicMove => {
            is_half_algebraic(word, next)
                || is_two_files(word) && (is_two_files(next) || !starts_word(next))
        }
        // `19 23`, `19 to 23`, `19,23`, `712` and `281910`.
        Place::AfterNumericMove => {
            let is_run = word.iter().all(u8::is_ascii_digit) && matches!(word.len(), 3 | 5 | 6 | 8);
            is_spaced_pair
                || is_number(word) && is_joint(next) && is_number(third)
                || is_joined_pair(word)
                || is_run && !starts_word(next)
        }
    }
}

/// Whether `text`, which starts with a move number, is a step such as `19.23` and not a time.
pub(super) fn is_dotted_step(text: &str, from: u32, number_length: usize) -> bool {
    let rest = &text[number_length..];
    matches!(scan::token(rest), Some((Token::Digits(to @ ..=50, ..=2), _))
        if from > 2 && !rest.starts_with('0') && (3..=11).contains(&from.abs_diff(to)))
}

/// The start of a word as ASCII, without its closing marks. Any other digit is a 9, and any other
/// letter a z.
fn plain(word: &str) -> Vec<u8> {
    let byte = |c: char| match fold(c) {
        0 if c.is_numeric() => b'9',
        0 if c.is_alphabetic() => b'z',
        byte => byte,
    };
    let bytes = word.chars().take(16).map(byte);
    let mut bytes = Vec::from_iter(bytes.take_while(|byte| !b"{()".contains(byte)));
    while bytes.pop_if(|last| b"!?.,;*+".contains(last)).is_some() {}
    bytes
}

fn starts_word(word: &[u8]) -> bool {
    word.first().is_some_and(u8::is_ascii_alphabetic)
}

/// A square's number.
fn is_number(word: &[u8]) -> bool {
    matches!(word, [b'1'..=b'9'] | [b'1'..=b'4', b'0'..=b'9'] | b"50")
}

fn starts_with_square(word: &[u8]) -> bool {
    matches!(word, [file, b'1'..=b'9', ..] if is_file(*file))
}

/// What could stand between two squares. A decimal point and a time's letters could not.
fn is_joint(word: &[u8]) -> bool {
    word == b"to" || matches!(word, [sign] if !sign.is_ascii_digit() && !b".'hm".contains(sign))
}

fn is_joined_pair(word: &[u8]) -> bool {
    let digits = |byte: &&u8| byte.is_ascii_digit();
    let (from, rest) = word.split_at(word.iter().take_while(digits).count());
    let (joint, to) = rest.split_at(rest.len() - rest.iter().rev().take_while(digits).count());
    is_number(from) && is_joint(joint) && is_number(to)
}

/// The shortest Russian form gives two files and no rank.
fn is_two_files(word: &[u8]) -> bool {
    matches!(word, [from, to] if is_file(*from) && is_file(*to) && from.abs_diff(*to) == 1)
}

/// `x19`, `:d4`, `cd4best` and `c d4`.
fn is_half(word: &[u8], next: &[u8]) -> bool {
    match word {
        [b'x' | b':', rest @ ..] if is_number(rest) => true,
        [file] => is_file(*file) && starts_with_square(next),
        [first, rest @ ..] => (is_file(*first) || is_separator(*first)) && starts_with_square(rest),
        [] => false,
    }
}

/// `d4`, `g:` and `f : e`.
fn is_half_algebraic(word: &[u8], next: &[u8]) -> bool {
    match (word, next) {
        ([file, sign], _) | ([file], [sign, ..]) if is_file(*file) && is_separator(*sign) => true,
        _ => starts_with_square(word),
    }
}

/// `best:19-23` and `[19-23]`.
fn ends_with_move(word: &str) -> bool {
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    let signs = word.rmatch_indices(|c: char| !c.is_alphanumeric()).take(2);
    signs
        .map(|(at, sign)| &word[at + sign.len()..])
        .any(|rest| scan::token(rest) == Some((Token::Move, rest.len())))
}

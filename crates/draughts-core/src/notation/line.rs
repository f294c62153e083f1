//! A line of play as people paste it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

use super::scan::{self, Token, fold, is_space};

/// Splits a line of play into the texts of its moves, as a game file is read.
///
/// Move numbers, commas, marks such as `!?` and `$1`, comments, variations and a closing result are
/// left out. Any other word is passed on, so that [`Game::parse_action`](crate::Game::parse_action)
/// can read it, as with `huff:14`, or refuse it. So is a move in brackets, in a line that has every
/// second one so: only [`Game::play_line`](crate::Game::play_line) can tell it from a variation.
///
/// ```
/// let moves: Vec<_> = draughts_core::split_moves("1. 11 - 15! {best} 2218 (23-19) 1-0").collect();
/// assert_eq!(moves, ["11 - 15", "2218"]);
/// ```
pub fn split_moves(line: &str) -> impl Iterator<Item = &str> {
    let mut places = words(line).zip([false, true].into_iter().cycle());
    let alternates = places.all(|(word, is_reply)| bracketed(word).is_some() == is_reply);
    words(line).filter(move |word| alternates || bracketed(word).is_none())
}

/// As [`split_moves`], with every move that stands alone in brackets.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut spans = spans(line).peekable();
    let chains = core::iter::from_fn(move || {
        let mut span = spans.next()?;
        let mut last = span.clone();
        while let Some(jump) = spans.next_if(|next| goes_on(line, last.clone(), next.clone())) {
            (span.end, last) = (jump.end, jump);
        }
        Some(&line[span])
    });
    chains.flat_map(|word| {
        // A game file gives a demand and the move that it takes back as one command.
        let taken_back = word.strip_prefix("demand ");
        [taken_back, Some(taken_back.map_or(word, |_| "demand"))]
            .into_iter()
            .flatten()
    })
}

/// The move of `(18-22)`.
pub(crate) fn bracketed(word: &str) -> Option<&str> {
    let inside = word.strip_prefix('(')?.strip_suffix(')')?.trim();
    let (token, length) = scan::token(inside)?;
    (token == Token::Move && inside[length..].chars().all(is_mark)).then_some(inside)
}

/// Whether the next word is a further jump of the same chain, as in `9x18 18x25` or `0918 1825`. The
/// opponent cannot start from the square where a move ends.
fn goes_on(line: &str, word: Range<usize>, next: Range<usize>) -> bool {
    let squares = |word: &str| -> Option<Vec<String>> {
        match scan::token(word)? {
            (Token::RunTogether, _) => {
                Some(scan::run_together(word)?.map(|n| n.to_string()).collect())
            }
            (Token::Move, _) => {
                let tidy = String::from_iter(scan::tidy(word));
                Some(tidy.split(['-', 'x', ':']).map(String::from).collect())
            }
            _ => None,
        }
    };
    line[word.end..next.start].chars().all(is_space)
        && (squares(&line[word]).zip(squares(&line[next])))
            .is_some_and(|(word, next)| word.len() > 1 && word.last() == next.first())
}

/// A move without the numbers, marks and comments around it, or any move in brackets that
/// `is_variation`.
pub(super) fn bare_move(text: &str, is_variation: impl Fn(&str) -> bool) -> &str {
    // No path has as many words.
    const MOST_WORDS: usize = 100;
    let mut spans =
        spans(text).filter(|span| !bracketed(&text[span.clone()]).is_some_and(&is_variation));
    let all = (spans.by_ref().take(MOST_WORDS)).reduce(|first, last| first.start..last.end);
    let all = all.filter(|_| spans.next().is_none());
    all.map_or(text, |all| &text[all])
}

fn is_mark(c: char) -> bool {
    b"!?+#=*".contains(&fold(c)) || matches!(c, '±' | '∓')
}

fn is_gap(c: char) -> bool {
    b" ,;".contains(&fold(c))
}

/// The length of the comment, variation or annotation that `text` starts with.
fn note_length(text: &str) -> Option<usize> {
    let closed = |open, close| {
        let mut depth = 0;
        let end = text.bytes().position(|byte| {
            depth += i32::from(byte == open) - i32::from(byte == close);
            depth == 0
        });
        end.map(|end| end + 1)
    };
    let run = |of: fn(char) -> bool| text.len() - text.trim_start_matches(of).len();
    match text.chars().next()? {
        '{' => closed(b'{', b'}'),
        '(' => closed(b'(', b')'),
        '%' => Some(text.find('\n').unwrap_or(text.len())),
        '$' => Some(run(|c| c == '$' || c.is_ascii_digit())),
        c => is_mark(c).then(|| run(is_mark)),
    }
}

fn spans(line: &str) -> impl Iterator<Item = Range<usize>> {
    let (mut at, mut number) = (0, 0);
    // A result is passed on as a word if anything follows it.
    let (mut result, mut held) = (None, None);
    core::iter::from_fn(move || {
        while held.is_none() {
            let rest = line[at..].trim_start_matches(is_gap);
            let start = line.len() - rest.len();
            if let Some(length) = note_length(rest) {
                at = start + length;
                let is_action = rest.starts_with("{[%huff ") || rest.starts_with("{[%demand ");
                if is_action && rest[..length].ends_with("]}") {
                    held = Some(start + 3..at - 2);
                } else if bracketed(&rest[..length]).is_some() {
                    held = Some(start..at);
                }
                continue;
            }
            let token = scan::token(rest);
            at = start + token.map_or(rest.len(), |(_, length)| length);
            let move_follows = || {
                let next = scan::token(line[at..].trim_start_matches(is_space));
                matches!(next, Some((Token::Move | Token::RunTogether, _)))
            };
            match token {
                _ if rest.is_empty() => return None,
                Some((Token::Number(written), _)) => number = written,
                Some((Token::Digits(n, ..4), _)) if n == number + 1 && move_follows() => number = n,
                Some((Token::Ellipsis, _)) => {}
                Some((Token::Result(..), _)) => result = Some(start..at),
                Some((Token::Move | Token::RunTogether, _)) => {
                    held = Some(start..at);
                    // The x that marks a win, or the full stop of a sentence.
                    let mut after = line[at..].chars();
                    at += (after.next().filter(|&c| b"x.".contains(&fold(c))))
                        .map_or(0, char::len_utf8);
                }
                _ => {
                    let word = line[start..at].find(|c| is_gap(c) || matches!(c, '{' | '('));
                    at = word.filter(|&end| end > 0).map_or(at, |end| start + end);
                    held = Some(start..at);
                }
            }
        }
        result.take().or_else(|| held.take())
    })
}

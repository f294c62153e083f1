//! A line of play as people paste it.

use core::ops::Range;

use super::scan::{self, Token, fold, is_space};

/// Splits a line of play into the texts of its moves, as a game file is read.
///
/// Move numbers, commas, marks such as `!?` and `$1`, comments, variations and a closing result are
/// left out. Any other word is passed on, so that [`Game::parse_action`](crate::Game::parse_action)
/// can read it, as with `huff:14`, or refuse it.
///
/// ```
/// let moves: Vec<_> = draughts_core::split_moves("1. 11 - 15! {best} 2218 (23-19) 1-0").collect();
/// assert_eq!(moves, ["11 - 15", "2218"]);
/// ```
pub fn split_moves(line: &str) -> impl Iterator<Item = &str> {
    spans(line).flat_map(|span| {
        // A game file gives a demand and the move that it takes back as one command.
        let taken_back = line[span.clone()].strip_prefix("demand ");
        [
            taken_back,
            Some(taken_back.map_or(&line[span], |_| "demand")),
        ]
        .into_iter()
        .flatten()
    })
}

/// A move without the numbers, marks and comments around it.
pub(super) fn bare_move(text: &str) -> &str {
    // No path has as many words.
    const MOST_WORDS: usize = 100;
    let mut spans = spans(text);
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
                }
                continue;
            }
            let token = scan::token(rest);
            at = start + token.map_or(rest.len(), |(_, length)| length);
            let move_follows = || {
                let next = scan::token(line[at..].trim_start_matches(is_space));
                matches!(next, Some((Token::Move | Token::Digits(_, 4), _)))
            };
            match token {
                _ if rest.is_empty() => return None,
                Some((Token::Number(written), _)) => number = written,
                Some((Token::Digits(n, ..4), _)) if n == number + 1 && move_follows() => number = n,
                Some((Token::Ellipsis, _)) => {}
                Some((Token::Result(..), _)) => result = Some(start..at),
                Some((Token::Move, _)) => {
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

//! From text to tokens.
//!
//! The lexer keeps a window on the text that reaches at least one longest token ahead, so every
//! scanner works on a plain slice and none has to resume.

pub(crate) mod moves;
mod notes;
mod tags;
mod token;

use std::io::Read;

use draughts_core::raw::scan::word_length;

use crate::bytes::Source;
use crate::lexer::token::line_length;
use crate::limits::{LOOK_AHEAD_BYTES, MAX_GAME_BYTES, MAX_TOKEN_BYTES};
use crate::text::is_space;
pub(crate) use moves::{Plain, starts_play};
pub(crate) use token::{RawTag, Token};

pub(crate) struct Lexer<R> {
    pub(crate) source: Source<R>,
    window: String,
    /// How much text has left the window.
    dropped: u64,
    /// The text from this offset on stays in the window, while it is no longer than a game may be.
    kept_from: u64,
    /// The current token is `window[start..end]`.
    start: usize,
    end: usize,
    /// The line on which the current token starts.
    line: u64,
    /// The line breaks between the token before and this one.
    breaks: u64,
    /// The line breaks inside the current token.
    inner_breaks: u64,
    /// Up to these offsets, a search for a matching `}` or `)` has already failed. Not searching
    /// again keeps the time linear.
    unbalanced_until: [u64; 2],
    /// Whether the current token is a tag.
    in_tags: bool,
    /// Whether it ends a game.
    at_end: bool,
    /// Whether it is a line of a list of FENs, where `#` and `;` start comments.
    in_list: bool,
    /// How many variations are open.
    depth: usize,
    /// The `Result` tag of the current game, if it could be mistaken for moves.
    pub(crate) odd_result: Option<String>,
}

impl<R: Read> Lexer<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            window: String::new(),
            dropped: 0,
            kept_from: 0,
            in_list: false,
            depth: 0,
            start: 0,
            end: 0,
            line: 1,
            breaks: 0,
            inner_breaks: 0,
            unbalanced_until: [0; 2],
            in_tags: false,
            at_end: false,
            odd_result: None,
        }
    }

    /// The current token, and what the parser may want to know of its surroundings.
    #[inline]
    pub(crate) fn span(&self) -> Span<'_> {
        Span {
            window: &self.window,
            start: self.start,
            end: self.end,
            line: self.line,
            breaks: self.breaks,
        }
    }

    /// Where the current token starts in the whole text.
    pub(crate) fn offset(&self) -> u64 {
        self.dropped + self.start as u64
    }

    /// Keeps the text from the current token on, for [`kept`](Self::kept).
    pub(crate) fn keep_from_here(&mut self) {
        self.kept_from = self.offset();
    }

    /// The text that has been kept, up to the current token, unless there is too much of it.
    pub(crate) fn kept(&self) -> Option<&str> {
        let from = self.kept_from.checked_sub(self.dropped)? as usize;
        Some(&self.window[from..self.start]).filter(|text| text.len() <= MAX_GAME_BYTES)
    }

    /// The text from the current token on, to some way ahead.
    pub(crate) fn look_ahead(&mut self) -> impl Read {
        let ahead = self.source.look_ahead(LOOK_AHEAD_BYTES).as_bytes();
        self.window.as_bytes()[self.start..].chain(ahead)
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Token {
        self.skip_space();
        self.start = self.end;
        let (token, length) = self.scan();
        self.end += length;
        self.in_tags = matches!(token, Token::Tag(_));
        self.at_end = matches!(token, Token::Terminator(_));
        match &token {
            Token::Tag(tag) => (self.in_list, self.depth) = (tag.bare, 0),
            Token::Move(_) => self.in_list = false,
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if !matches!(token, Token::Number(_)) {
            let text = &self.window.as_bytes()[self.start..self.end];
            self.inner_breaks = text.iter().filter(|&&byte| byte == b'\n').count() as u64;
        }
        if length > MAX_TOKEN_BYTES {
            return Token::TooLong;
        }
        token
    }

    /// Hands `take` the plain numbers and moves that follow, with their lines, until it declines
    /// one. The last that it took is not the current token, so call [`next`](Self::next) after.
    #[inline]
    pub(crate) fn plain_run(&mut self, mut take: impl FnMut(Plain<'_>, u64) -> bool) {
        if self.odd_result.is_some() {
            return;
        }
        let (mut end, mut line) = (self.end, self.line + std::mem::take(&mut self.inner_breaks));
        let bytes = self.window.as_bytes();
        loop {
            let (mut start, mut breaks) = (end, 0);
            while let Some(&byte @ (b' ' | b'\n')) = bytes.get(start) {
                breaks += u64::from(byte == b'\n');
                start += 1;
            }
            let Some((token, length)) = moves::plain(&self.window[start..]) else {
                break;
            };
            if !take(token, line + breaks) {
                break;
            }
            (end, line) = (start + length, line + breaks);
        }
        (self.end, self.line) = (end, line);
    }

    #[inline]
    fn skip_space(&mut self) {
        self.line += std::mem::take(&mut self.inner_breaks);
        self.breaks = 0;
        loop {
            if self.window.len() - self.end <= MAX_TOKEN_BYTES + 4 && !self.source.is_done() {
                self.refill();
            }
            match self.window.as_bytes().get(self.end) {
                Some(b' ') => self.end += 1,
                Some(b'\n') => {
                    self.end += 1;
                    self.breaks += 1;
                }
                Some(b'!'..=b'~') | None => break,
                Some(_) => match self.window[self.end..].chars().next() {
                    Some(c) if is_space(c) => self.end += c.len_utf8(),
                    _ => break,
                },
            }
        }
        self.line += self.breaks;
    }

    #[cold]
    fn refill(&mut self) {
        // One character stays, to tell whether the next token touches the last.
        let before = self.window[..self.end].char_indices().next_back();
        let mut dropped = before.map_or(0, |(at, _)| at);
        if let Some(kept) = self.kept_from.checked_sub(self.dropped)
            && self.end - kept as usize <= MAX_GAME_BYTES
        {
            dropped = dropped.min(kept as usize);
        }
        self.window.drain(..dropped);
        self.dropped += dropped as u64;
        self.end -= dropped;
        while self.window.len() - self.end < 2 * MAX_TOKEN_BYTES && !self.source.is_done() {
            self.source.read(&mut self.window);
        }
    }

    #[inline]
    fn scan(&mut self) -> (Token, usize) {
        let offset = self.offset();
        let rest = &self.window[self.start..];
        if let Some(result) = &self.odd_result
            && let Some(after) = rest.strip_prefix(result.as_str())
            && ends_game(after)
        {
            return (Token::OddResult, result.len());
        }
        let starts_line = self.breaks > 0 || offset <= '\u{feff}'.len_utf8() as u64;
        if starts_line && let Some(token) = tags::bare_fen(rest) {
            return token;
        }
        let [braces, parentheses] = &mut self.unbalanced_until;
        let token = match rest.as_bytes().first() {
            None => Some((Token::End, 0)),
            Some(b'[') => tags::tag(rest, self.in_tags, starts_line || self.at_end),
            Some(b'/') => tags::setup(rest),
            Some(b'{') => Some(notes::comment(rest, offset, braces)),
            Some(b'%') => Some((Token::LineComment, line_length(rest))),
            Some(b'#' | b';') if self.in_list => Some((Token::LineComment, line_length(rest))),
            Some(b'(') => Some(notes::parenthesis(rest, offset, parentheses)),
            Some(b')') => Some((Token::Close, 1)),
            Some(b'*') => Some((Token::Terminator(None), 1)),
            Some(b'!' | b'?') => Some((Token::Strength, notes::strength_length(rest))),
            Some(b'$') => notes::nag(rest),
            Some(_) => moves::scan(rest).map(|(token, length)| match token {
                // Within a variation, the bracket of `3)` closes it.
                Token::Number(n) if self.depth > 0 && rest[..length].ends_with(')') => {
                    (Token::Digits(n), length - 1)
                }
                token => (token, length),
            }),
        };
        token.unwrap_or_else(|| (Token::Word, word_length(rest)))
    }
}

/// A token's place in the text.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    window: &'a str,
    start: usize,
    end: usize,
    pub(crate) line: u64,
    /// The line breaks just before the token.
    pub(crate) breaks: u64,
}

impl<'a> Span<'a> {
    pub(crate) fn text(self) -> &'a str {
        &self.window[self.start..self.end]
    }

    /// The text from this token on, as far as the window reaches.
    pub(crate) fn onward(self) -> &'a str {
        &self.window[self.start..]
    }

    /// The text from the next token on, as far as the window reaches.
    pub(crate) fn ahead(self) -> &'a str {
        self.window[self.end..].trim_start_matches(is_space)
    }

    /// Whether there is no space between the token and the one before.
    pub(crate) fn is_glued(self) -> bool {
        !self.window[..self.start].ends_with(is_space)
    }
}

/// Whether nothing follows but the next game's tags.
pub(crate) fn ends_game(after: &str) -> bool {
    let after = after.trim_start_matches(is_space);
    after.is_empty() || after.starts_with('[')
}

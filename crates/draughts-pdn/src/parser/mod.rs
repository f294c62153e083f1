//! From tokens to records: where one game ends and the next begins.

mod draft;
mod misread;
mod movetext;
mod notes;
mod stray;

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use crate::lexer::{Lexer, Token};
use crate::limits::{MAX_GAME_BYTES, MAX_TOKEN_BYTES};
use crate::{Encoding, Error, ErrorKind, MoveText, Record, WarningKind};
use draft::Draft;

/// Streams the games of a PDN file.
///
/// Each item is one game, or the reason why it could not be read; reading then goes on with the
/// next. An input with no games gives one error of the kind [`ErrorKind::NoGames`], and a failed
/// read gives one of the kind [`ErrorKind::Io`] and ends the stream. The reader does its own
/// buffering, about half a megabyte ahead.
///
/// ```
/// use draughts_pdn::Reader;
///
/// let file = "[White \"Ann\"] 1. 32-28 19-23 * [White \"Bo\"] 1. 33-29 2-0";
/// for record in Reader::new(file.as_bytes()) {
///     let record = record?;
///     println!("{:?} played {} plies", record.tag("White"), record.moves().count());
/// }
/// # Ok::<(), draughts_pdn::Error>(())
/// ```
pub struct Reader<R> {
    lexer: Lexer<R>,
    /// The lexer's current token, if it ended one game by starting the next.
    held: Option<Token>,
    /// What was read between the last game and the next.
    draft: Draft,
    games: u64,
    state: State,
    /// The guessed encoding that a warning has named.
    announced: Option<Encoding>,
    /// See [`Record::opening`].
    opening: Option<MoveText>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Reading,
    /// The rest of a refused game is still to be passed over.
    Refused {
        in_tags: bool,
    },
    Done,
}

impl<R: Read> Reader<R> {
    /// A reader that detects the encoding.
    pub fn new(input: R) -> Self {
        Self {
            lexer: Lexer::new(input),
            held: None,
            draft: Draft::default(),
            games: 0,
            state: State::Reading,
            announced: None,
            opening: None,
        }
    }

    /// Reads in this encoding, unless the input starts with a byte order mark. It has no effect
    /// once a game has been read.
    #[must_use]
    pub fn with_encoding(mut self, encoding: Encoding) -> Self {
        self.lexer.source.set_encoding(encoding);
        self
    }

    pub(crate) fn first(&mut self) -> Result<Record, Error> {
        self.next().unwrap_or_else(|| Err(no_games()))
    }

    #[inline]
    fn token(&mut self) -> Token {
        self.held.take().unwrap_or_else(|| self.lexer.next())
    }

    /// Reads up to the start of the next game. `None` means that only stray text was left.
    fn game(&mut self) -> Result<Option<Record>, Error> {
        let mut start = self.lexer.offset();
        loop {
            let token = self.token();
            let span = self.lexer.span();
            if self.draft.is_blank() {
                start = self.lexer.offset();
            }
            let oversized = self.lexer.offset() - start > MAX_GAME_BYTES as u64;
            let is_over = oversized && self.draft.has_ended();
            if !is_over && !self.draft.is_ended_by(&token, span) {
                if matches!(token, Token::TooLong) {
                    let reason = format!("this token is longer than {} KiB", MAX_TOKEN_BYTES >> 10);
                    return Err(Error::new(ErrorKind::Limit, reason).at_token(span.text()));
                }
                if oversized {
                    let reason = format!("the game is longer than {} MiB", MAX_GAME_BYTES >> 20);
                    return Err(Error::new(ErrorKind::Limit, reason));
                }
                let is_tag = matches!(token, Token::Tag(_));
                self.draft.take(token, span)?;
                if is_tag && let Some(result) = self.draft.odd_result() {
                    self.lexer.odd_result = Some(result.to_owned());
                }
                if let Some(movetext) = self.draft.open_movetext() {
                    self.lexer
                        .plain_run(|token, line| movetext.take_plain(token, line));
                }
                continue;
            }

            let at_end = token == Token::End;
            self.held = Some(token);
            self.lexer.odd_result = None;
            // A game that a failed read cut short is not handed out as if it were whole.
            if at_end
                && !self.draft.has_ended()
                && let Some(failure) = self.lexer.source.take_failure()
            {
                self.state = State::Done;
                return Err(failure);
            }
            return self.draft.finish(at_end);
        }
    }

    /// Passes over the rest of a refused game.
    fn skip_game(&mut self, mut in_tags: bool) {
        let mut ended = self.held.is_some();
        loop {
            let token = self.token();
            let starts_game = match token {
                Token::End => true,
                Token::Tag(_) => !in_tags,
                Token::Move(_) | Token::Number(_) => ended,
                _ => false,
            };
            if starts_game {
                self.held = Some(token);
                self.lexer.odd_result = None;
                return;
            }
            ended = matches!(token, Token::Terminator(_));
            in_tags &= !ended && !matches!(token, Token::Move(_) | Token::Number(_));
        }
    }

    fn pass_on_opening(&mut self, record: &mut Record) {
        let is_plain = ["FEN", "GameType", "Variant"]
            .iter()
            .all(|name| record.tag(name).is_none());
        let first = record.moves().next().cloned();
        match first {
            Some(first) if is_plain => self.opening = Some(first),
            Some(_) => self.opening = None,
            None => record.opening.clone_from(&self.opening),
        }
    }

    fn announce_encoding(&mut self, record: &mut Record) {
        let guess = self.lexer.source.guess();
        if let Some(encoding) = guess.filter(|_| guess != self.announced) {
            self.announced = guess;
            let message = format_args!("the file is not UTF-8, and was read as {encoding}");
            record.warnings.push(WarningKind::Encoding, 0, message);
        }
    }
}

fn no_games() -> Error {
    Error::new(ErrorKind::NoGames, "no games found")
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match std::mem::replace(&mut self.state, State::Reading) {
            State::Reading => {}
            State::Refused { in_tags } => self.skip_game(in_tags),
            State::Done => {
                self.state = State::Done;
                return None;
            }
        }
        match self.game() {
            Ok(Some(mut record)) => {
                self.games += 1;
                record.number = Some(self.games);
                self.announce_encoding(&mut record);
                self.pass_on_opening(&mut record);
                Some(Ok(record))
            }
            Ok(None) => {
                self.state = State::Done;
                let failure = self.lexer.source.take_failure();
                failure.or((self.games == 0).then(no_games)).map(Err)
            }
            Err(failure) if self.state == State::Done => Some(Err(failure)),
            Err(error) => {
                let draft = std::mem::take(&mut self.draft);
                let in_tags = draft.has_no_moves()
                    && self.held.is_none()
                    && self.lexer.span().text().starts_with('[');
                self.state = State::Refused { in_tags };
                self.games += 1;
                let error = error.on_line(self.lexer.span().line);
                Some(Err(error.in_game(Some(self.games))))
            }
        }
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("games", &self.games)
            .finish_non_exhaustive()
    }
}

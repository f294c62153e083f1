//! From tokens to records: where one game ends and the next begins.

mod draft;
mod misread;
mod movetext;
mod notes;
mod stray;

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;
use std::sync::Arc;

use draft::Draft;

use crate::lexer::{Lexer, Token, moves};
use crate::limits::{MAX_GAME_BYTES, MAX_TOKEN_BYTES};
use crate::record::guess::Guess;
use crate::replay::guess::Survey;
use crate::{Encoding, Error, ErrorKind, Item, Record, WarningKind, escape};

/// Streams the games of a PDN file.
///
/// Each item is one game, or the reason why it could not be read; reading then goes on with the
/// next. An input with no games gives one error of the kind [`ErrorKind::NoGames`], and a failed
/// read gives one of the kind [`ErrorKind::Io`] and ends the stream. The reader does its own
/// buffering, about half a megabyte ahead, or [further](crate::limits::LOOK_AHEAD_BYTES) to tell the
/// encoding and the rules of a file that does not name them.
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
    /// Whether a warning has named the guessed encoding.
    has_named_encoding: bool,
    /// What the games so far say of the rules, until one names none.
    survey: Survey,
    /// From then on, the rules of such games.
    guess: Option<Arc<Guess>>,
    has_game_per_line: bool,
    /// The notes that stood before the latest game, and were read with the one before it.
    preface: Vec<Item>,
    /// The latest game's ending, for [`text`](Self::text).
    end: GameEnd,
}

#[derive(Clone, Copy, Default)]
struct GameEnd {
    has_terminator: bool,
    /// How many bytes after it go to the next game.
    trailing: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Reading,
    /// The rest of a refused game is still to be passed over.
    Refused {
        in_tags: bool,
        has_ended: bool,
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
            has_named_encoding: false,
            survey: Survey::default(),
            guess: None,
            has_game_per_line: false,
            preface: Vec::new(),
            end: GameEnd::default(),
        }
    }

    /// Reads in this encoding, unless the input starts with a byte order mark. It has no effect
    /// once a game has been read.
    #[must_use]
    pub fn with_encoding(mut self, encoding: Encoding) -> Self {
        self.lexer.source.set_encoding(encoding);
        self
    }

    /// Reads moves that have neither tags nor numbers as one game on each line, as a list of openings
    /// has them.
    #[must_use]
    pub fn with_game_per_line(mut self) -> Self {
        self.has_game_per_line = true;
        self
    }

    /// The game that was read last, as its author wrote it. A [`Record`] counts its moves afresh, so
    /// this is the way to keep a game that does not replay: its numbers show where a move is missing.
    ///
    /// ```
    /// let mut reader = draughts_pdn::Reader::new("1. 32-28 2. 37-32 *".as_bytes());
    /// assert_eq!(reader.next().unwrap()?.to_string(), "1. 32-28 37-32 *\n");
    /// assert_eq!(reader.text().unwrap(), "1. 32-28 2. 37-32 *\n");
    /// # Ok::<(), draughts_pdn::Error>(())
    /// ```
    pub fn text(&self) -> Option<String> {
        let kept = self.lexer.kept()?;
        let text = kept.get(..kept.len().checked_sub(self.end.trailing)?)?;
        let notes = self.preface.iter().map(|note| match note {
            Item::Comment(text) => format!("{{{}}}\n", escape::comment(text)),
            Item::Huff(square) => format!("{{{}{square}]}}\n", escape::HUFF),
            Item::Demand(taken_back) => format!("{{{}{taken_back}]}}\n", escape::DEMAND),
            Item::Nag(glyph) => format!("${glyph}\n"),
            _ => String::new(),
        });
        let end = if self.end.has_terminator {
            "\n"
        } else {
            "\n*\n"
        };
        Some(String::from_iter(notes) + text.trim_end() + end)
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
        let (mut start, mut trailing_start) = (self.lexer.offset(), None);
        loop {
            let token = self.token();
            let span = self.lexer.span();
            if self.draft.is_blank() {
                start = self.lexer.offset();
            }
            let oversized = self.lexer.offset() - start > MAX_GAME_BYTES as u64;
            let is_over = oversized && self.draft.has_ended();
            let is_next_line =
                self.has_game_per_line && self.draft.is_bare_line_ended_by(&token, span);
            if !is_over && !is_next_line && !self.draft.is_ended_by(&token, span) {
                if self.draft.has_ended_above(span.line) {
                    trailing_start.get_or_insert(self.lexer.offset());
                }
                if matches!(token, Token::TooLong) {
                    let reason = format!("this token is longer than {} KiB", MAX_TOKEN_BYTES >> 10);
                    return Err(Error::new(ErrorKind::Limit, reason).at_token(span.text()));
                }
                if oversized {
                    return Err(too_long(&self.draft));
                }
                let is_tag = matches!(token, Token::Tag(_));
                self.draft.take(token, span)?;
                if is_tag && let Some(result) = self.draft.odd_result() {
                    self.lexer.odd_result = Some(result.to_owned());
                }
                if !self.has_game_per_line
                    && let Some(movetext) = self.draft.open_movetext()
                {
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
            if self.games > 0 && !self.draft.has_begun() && !self.draft.is_blank() {
                return Err(too_long(&self.draft));
            }
            let trailing = trailing_start
                .filter(|_| !at_end)
                .map_or(0, |start| self.lexer.offset() - start);
            self.end = GameEnd {
                has_terminator: self.draft.has_ended(),
                trailing: trailing as usize,
            };
            return self.draft.finish(at_end);
        }
    }

    /// Passes over the rest of a refused game. With `only_kept`, it stops where the lexer no longer
    /// keeps that game's text, so that an endless one is refused at once.
    fn skip_refused(&mut self, only_kept: bool) {
        while let State::Refused { in_tags, has_ended } = self.state {
            if only_kept && self.lexer.kept().is_none() {
                return;
            }
            let token = self.token();
            let is_play = matches!(token, Token::Move(_) | Token::Number(_));
            let starts_game = match token {
                Token::End => true,
                Token::Tag(_) => !in_tags,
                _ => is_play && has_ended,
            };
            if starts_game {
                (self.held, self.lexer.odd_result) = (Some(token), None);
                self.state = State::Reading;
            } else {
                let has_ended = matches!(token, Token::Terminator(_));
                let in_tags = in_tags && !has_ended && !is_play;
                self.state = State::Refused { in_tags, has_ended };
            }
        }
    }

    /// The next game as its text has it, with no guess about the rules.
    fn read(&mut self) -> Option<Result<Record, Error>> {
        self.skip_refused(false);
        if self.state == State::Done {
            return None;
        }
        self.lexer.keep_from_here();
        self.preface = self.draft.preface().to_vec();
        match self.game() {
            Ok(Some(mut record)) => {
                self.games += 1;
                record.number = Some(self.games);
                Some(Ok(record))
            }
            Ok(None) => {
                self.state = State::Done;
                let failure = self.lexer.source.take_failure();
                failure.or((self.games == 0).then(no_games)).map(Err)
            }
            Err(failure) if self.state == State::Done => Some(Err(failure)),
            Err(error) => {
                self.games += 1;
                let error = error
                    .on_line(self.lexer.span().line)
                    .in_game(Some(self.games));
                Some(Err(error.with_text(self.refuse())))
            }
        }
    }

    /// Gives up on the game that is being read, and returns its text after the notes that preceded it.
    fn refuse(&mut self) -> Option<String> {
        let draft = std::mem::take(&mut self.draft);
        let has_ended = self.held.is_some();
        let in_tags =
            draft.has_no_moves() && !has_ended && self.lexer.span().text().starts_with('[');
        self.state = State::Refused { in_tags, has_ended };
        self.skip_refused(true);
        // A terminator would be no help to it.
        self.end = GameEnd {
            has_terminator: true,
            trailing: 0,
        };
        self.text().filter(|_| self.state == State::Reading)
    }

    /// Gives a record what has been guessed about its file.
    fn add_guesses(&mut self, record: &mut Record) {
        if self.guess.is_none() && self.survey.add(record) {
            let mut ahead = Reader::new(self.lexer.look_ahead()).with_encoding(Encoding::UTF_8);
            for later in std::iter::from_fn(|| ahead.read()).flatten() {
                self.survey.add(&later);
            }
            self.guess = Some(self.survey.guess().into());
        }
        record.guess.clone_from(&self.guess);
        if !self.has_named_encoding
            && let Some(message) = self.guessed_encoding()
        {
            record.warnings.push(WarningKind::Encoding, 0, message);
            self.has_named_encoding = true;
        }
    }

    fn guessed_encoding(&self) -> Option<String> {
        let source = &self.lexer.source;
        let message = || {
            format!(
                "the file is not UTF-8, and was read as {}",
                source.encoding()
            )
        };
        source.is_guessed().then(message)
    }

    /// Whether the input is a file of games, which may be added to or replaced with one. Any text may
    /// have something like a move in it, and chess games have tags, so this asks for tags and play
    /// together, or for play from the first word on. A blank file will do too.
    ///
    /// ```
    /// use draughts_pdn::Reader;
    ///
    /// assert!(Reader::new("Round 1\n[White \"Ann\"] 1. 32-28 *".as_bytes()).holds_games());
    /// assert!(!Reader::new(r#"{"games": [{"opening": "11-15"}]}"#.as_bytes()).holds_games());
    /// ```
    pub fn holds_games(mut self) -> bool {
        let is_move = |word: &str| {
            // A chess capture such as `cxd4` would pass for the Russian short form.
            let has_two_squares = word.matches(|c: char| c.is_ascii_digit()).count() > 1;
            has_two_squares && matches!(moves::scan(word), Some((Token::Move(_), _)))
        };
        let is_tagged_game = |text: &str| {
            let has_tag = text
                .lines()
                .any(|line| line.starts_with('[') && line.contains(" \""));
            let has_rules = ["[GameType ", "[FEN \"W:", "[FEN \"B:"]
                .iter()
                .any(|tag| text.contains(tag));
            has_rules || has_tag && text.split([' ', '\n', '.']).any(is_move)
        };
        for index in 0..100 {
            match self.read() {
                None => return index == 0,
                Some(Ok(record)) => {
                    let has_tags = record
                        .tags
                        .iter()
                        .any(|tag| !matches!(tag.name(), "FEN" | "Result"));
                    let is_played =
                        || record.moves().next().is_some() && record.replay(None).is_ok();
                    if index == 0 && matches!(record.items.first(), Some(Item::Move(_)))
                        || has_tags && (record.items.is_empty() || is_played())
                        || self.text().is_some_and(|text| is_tagged_game(&text))
                    {
                        return true;
                    }
                }
                Some(Err(error)) if error.text().is_some_and(is_tagged_game) => return true,
                Some(Err(error)) if error.kind() == ErrorKind::Limit => break,
                Some(Err(_)) => {}
            }
        }
        false
    }
}

fn too_long(draft: &Draft) -> Error {
    let what = if draft.has_begun() {
        "the game"
    } else {
        "the text outside the games"
    };
    let reason = format!("{what} is longer than {} MiB", MAX_GAME_BYTES >> 20);
    Error::new(ErrorKind::Limit, reason)
}

fn no_games() -> Error {
    Error::new(ErrorKind::NoGames, "no games found")
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.read()? {
            Ok(mut record) => {
                self.add_guesses(&mut record);
                Ok(record)
            }
            // A wrong guess may be the cause.
            Err(error) if error.token().is_some_and(|token| !token.is_ascii()) => {
                Err(self.guessed_encoding().into_iter().fold(error, Error::and))
            }
            Err(error) => Err(error),
        })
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

/// Reads a text that holds exactly one game.
impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::new(text.as_bytes()).with_encoding(crate::Encoding::UTF_8);
        let record = reader.first()?;
        let second = match reader.next() {
            None => return Ok(record),
            Some(second) => second?,
        };
        let error = Error::new(ErrorKind::Syntax, "the text holds more than one game");
        Err(error.in_game(second.number).on_line(second.line))
    }
}

//! Why a game, or a whole file, could not be read or replayed.

use std::fmt::{self, Display};
use std::io;

use crate::text::excerpt;

/// What went wrong, and where.
///
/// It displays as one line with everything that is known: the game, the line, the ply, the token,
/// the reason and the position. A failed read is the one error with a
/// [`source`](std::error::Error::source), and its display leaves the cause to that;
/// [`message`](Self::message) always gives the cause as text, and [`cause`](Self::cause) as a value.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    reason: String,
    game: Option<u64>,
    line: Option<u64>,
    ply: Option<usize>,
    token: Option<String>,
    fen: Option<String>,
    text: Option<String>,
    cause: Option<Box<dyn std::error::Error + Send + Sync>>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read. The [`io::Error`] is the source.
    Io,
    /// The input holds no games.
    NoGames,
    /// The text of a game is broken beyond repair.
    Syntax,
    /// A game passes one of the [`limits`](crate::limits).
    Limit,
    /// The tags name a game that this library does not play.
    UnsupportedRules,
    /// Nothing names the rules, and none or several of the rule sets fit the moves.
    UnknownRules,
    /// A FEN is not a position under the game's rules.
    BadPosition,
    /// A move or a huff is not legal.
    IllegalMove,
    /// A move's text fits several legal moves, and the following moves do not settle which.
    AmbiguousMove,
    /// The record has no such variation.
    NoSuchVariation,
    /// A text has a character that the [`Encoding`](crate::Encoding) lacks.
    Unencodable,
    /// A tag contradicts the game that it was given for.
    WrongTag,
}

impl ErrorKind {
    /// A word for programs, which never changes, such as `illegal-move`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Io => "io",
            Self::NoGames => "no-games",
            Self::Syntax => "syntax",
            Self::Limit => "limit",
            Self::UnsupportedRules => "unsupported-rules",
            Self::UnknownRules => "unknown-rules",
            Self::BadPosition => "bad-position",
            Self::IllegalMove => "illegal-move",
            Self::AmbiguousMove => "ambiguous-move",
            Self::NoSuchVariation => "no-such-variation",
            Self::Unencodable => "unencodable",
            Self::WrongTag => "wrong-tag",
        }
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, reason: impl Display) -> Self {
        Self(Box::new(Details {
            kind,
            reason: reason.to_string(),
            game: None,
            line: None,
            ply: None,
            token: None,
            fen: None,
            text: None,
            cause: None,
        }))
    }

    /// An error whose reason is another error.
    pub(crate) fn caused(
        kind: ErrorKind,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        let mut error = Self::new(kind, &cause);
        error.0.cause = Some(Box::new(cause));
        error
    }

    /// The error behind this one, if it is of this type: a `MoveError` with its candidates, a
    /// `FenError` or an [`io::Error`].
    pub fn cause<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.cause.as_deref()?.downcast_ref()
    }

    pub(crate) fn in_game(mut self, game: Option<u64>) -> Self {
        self.0.game = game;
        self
    }

    /// Sets the line, unless it is set already. Line 0 stands for text that was never in a file.
    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.0.line = self.0.line.or((line > 0).then_some(line));
        self
    }

    pub(crate) fn at_token(mut self, token: &str) -> Self {
        self.0.token = Some(excerpt(token));
        self
    }

    pub(crate) fn at_ply(mut self, ply: usize, fen: String) -> Self {
        self.0.ply = Some(ply);
        self.0.fen = Some(fen);
        self
    }

    pub(crate) fn with_text(mut self, text: Option<String>) -> Self {
        self.0.text = text;
        self
    }

    /// The whole text of a game that could not be read, so that a program which rewrites the file can
    /// keep it. One that is past the [limit](crate::limits::MAX_GAME_BYTES) has none.
    pub fn text(&self) -> Option<&str> {
        self.0.text.as_deref()
    }

    /// Adds to the reason.
    pub(crate) fn and(mut self, more: impl Display) -> Self {
        self.0.reason += &format!("; {more}");
        self
    }

    pub(crate) fn reworded(mut self, kind: ErrorKind, reason: String) -> Self {
        self.0.kind = kind;
        self.0.reason = reason;
        self
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The reason alone, for people to read.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    /// The number of the game in its file, from 1. An error about the whole file has none.
    pub fn game(&self) -> Option<u64> {
        self.0.game
    }

    /// The line of the file, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The ply that could not be played, from 1 at the start of the game.
    pub fn ply(&self) -> Option<usize> {
        self.0.ply
    }

    /// The text at fault, shortened if it is long.
    pub fn token(&self) -> Option<&str> {
        self.0.token.as_deref()
    }

    /// The position in which the token could not be played, with its squares named as the file's
    /// moves name them.
    pub fn fen(&self) -> Option<&str> {
        self.0.fen.as_deref()
    }

    /// The message without the game and the line, for a caller that prints those itself.
    pub fn message(&self) -> String {
        let mut message = match (self.ply(), self.token()) {
            (Some(ply), Some(token)) => format!("ply {ply}, `{token}`: "),
            (None, Some(token)) => format!("`{token}`: "),
            (_, None) => String::new(),
        };
        message += self.reason();
        if let Some(fen) = self.fen() {
            message += &format!(" (position {fen})");
        }
        message
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.game(), self.line()) {
            (Some(game), Some(line)) => write!(f, "game {game}, line {line}: ")?,
            (Some(game), None) => write!(f, "game {game}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        match self.kind() {
            ErrorKind::Io => f.write_str("the input could not be read"),
            _ => f.write_str(&self.message()),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause::<io::Error>().map(|source| source as _)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::caused(ErrorKind::Io, error)
    }
}

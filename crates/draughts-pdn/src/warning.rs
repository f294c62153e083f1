//! What was skipped, repaired or assumed on the way to a result.

use std::fmt::{self, Display};

/// Something that was skipped, repaired or assumed. It did not stop the game from being read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    line: u64,
    message: String,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// The file is not UTF-8, and its encoding was guessed.
    Encoding,
    /// Some bytes are not valid in the encoding, and U+FFFD stands in their place.
    BadBytes,
    /// A man on its crowning rank was read as a king.
    Crowned,
    /// Punctuation, a move number or a tag was passed over.
    Skipped,
    /// Text that is not PDN was read as what it seems to mean.
    Repaired,
    /// Two parts of a record, or the record and the caller, disagree.
    Conflict,
    /// Nothing names the rules, so they were found from the moves.
    AssumedRules,
    /// A move's text fits several legal moves, and the following moves settled which.
    SettledMove,
    /// The game holds only part of the record's moves.
    Incomplete,
}

impl WarningKind {
    /// Whether it is a guess about the whole file, which a program should show once.
    pub fn is_guess(self) -> bool {
        matches!(self, Self::Encoding | Self::AssumedRules)
    }
}

impl Warning {
    /// The kind of warning.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The line of the file, from 1.
    pub fn line(&self) -> Option<u64> {
        (self.line > 0).then_some(self.line)
    }

    /// What happened, for people to read.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// The warnings of one game. The list is bounded, and says so when it is full.
#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings(Vec<Warning>);

impl Warnings {
    const MAX: usize = 100;

    pub(crate) fn push(&mut self, kind: WarningKind, line: u64, message: impl Display) {
        let message = match self.0.len() {
            ..Self::MAX => message.to_string(),
            Self::MAX => "this game's further warnings are not listed".to_owned(),
            _ => return,
        };
        self.0.push(Warning {
            kind,
            line,
            message,
        });
    }

    pub(crate) fn append(&mut self, other: Self) {
        for warning in other.0 {
            self.push(warning.kind, warning.line, warning.message);
        }
    }

    pub(crate) fn as_slice(&self) -> &[Warning] {
        &self.0
    }
}

use alloc::string::String;
use alloc::vec::Vec;

use crate::movegen::Move;

/// Why a move was refused. The message names the rule, and the moves that it calls for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct MoveError {
    kind: MoveErrorKind,
    message: String,
    candidates: Vec<Move>,
}

/// The kinds of [`MoveError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text is not a move, or names a square that is not in play.
    Unreadable,
    /// More than one legal move fits.
    Ambiguous,
    /// The side to move has no move: the game is over.
    NoMoves,
    /// The start is empty, or holds a piece of the other side.
    NoPiece,
    /// A capture must be made.
    CaptureCompulsory,
    /// Another capture takes more pieces.
    LongerCapture,
    /// The move stops where it could take another piece.
    ChainUnfinished,
    /// The piece cannot go there.
    Unreachable,
    /// Another capture comes first, by a rule other than that of the most pieces.
    Outranked,
    /// The king has made as many moves in a row as it may.
    KingMustRest,
}

impl MoveError {
    pub(crate) fn new(kind: MoveErrorKind, message: String, candidates: Vec<Move>) -> Self {
        Self {
            kind,
            message,
            candidates,
        }
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> MoveErrorKind {
        self.kind
    }

    /// The legal moves that the message offers: for an ambiguous move, all those that fit.
    pub fn candidates(&self) -> &[Move] {
        &self.candidates
    }
}

impl MoveErrorKind {
    /// A word for programs, which never changes, such as `capture-compulsory`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::Ambiguous => "ambiguous",
            Self::NoMoves => "no-moves",
            Self::NoPiece => "no-piece",
            Self::CaptureCompulsory => "capture-compulsory",
            Self::LongerCapture => "longer-capture",
            Self::ChainUnfinished => "chain-unfinished",
            Self::Unreachable => "unreachable",
            Self::Outranked => "outranked",
            Self::KingMustRest => "king-must-rest",
        }
    }
}

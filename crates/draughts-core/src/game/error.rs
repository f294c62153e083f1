use alloc::string::String;

use super::Outcome;
use crate::board::Color;
use crate::position::MoveError;

/// Why a game refused an action. The game is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The move is illegal, ambiguous or unreadable.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The game has ended.
    #[error("the game is over ({0})")]
    Over(Outcome),
    /// These rules have no huffing.
    #[error("these rules have no huffing: it is a house rule, as in `english+huffing`")]
    NoHuffing,
    /// A huff or a demand comes straight after a move that overlooked a capture, or not at all.
    #[error("no capture has just been overlooked")]
    NothingOverlooked,
    /// The square holds no piece that may be huffed, or the text does not say which of several.
    #[error("the piece to huff must be the one on {choices}")]
    #[non_exhaustive]
    NotHuffable {
        /// The squares to choose from, as in `14 or 15`.
        choices: String,
    },
    /// No draw rule has been reached.
    #[error("there is no draw to claim")]
    NothingToClaim,
    /// The other side is to move.
    #[error("it is not {0}'s turn")]
    OutOfTurn(Color),
    /// Only an arbiter, the other side or both sides together can do that.
    #[error("that is not {0}'s to decide")]
    NotTheirs(Color),
    /// A position given to [`Game::restore`](super::Game::restore) cannot have come before.
    #[error(
        "earlier position {number} does not fit: they run from the newest back, one for each \
         reversible ply of the clock"
    )]
    #[non_exhaustive]
    NotEarlier {
        /// Its place among the earlier positions, from 1.
        number: usize,
    },
}

impl GameError {
    /// A word for programs, which never changes: the [code of a move's refusal](crate::MoveErrorKind::code),
    /// `game-over`, or `not-allowed`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Move(error) => error.kind().code(),
            Self::Over(_) => "game-over",
            _ => "not-allowed",
        }
    }
}

/// Why [`Game::play_line`](super::Game::play_line) refused a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({}): {cause}", word.escape_debug())]
pub struct LineError {
    pub(super) number: usize,
    pub(super) word: String,
    pub(super) cause: GameError,
}

impl LineError {
    /// Why the word was refused.
    pub fn cause(&self) -> &GameError {
        &self.cause
    }
}

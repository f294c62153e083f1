//! Draughts rules, positions and games.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod board;
mod game;
mod movegen;
mod notation;
mod position;
mod random;
mod rules;

pub use board::{Color, Geometry, ParseSquareError, Piece, Square, SquareSet, Squares};
pub use game::{Action, DrawClock, Game, GameError, HistoryEntry, Outcome, Reason};
pub use movegen::{Move, MoveList, Moves};
pub use notation::FenError;
pub use position::{MoveError, MoveErrorKind, Path, Position, Setup, SetupError};
pub use rules::{
    Crowning, DrawRules, English, Giveaway, Goal, International, KingRange, Lifting, ManCaptures,
    Notation, Obligation, ParseVariantError, Priority, Rules, Russian, Turkish, Variant,
};

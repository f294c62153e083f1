//! Draughts rules, positions and games.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod ballot;
mod board;
mod game;
mod move_builder;
mod movegen;
mod notation;
mod perft;
mod playouts;
mod position;
mod random;
mod rules;
mod svg;

pub use ballot::{Card, Deck, random_openings};
pub use board::{Color, Geometry, ParseSquareError, Piece, Square, SquareSet, Squares};
pub use game::{Action, DrawClock, Game, GameError, HistoryEntry, Outcome, Reason};
pub use move_builder::MoveBuilder;
pub use movegen::{Move, MoveList, Moves};
pub use notation::FenError;
pub use perft::{Perft, PerftError};
pub use playouts::{Playouts, Tally};
pub use position::{MoveError, MoveErrorKind, Path, Position, Setup, SetupError};
pub use rules::{
    Crowning, DrawRules, English, Giveaway, Goal, International, KingRange, Lifting, ManCaptures,
    Notation, Obligation, ParseVariantError, Priority, Rules, Russian, Turkish, Variant,
};
pub use svg::Svg;

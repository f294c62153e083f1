//! Positions and moves as text.

mod diagram;
mod fen;
mod move_text;
mod move_writing;
#[cfg(feature = "serde")]
mod serde;

pub use fen::FenError;

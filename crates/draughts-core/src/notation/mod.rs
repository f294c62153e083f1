//! Positions and moves as text.

mod chars;
mod diagram;
mod fen;
mod fen_runs;
pub(crate) mod line;
mod move_text;
mod move_writing;
pub mod scan;
#[cfg(feature = "serde")]
pub(crate) mod serde;

pub use fen::FenError;
pub use line::split_moves;

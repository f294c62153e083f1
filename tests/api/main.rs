//! What the libraries promise together.

mod foreign_moves;
mod stored;
mod traits;

//! Openings drawn by lot.

mod cards;
mod deck;
mod random;

pub use deck::{Card, Deck};
pub use random::random_openings;

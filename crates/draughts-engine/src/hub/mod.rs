//! The Hub protocol, version 2, which Fabien Letouzey defined for his engine Scan.
//!
//! [`serve_engine`] is the engine's side, for any rule set. [`HubPlayer`] is the client's side, which
//! makes another program into a [`Player`](crate::Player). Both use a [`Line`] in either direction,
//! and Hub's forms of a rule set, a position and a move.

mod answer;
mod client;
mod error;
mod level;
mod line;
mod notation;
mod process;
mod server;
mod thinking;

pub use answer::Answer;
pub use client::HubPlayer;
pub use error::Error;
pub use line::{LONGEST_LINE, Line, read_line};
pub use notation::{move_text, parse_move, parse_variant, position_text, variant_name};
pub use server::serve_engine;

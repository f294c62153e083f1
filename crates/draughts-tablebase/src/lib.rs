#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | make tables, or go on making them | [`Build`] |
//! | share a build among machines | [`Build::parts`] |
//! | get the result of a position or a game, and best play | [`Tablebase::probe`], [`Tablebase::probe_game`], [`Tablebase::line`] |
//! | look many games up, on all cores | [`Tablebase::probe_games`] |
//! | look positions up within a search of your own | [`Tablebase::probe_ignoring_draw_rules`] |
//! | see what a folder holds | [`Tablebase::endings`], [`Tablebase::pieces`] |
//! | verify it | [`Tablebase::check`] |

mod board;
mod build;
mod cache;
mod check;
mod conversion;
mod error;
mod file;
mod folder;
mod grid;
mod in_memory;
mod machine;
mod many;
mod material;
mod parts;
mod retrograde;
mod rules;
mod solver;
mod solving;
mod stored;
mod tablebase;
mod tables;
mod value;
mod workers;
mod working_set;

pub use build::{Build, Plan};
pub use error::Error;
pub use file::{Ending, Side};
pub use parts::Part;
pub use tablebase::Tablebase;
pub use value::Value;
pub use workers::Progress;

/// The parts that a search is built from: the solver, and the proof of a win under the draw rules.
///
/// `draughts-engine` uses them, and is released with this crate. They may change in any release.
pub mod raw {
    pub use crate::solver::node::{Node, Repeats, ends_in_time, piece_count, sound_moves};
    pub use crate::solver::proof::{Guide, Lemmas, Proof, Stopped};
    pub use crate::solver::{Outlook, Solution, SolveError, Solver};
    pub use crate::stored::Stored;
    pub use crate::tables::after;
    pub use crate::workers::{in_parallel, thread_count};
}

//! The search, from the top down.
//!
//! - [`run`] asks the solver for advice on the [`endgame`], and then deepens ply by ply.
//! - [`root`] and [`ranking`] order the moves of the game's position, and [`verify`] proves a win.
//! - [`tree`] is alpha-beta below them, with [`ordering`] and [`quiescence`].
//! - [`selection`] cuts lines short by the constants of [`pruning`], and a [`guess`] saves evaluations.
//! - [`table`] and [`recall`] remember positions, and [`probe`] looks them up in a tablebase.
//! - [`strength`] has the levels, and [`skill`] the ways in which the weaker ones go wrong.

mod endgame;
mod guess;
mod helpers;
mod limits;
mod lookup;
mod ordering;
mod probe;
mod progress;
mod pruning;
mod quiescence;
mod ranking;
mod recall;
mod report;
mod root;
mod run;
mod selection;
mod skill;
mod strength;
mod table;
mod tree;
mod verify;

pub use endgame::Endgames;
pub(crate) use helpers::MOST_THREADS;
pub use limits::Limits;
#[cfg(feature = "tuning")]
pub use pruning::Pruning;
pub use report::{Report, Variation, line_text};
pub use run::SearchError;
pub(crate) use run::{Purpose, Request, Searcher, Setup};
pub use strength::Strength;
pub(crate) use table::{MOST_MEGABYTES, can_reserve};

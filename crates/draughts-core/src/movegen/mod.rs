//! The move generator, written once over the rule switches.
//!
//! - [`dispatch`] picks the code for a rule set, and [`mover`] turns the switches and the side to move into shifts and masks.
//! - [`steps`] finds quiet moves, and whether there is a capture, for all pieces at once.
//! - [`chain`] is the capture search. [`list`], [`count`] and [`routes`] collect from it.
//! - [`rank`] says which captures may be chosen.
//! - [`cpu`] picks the instructions.
//! - [`vector`] works on many positions at once, for perft and playouts.

mod backward;
mod boards;
mod census;
mod chain;
mod count;
mod cpu;
mod cpu_path;
mod direction;
mod dispatch;
mod king_runs;
mod lanes;
mod list;
mod man_step;
mod move_list;
mod mover;
mod moves;
mod narrow;
mod next_hops;
mod rank;
mod routes;
mod steps;
mod style;
pub(crate) mod vector;

pub(crate) use backward::origins;
pub(crate) use boards::Boards;
pub use census::{NOT_QUIET, count_reversible};
pub(crate) use count::{can_capture, count, has_move, mobility};
pub use cpu_path::{CpuPath, ParseCpuPathError};
pub(crate) use king_runs::KingRuns;
pub(crate) use list::{Counting, list};
pub(crate) use man_step::man_step;
pub use move_list::{MoveList, Moves};
pub use moves::Move;
pub use next_hops::Choice;
pub(crate) use next_hops::{Begun, Choices, NextHops, next_hops};
pub(crate) use rank::Test;
pub(crate) use routes::{Jump, Route, count_jumps, routes};
pub(crate) use style::Style;

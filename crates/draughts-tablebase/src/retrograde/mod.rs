//! Solves an ending, backward from the results that are already known.
//!
//! No man ever goes back, so an ending falls into *slices*: the positions that moves of kings, and
//! sideways moves of men, can lead between. Each is solved after all that its other moves lead to.
//! A slice is small enough for the CPU's cache, and those of one *level* need nothing of each other.
//!
//! - [`slicing`] lists the slices, and [`slice`] solves one in three passes.
//! - [`forward`] takes the worth of the moves that leave the slice, and counts those that stay.
//! - [`backward`] spreads results along the second kind, nearest first. What they never reach is drawn.
//! - [`limit_search`] plays out the wins that may or may not beat the draw rules.

mod backward;
mod cells;
mod forward;
mod kings;
mod limit_search;
mod metric;
mod slice;
mod slicing;
mod steps;

pub(crate) use limit_search::{LimitSearch, WorthOf};
pub(crate) use metric::Metric;
pub(crate) use slice::{Beyond, Context, Slice};
pub(crate) use slicing::{Groups, Slicing};

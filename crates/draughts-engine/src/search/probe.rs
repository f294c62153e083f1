//! What a tablebase says of the positions within a search.
//!
//! A win that the draw rules spoil is a draw. Any other counts as forced only if it has a distance and
//! ends before any limit could. Otherwise it is a hint, which steers the search and is never reported.

use draughts_core::{Position, Variant};
use draughts_tablebase::Tablebase;
use draughts_tablebase::raw::piece_count;

use crate::score::{DECIDED, MAX_ESTIMATE, Value};

/// About what the hint of a win is worth: more than any judgement, and less than a forced win.
pub(super) const HINTED_WIN: Value = 10_000;
/// The most that the evaluation or the distance adds to that, or takes from it.
pub(super) const SPREAD: Value = 900;
/// What each ply from the root takes from it, so that the winner does not put it off.
pub(super) const HURRY: Value = 4;
/// The least that a win is worth if a draw rule may well take it away. It is better than a sure draw.
pub(super) const DOUBTFUL_WIN: Value = 50;
/// With fewer plies than this before a draw, a win without a distance is doubtful.
pub(super) const LIMIT_NEAR: u32 = 20;
/// A probe may have to read a file, so it brings the next look at the clock this many nodes nearer.
pub(super) const NODES_A_PROBE: u64 = 15;

/// Whether a value of the search comes from the hint of a win or a loss.
pub(super) fn is_hint(value: Value) -> bool {
    (MAX_ESTIMATE + 1..DECIDED).contains(&value.abs())
}

/// Whether an ending is so small that the rules may allow only a few moves to win it.
pub(super) fn has_ending_limit(position: &Position) -> bool {
    piece_count(position) <= 4 && position.variant().shortest_ending_limit().is_some()
}

#[derive(Clone, Copy)]
pub(super) struct Prober<'a> {
    pub(super) tablebase: &'a Tablebase,
    /// No file has more.
    pub(super) pieces: usize,
}

impl<'a> Prober<'a> {
    pub(super) fn new(tablebase: &'a Tablebase, variant: Variant) -> Option<Self> {
        // An unfinished build has some endings of one piece more.
        let pieces = tablebase.pieces(variant) + 1;
        let has_more = tablebase.endings().any(|ending| ending.pieces() >= pieces);
        (pieces > 1).then_some(Self {
            tablebase,
            pieces: pieces - usize::from(!has_more),
        })
    }
}

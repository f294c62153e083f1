//! What a tablebase says of the positions within a search.
//!
//! The files know nothing of the draw rules. So their win counts as forced only if it ends before
//! any limit could, and otherwise it is a hint, which steers the search and is never reported.

use draughts_core::{Move, Position, Variant};
use draughts_tablebase::raw::{Node, ends_in_time, piece_count};
use draughts_tablebase::{Tablebase, Value as Known};

use super::tree::{INFINITY, Tree};
use crate::score::{DECIDED, MAX_ESTIMATE, Value, WIN};

/// About what the hint of a win is worth: more than any judgement, and less than a forced win.
const HINTED_WIN: Value = 10_000;
/// The most that the evaluation or the distance adds to that, or takes from it.
const SPREAD: Value = 900;
/// What each ply from the root takes from it, so that the winner does not put it off.
const HURRY: Value = 4;
/// The least that a win is worth if a draw rule may well take it away. It is better than a sure draw.
const DOUBTFUL_WIN: Value = 50;
/// With fewer plies than this before a draw, a win without a distance is doubtful.
const LIMIT_NEAR: u32 = 20;
/// A probe may have to read a file, so it brings the next look at the clock this many nodes nearer.
const NODES_A_PROBE: u64 = 15;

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
    tablebase: &'a Tablebase,
    /// No file has more.
    pieces: usize,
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

impl Tree<'_> {
    /// The tables' value for a node. A capture that is due is left to the search, and so is a position
    /// in a damaged block.
    #[inline(always)]
    pub(super) fn probe(&mut self, node: &Node) -> Option<Value> {
        let prober = self.shared.prober?;
        (piece_count(&node.position) <= prober.pieces)
            .then(|| self.look_up(prober.tablebase, node))?
    }

    #[inline(never)]
    fn look_up(&mut self, tablebase: &Tablebase, node: &Node) -> Option<Value> {
        if node.can_capture {
            return None;
        }
        self.poll_sooner(NODES_A_PROBE);
        let known = tablebase.probe_ignoring_draw_rules(&node.position).ok()??;
        let (sign, ply, plies) = (known.rank().signum(), node.ply as Value, known.plies());
        if known == Known::Draw {
            return Some(0);
        }
        if let Some(plies) = plies.filter(|_| ends_in_time(node, plies)) {
            return Some(sign * (WIN - plies as Value - ply));
        }
        let judged = sign * self.worker.judge.evaluate(&node.position);
        if has_ending_limit(&node.position) || node.plies_left() < LIMIT_NEAR {
            return Some(sign * judged.max(DOUBTFUL_WIN));
        }
        let extra = plies.map_or(judged / 2, |plies| SPREAD - HURRY * plies as Value);
        Some(sign * (HINTED_WIN - HURRY * ply + extra.clamp(-SPREAD, SPREAD)))
    }

    /// The least and the most that a node is worth. Beyond a hint, the search may yet find the end of
    /// the game.
    #[inline(always)]
    pub(super) fn bounds(&mut self, node: &Node) -> (Value, Value) {
        let Some(value) = self.probe(node) else {
            return (-INFINITY, INFINITY);
        };
        let least = if is_hint(value) { value.abs() } else { 0 };
        match value {
            _ if value == 0 || value.abs() >= DECIDED => (value, value),
            1.. => (least, INFINITY),
            _ => (-INFINITY, -least),
        }
    }

    /// How the end of a line is judged without the tables, for the side that begins it.
    pub(super) fn judge_line(&mut self, root: &Node, line: &[Move]) -> Value {
        let end = line.iter().fold(*root, |node, &mv| node.after(mv));
        let prober = self.shared.prober.take();
        let (value, _) = self.aside(1_000, |tree| tree.quiescence(&end, -INFINITY, INFINITY));
        self.shared.prober = prober;
        let value = value.ok().filter(|value| value.abs() < DECIDED);
        let value = value.unwrap_or_else(|| self.worker.judge.evaluate(&end.position));
        if line.len().is_multiple_of(2) {
            value
        } else {
            -value
        }
    }
}

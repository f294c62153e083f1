//! What a tablebase says of the positions within a search.

use draughts_core::{Rules, Variant};
use draughts_tablebase::{Tablebase, Value as Known};

use super::tree::{INFINITY, Tree};
use crate::node::Node;
use crate::score::{DECIDED, Value};
use crate::solver::{piece_count, to_value};

/// About what a win without a distance is worth: more than any judgement, and less than a forced win.
pub(super) const KNOWN_WIN: Value = 6_500;
/// The most that the evaluation adds to that, or takes from it.
const SPREAD: Value = 900;
/// What each ply from the root takes from it, so that the winner does not put it off.
const HURRY: Value = 4;
/// A probe may have to read a file, so it brings the next look at the clock this many nodes nearer.
const NODES_A_PROBE: u64 = 15;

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
    pub(super) fn probe<R: Rules>(&mut self, node: &Node<R>) -> Option<Value> {
        let prober = self.shared.prober?;
        (piece_count(&node.position) <= prober.pieces)
            .then(|| self.look_up(prober.tablebase, node))?
    }

    #[inline(never)]
    fn look_up<R: Rules>(&mut self, tablebase: &Tablebase, node: &Node<R>) -> Option<Value> {
        if node.can_capture {
            return None;
        }
        self.poll_sooner(NODES_A_PROBE);
        let known = tablebase.probe(&node.position).ok()??;
        let (value, ply) = (to_value(known), node.ply as Value);
        Some(match known {
            Known::Win(None) | Known::Loss(None) => {
                let judged = self.worker.judge.evaluate(&node.position) / 2;
                value.signum() * (KNOWN_WIN - HURRY * ply) + judged.clamp(-SPREAD, SPREAD)
            }
            _ => value - value.signum() * ply,
        })
    }

    /// The least and the most that a node is worth. Beyond a win without a distance, the search may yet
    /// find the end of the game.
    #[inline(always)]
    pub(super) fn bounds<R: Rules>(&mut self, node: &Node<R>) -> (Value, Value) {
        match self.probe(node) {
            None => (-INFINITY, INFINITY),
            Some(value) if value == 0 || value.abs() >= DECIDED => (value, value),
            Some(value) if value > 0 => (value, INFINITY),
            Some(value) => (-INFINITY, value),
        }
    }
}

//! Looking a node of the search up in the tablebase.

use draughts_core::Move;
use draughts_tablebase::raw::{Node, Stored, ends_in_time, piece_count};
use draughts_tablebase::{Tablebase, Value as Known};

use crate::score::{DECIDED, INFINITY, Value, WIN};
use crate::search::guess::Guess;
use crate::search::probe::{
    DOUBTFUL_WIN, HINTED_WIN, HURRY, LIMIT_NEAR, NODES_A_PROBE, SPREAD, has_ending_limit, is_hint,
};
use crate::search::tree::Tree;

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
    pub(super) fn look_up(&mut self, tablebase: &Tablebase, node: &Node) -> Option<Value> {
        if node.can_capture {
            return None;
        }
        self.poll_sooner(NODES_A_PROBE);
        let Stored {
            value: known,
            stands,
            stands_afresh,
            ..
        } = Stored::of(tablebase, node).ok()??;
        let (sign, ply, plies) = (known.rank().signum(), node.ply as Value, known.plies());
        if known == Known::Draw || stands == Some(false) {
            return Some(0);
        }
        if let Some(plies) = plies.filter(|_| ends_in_time(node, plies)) {
            return Some(sign * (WIN - plies as Value - ply));
        }
        let judged = sign * self.worker.judge.evaluate(node);
        let is_tight = stands_afresh.is_none() && has_ending_limit(&node.position);
        if stands.is_none() && (is_tight || node.plies_left() < LIMIT_NEAR) {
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
        let (value, _) = self.aside(1_000, |tree| {
            tree.quiescence(&end, Guess::NONE, -INFINITY, INFINITY)
        });
        self.shared.prober = prober;
        let value = value.ok().filter(|value| value.abs() < DECIDED);
        let value = value.unwrap_or_else(|| self.worker.judge.evaluate(&end));
        if line.len().is_multiple_of(2) {
            value
        } else {
            -value
        }
    }
}

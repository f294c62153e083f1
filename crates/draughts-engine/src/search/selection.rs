//! Which nodes the search gives less than their full depth.

use draughts_tablebase::raw::{Node, Stopped};

use super::guess::Guess;
use super::tree::Tree;
use crate::score::{DECIDED, Value};

impl Tree<'_> {
    /// The evaluation of a calm position: neither side can capture, no limit is near, and the
    /// search is not after a forced result. Far from `beta` it may be only a bound.
    #[inline(always)]
    pub(super) fn calm_value(
        &mut self,
        node: &Node,
        guess: &mut Guess,
        plies_left: u32,
        depth: i32,
        beta: Value,
    ) -> Option<Value> {
        let is_calm = !node.can_capture
            && plies_left > depth as u32
            && beta.abs() < DECIDED / 2
            && !node.position.is_threatened()
            && !node.is_decided;
        let (judge, pruning) = (&mut self.worker.judge, self.shared.pruning);
        let window = beta - 1..beta + pruning.futility(depth);
        is_calm.then(|| guess.settle(node, window, judge, pruning))
    }

    /// The value of a position that is so far from `beta` that its moves need no full search.
    #[inline(always)]
    pub(super) fn prune(
        &mut self,
        node: &Node,
        guess: Guess,
        calm_value: Option<Value>,
        depth: i32,
        beta: Value,
    ) -> Result<Option<Value>, Stopped> {
        let pruning = self.shared.pruning;
        if let Some(value) = calm_value.filter(|&value| value < beta) {
            let margin = pruning.razor_margin * depth;
            if depth < pruning.razor_depth.max(2) || value >= beta - margin {
                return Ok(None);
            }
            let value = self.search(node, guess, depth / 2, beta - margin - 1, beta - margin)?;
            // A loss is left to the full search, which tries every move before it says so.
            return Ok((value < beta - margin && value > -DECIDED / 2).then_some(value + margin));
        }
        if let Some(value) = calm_value.filter(|_| depth <= pruning.futility_depth) {
            let value = value - pruning.futility(depth);
            if value >= beta {
                return Ok(Some(value));
            }
        }
        if depth < pruning.probcut_depth.max(2) || beta.abs() >= DECIDED / 2 {
            return Ok(None);
        }
        let times = if node.can_capture {
            pruning.probcut_capture
        } else {
            1
        };
        let margin = pruning.probcut_margin * depth * times;
        let shallow = (depth * pruning.probcut_share / 100).max(1);
        let value = self.search(node, guess, shallow, beta + margin - 1, beta + margin)?;
        let surplus = if value < DECIDED { margin } else { 0 };
        Ok((value >= beta + margin).then_some(value - surplus))
    }
}

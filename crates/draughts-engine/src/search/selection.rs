//! Which moves and nodes the search gives less than their full depth.

use draughts_tablebase::raw::{Node, Stopped};

use crate::score::{DECIDED, Value};
use crate::search::tree::Tree;

impl Tree<'_> {
    /// The evaluation of a calm position: neither side can capture, no limit is near, and the
    /// search is not after a forced result.
    #[inline(always)]
    pub(super) fn calm_value(
        &mut self,
        node: &Node,
        is_limit_near: bool,
        beta: Value,
    ) -> Option<Value> {
        let position = &node.position;
        let is_calm = !node.can_capture
            && !is_limit_near
            && beta.abs() < DECIDED / 2
            && !position.is_threatened()
            && !node.is_decided;
        is_calm.then(|| self.worker.judge.evaluate(node))
    }

    /// The value of a position that is so far above `beta` that its moves need no full search.
    #[inline(always)]
    pub(super) fn prune(
        &mut self,
        node: &Node,
        calm_value: Option<Value>,
        depth: i32,
        beta: Value,
    ) -> Result<Option<Value>, Stopped> {
        let pruning = self.shared.pruning;
        if beta.abs() >= DECIDED / 2 || calm_value.is_some_and(|value| value < beta) {
            return Ok(None);
        }
        if let Some(value) = calm_value.filter(|_| depth <= pruning.futility_depth) {
            let value = value - pruning.futility_base - pruning.futility_margin * depth;
            if value >= beta {
                return Ok(Some(value));
            }
        }
        if depth < pruning.probcut_depth.max(2) {
            return Ok(None);
        }
        let times = if node.can_capture {
            pruning.probcut_capture
        } else {
            1
        };
        let margin = pruning.probcut_margin * depth * times;
        let shallow = (depth * pruning.probcut_share / 100).max(1);
        let value = self.search(node, shallow, beta + margin - 1, beta + margin)?;
        let surplus = if value < DECIDED { margin } else { 0 };
        Ok((value >= beta + margin).then_some(value - surplus))
    }
}

//! Where the search looks less deeply than its depth says.

use draughts_core::Move;

use super::tree::Tree;
use crate::score::{DECIDED, Value};
use draughts_tablebase::raw::Node;
use draughts_tablebase::raw::Stopped;

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $value:expr, at most $most:expr;)*) => {
        /// The search's constants, which `draughts-train` tries other values of. Margins are in
        /// hundredths of a man.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Pruning { $($(#[$doc])* pub(super) $name: i32,)* }

        /// Those that the engine plays by.
        impl Default for Pruning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        #[cfg(feature = "tuning")]
        impl Pruning {
            /// Each constant's name, and the most that it may be.
            pub const RANGES: &[(&str, u16)] = &[$((stringify!($name), $most),)*];

            /// With one constant changed, if it has that name and the value is in its range.
            pub fn with(mut self, name: &str, value: u16) -> Option<Self> {
                match name {
                    $(stringify!($name) if value <= $most => self.$name = value.into(),)*
                    _ => return None,
                }
                Some(self)
            }
        }
    };
}

constants! {
    /// Up to this depth, the evaluation alone may show that a position is far too good.
    futility_depth = 6, at most 20;
    /// How far above beta it must be at any depth.
    futility_base = 10, at most 1000;
    /// And how much further for each ply.
    futility_margin = 9, at most 1000;
    /// From this depth on, a shallow search may stand in for a deep one.
    probcut_depth = 5, at most 200;
    /// The shallow search's depth, in hundredths of the deep one's.
    probcut_share = 33, at most 90;
    /// How far above beta it must come out, for each ply of the deep one.
    probcut_margin = 6, at most 20;
    /// How many times that it must be where a capture is due. That may be a sacrifice, whose point
    /// a shallow search misses.
    probcut_capture = 3, at most 5;
    /// On the principal variation, a quiet move loses a ply if this many have been tried before it.
    /// Elsewhere every move but the first does.
    late_principal = 3, at most 200;
    /// Off the principal variation, a quiet move loses a second ply after this many.
    late_second = 3, at most 200;
    /// And a third, deep in the search, after this many.
    late_third = 7, at most 200;
    /// Up to this depth, the last quiet moves of a calm position are not searched at all.
    skip_depth = 2, at most 20;
    /// How many moves are searched there, for each ply.
    skip_after = 4, at most 200;
}

impl Pruning {
    /// How many plies less a move gets for coming late in the order.
    #[inline]
    pub(super) fn reduction(
        &self,
        mv: Move,
        child: &Node,
        tried: usize,
        depth: i32,
        is_principal: bool,
    ) -> i32 {
        let after = |moves: i32, least_depth| {
            i32::from(tried as i32 >= moves.max(1) && depth >= least_depth)
        };
        if mv.is_capture() || mv.crowns() {
            after(1, 2)
        } else if is_principal {
            after(self.late_principal, 2)
        } else if child.can_capture {
            // A sacrifice looks bad, and so comes late, but every shot begins with one.
            after(1, 2)
        } else {
            after(1, 2) + after(self.late_second, 3) + after(self.late_third, 6)
        }
    }

    /// Whether a move of a calm position comes too late to be searched.
    #[inline]
    pub(super) fn skips(&self, mv: Move, child: &Node, tried: usize, depth: i32) -> bool {
        depth <= self.skip_depth
            && tried as i32 >= self.skip_after * depth
            && !mv.crowns()
            && !child.can_capture
    }
}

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
            && position.winner().is_none();
        is_calm.then(|| self.worker.judge.evaluate(position))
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

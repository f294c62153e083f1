//! The search beyond the horizon.

use draughts_core::Obligation;
use draughts_tablebase::raw::{Node, Stopped};

use super::tree::{Pace, Tree, value_at_end};
use crate::score::{DECIDED, INFINITY, Value};

impl Tree<'_> {
    /// Plays out the captures, and evaluates the position in which none is left.
    pub(super) fn quiescence(
        &mut self,
        node: &Node,
        alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        self.visit()?;
        let position = &node.position;
        let is_drawn = node.clock.draw().is_some();
        if is_drawn || !node.can_capture {
            return Ok(match node.is_decided {
                true => value_at_end(node),
                false if is_drawn => 0,
                false => (self.probe(node)).unwrap_or_else(|| self.worker.judge.evaluate(node)),
            });
        }
        if self.pace == Pace::Static || self.is_wild(node) {
            return Ok(self.worker.judge.evaluate(node));
        }
        let moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(value_at_end(node));
        }
        let may_decline = position.variant().obligation() == Obligation::Optional
            && moves.iter().any(|mv| !mv.is_capture());
        let mut best = if may_decline {
            self.worker.judge.evaluate(node)
        } else {
            -INFINITY
        };
        for &mv in moves.iter().filter(|mv| mv.is_capture()) {
            if best >= beta {
                break;
            }
            let mut child = *node;
            child.play(mv, |hash| self.worker.judge.prefetch(hash));
            best = best.max(-self.quiescence(&child, -beta, -alpha.max(best))?);
            if self.pace >= Pace::Hurried && moves.len() > 1 {
                // With captures left untried, no result is forced.
                let is_forced = best.abs() >= DECIDED;
                return Ok(if is_forced {
                    self.worker.judge.evaluate(node)
                } else {
                    best
                });
            }
        }
        Ok(best)
    }
}

//! The search beyond the horizon.

use draughts_core::Obligation;
use draughts_tablebase::raw::{Node, Stopped};

use super::guess::Guess;
use super::tree::{Pace, Tree, value_at_end};
use crate::score::{DECIDED, INFINITY, Value};

impl Tree<'_> {
    /// Plays out the captures, and evaluates the position in which none is left.
    pub(super) fn quiescence(
        &mut self,
        node: &Node,
        mut guess: Guess,
        alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        self.visit()?;
        let (position, pruning) = (&node.position, self.shared.pruning);
        let is_drawn = node.clock.draw().is_some();
        if is_drawn || !node.can_capture {
            return Ok(match node.is_decided {
                true => value_at_end(node),
                false if is_drawn => 0,
                false => match self.probe(node) {
                    Some(value) => value,
                    None => guess.settle(node, alpha..beta, &mut self.worker.judge, pruning),
                },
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
            let guess = guess.after(position, mv, &child.position, pruning);
            best = best.max(-self.quiescence(&child, guess, -beta, -alpha.max(best))?);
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

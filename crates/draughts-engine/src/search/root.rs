//! Iterative deepening.

use draughts_core::{Move, Rules};
use web_time::Instant;

use super::node::Node;
use super::report::Report;
use super::tree::{INFINITY, Stopped, Tree};
use crate::score::{DECIDED, Score, Value};

const MAX_DEPTH: u32 = 100;
/// From this depth on, a search starts with a narrow window round the last value.
const NARROW_FROM: u32 = 5;
const WINDOW: Value = 15;

/// The moves at the root, best first, and what is known of the best.
pub(super) struct Root<R> {
    pub(super) node: Node<R>,
    pub(super) moves: Vec<Move>,
    /// Whether the solver has shown every move to draw.
    pub(super) is_drawn: bool,
    pub(super) started: Instant,
    pub(super) value: Value,
    pub(super) line: Vec<Move>,
    pub(super) depth: u32,
}

impl<R: Rules> Root<R> {
    /// Searches one ply deeper. If it is stopped, a better move that it has found stands.
    pub(super) fn deepen(&mut self, tree: &mut Tree<'_>) -> Result<(), Stopped> {
        let (depth, guess) = (self.depth + 1, self.value);
        tree.begin(depth);
        let is_narrow = depth >= NARROW_FROM && guess.abs() < DECIDED;
        let (mut below, mut above) = if is_narrow {
            (WINDOW, WINDOW)
        } else {
            (2 * INFINITY, 2 * INFINITY)
        };
        loop {
            let (alpha, beta) = (
                (guess - below).max(-INFINITY),
                (guess + above).min(INFINITY),
            );
            match self.search(tree, depth, alpha, beta)? {
                None => below *= 4,
                Some(value) if value >= beta => above *= 4,
                Some(_) => return Ok(()),
            }
        }
    }

    /// The best value above `alpha`, if there is one.
    fn search(
        &mut self,
        tree: &mut Tree<'_>,
        depth: u32,
        mut alpha: Value,
        beta: Value,
    ) -> Result<Option<Value>, Stopped> {
        let mut best = None;
        for tried in 0..self.moves.len() {
            let mv = self.moves[tried];
            let depths = (depth as i32 - 1, i32::from(depth >= 4 && tried >= 3));
            let value = tree.try_move(&self.node.after(mv), tried, depths, (alpha, beta))?;
            if value > alpha {
                (alpha, best, self.value, self.depth) = (value, Some(value), value, depth);
                self.line = [&[mv], tree.reply()].concat();
                self.moves[..=tried].rotate_right(1);
                if value >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Whether a deeper search is not allowed, or has little left to find.
    pub(super) fn is_finished(&self, limit: Option<u32>) -> bool {
        let proven = Score::estimate(self.value).plies().map(|plies| plies + 2);
        [limit, proven, Some(MAX_DEPTH)]
            .into_iter()
            .flatten()
            .any(|depth| self.depth >= depth)
    }

    pub(super) fn report(&self, tree: &Tree<'_>) -> Report {
        Report {
            score: if self.is_drawn {
                Score::Draw
            } else {
                Score::estimate(self.value)
            },
            line: self.line.clone(),
            depth: self.depth,
            nodes: tree.nodes,
            time: self.started.elapsed(),
        }
    }
}

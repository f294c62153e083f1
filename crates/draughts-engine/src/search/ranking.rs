//! The moves at the root, and the search that puts the best of them first.

use std::ops::Range;

use draughts_core::Move;
use draughts_tablebase::raw::{Node, Stopped};

use super::guess::Guess;
use super::tree::Tree;
use crate::score::{DECIDED, INFINITY, Value};

/// From this depth on, a search starts with a narrow window round the last value.
const NARROW_FROM: u32 = 5;

/// A move's line and value, from when it was last among the best.
#[derive(Clone)]
pub(super) struct Candidate {
    /// Never empty.
    pub(super) line: Vec<Move>,
    pub(super) value: Value,
    /// What to report. It is the value, unless that is a tablebase's hint.
    pub(super) estimate: Value,
}

#[derive(Clone)]
pub(super) struct Ranking {
    /// Best first.
    moves: Vec<Move>,
    /// If there are any, another move comes first only by a forced win.
    preferred: Vec<Move>,
    /// One for each of the first moves.
    pub(super) best: Vec<Candidate>,
    /// The depth that they were searched to.
    pub(super) depth: u32,
}

impl Ranking {
    /// There must be a move.
    pub(super) fn new(moves: Vec<Move>, lines: usize) -> Self {
        let candidate = |&mv| Candidate {
            line: vec![mv],
            value: 0,
            estimate: 0,
        };
        Self {
            best: moves.iter().take(lines).map(candidate).collect(),
            moves,
            preferred: Vec::new(),
            depth: 0,
        }
    }

    /// Puts some moves first, and keeps them there unless another one wins by force.
    pub(super) fn preferring(mut self, mut preferred: Vec<Move>) -> Self {
        // If none of them were searched, no move could ever come first.
        preferred.retain(|mv| self.moves.contains(mv));
        self.moves.sort_by_key(|mv| !preferred.contains(mv));
        Self {
            preferred,
            ..Self::new(self.moves, self.best.len())
        }
    }

    /// Searches to a greater depth. If it is stopped, a better move that it has found stands where
    /// one line is wanted. Several lines stay as they were, so that their values can be compared.
    pub(super) fn deepen(
        &mut self,
        tree: &mut Tree<'_>,
        root: &Node,
        depth: u32,
    ) -> Result<(), Stopped> {
        tree.begin(depth);
        if self.best.len() == 1 {
            return self.aspire(tree, root, depth, 0);
        }
        let mut next = self.clone();
        for place in 0..next.best.len() {
            next.aspire(tree, root, depth, place)?;
        }
        let fixed = usize::from(!next.preferred.is_empty());
        next.best[fixed..].sort_by_key(|candidate| -candidate.value);
        for (mv, candidate) in next.moves.iter_mut().zip(&next.best) {
            *mv = candidate.line[0];
        }
        *self = next;
        Ok(())
    }

    /// Finds the best of the moves from `place` on.
    fn aspire(
        &mut self,
        tree: &mut Tree<'_>,
        root: &Node,
        depth: u32,
        place: usize,
    ) -> Result<(), Stopped> {
        let last = self.best[place].value;
        let is_narrow = depth >= NARROW_FROM && last.abs() < DECIDED;
        let narrow = tree.shared.pruning.window.max(1);
        let mut below = if is_narrow { narrow } else { 2 * INFINITY };
        let mut above = below;
        loop {
            let alpha = (last - below).max(-INFINITY);
            let beta = (last + above).min(INFINITY);
            match self.search(tree, root, depth, place, alpha..beta)? {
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
        root: &Node,
        depth: u32,
        place: usize,
        Range {
            start: mut alpha,
            end: beta,
        }: Range<Value>,
    ) -> Result<Option<Value>, Stopped> {
        let (moves, mut best) = (&mut self.moves[place..], None);
        for tried in 0..moves.len() {
            let mv = moves[tried];
            let reduction = i32::from(depth >= 4 && tried >= 3);
            let value = tree.try_move(
                &root.after(mv),
                Guess::NONE,
                tried,
                depth as i32 - 1,
                reduction,
                alpha..beta,
            )?;
            let may_lead = place > 0 || self.preferred.is_empty() || self.preferred.contains(&mv);
            if value > alpha && (may_lead || value >= DECIDED) {
                (alpha, best, self.depth) = (value, Some(value), depth);
                let line = [&[mv], tree.reply()].concat();
                self.best[place] = Candidate {
                    line,
                    value,
                    estimate: value,
                };
                moves[..=tried].rotate_right(1);
                if value >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }
}

#[cfg(test)]
mod tests {
    use draughts_core::{Position, Variant};

    use super::*;

    #[test]
    fn only_a_move_that_is_searched_can_be_preferred() {
        let mut moves = Position::new(Variant::TURKISH).legal_moves().to_vec();
        let (dropped, kept) = (moves.pop().unwrap(), moves[3]);
        let ranking = |wanted| Ranking::new(moves.clone(), 1).preferring(wanted);
        assert_eq!(ranking(vec![dropped]).preferred, []);
        assert_eq!(ranking(vec![dropped, kept]).preferred, [kept]);
    }
}

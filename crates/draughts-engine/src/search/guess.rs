//! A rough value for a node, which often saves its evaluation.
//!
//! Most lines of a search give a man away for nothing. The last evaluation on such a line, less that
//! man, is so far outside the window that the network need not be asked.

use std::ops::Range;

use draughts_core::{Move, Position, raw};
use draughts_tablebase::raw::Node;

use super::pruning::Pruning;
use crate::eval::Judge;
use crate::score::{INFINITY, MAN, Value};

/// The evaluation of a node is almost surely within `doubt` of `value`.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    value: Value,
    doubt: Value,
}

impl Guess {
    /// It lies outside no window, whatever moves follow.
    pub(super) const NONE: Self = Self {
        value: 0,
        doubt: 2 * INFINITY,
    };

    /// The guess for the other side, once `mv` has led from `before` to `after`. A king has no steady
    /// worth, so there is none if one comes or goes.
    #[inline(always)]
    pub(super) fn after(
        self,
        before: &Position,
        mv: Move,
        after: &Position,
        pruning: &Pruning,
    ) -> Self {
        let [_, their_men, _, their_kings] = raw::words(before);
        let [men_left, _, kings_left, _] = raw::words(after);
        if mv.crowns() || kings_left != their_kings {
            return Self::NONE;
        }
        let taken = match mv.is_capture() {
            true => (their_men ^ men_left).count_ones() as Value,
            false => 0,
        };
        Self {
            value: -self.value - MAN * taken,
            doubt: self.doubt + pruning.doubt_ply + pruning.doubt_man * taken,
        }
    }

    /// A bound on a node's evaluation if the guess lies outside the window. Otherwise it gives the
    /// evaluation itself, which becomes the guess.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        node: &Node,
        window: Range<Value>,
        judge: &mut Judge,
        pruning: &Pruning,
    ) -> Value {
        let (least, most) = (self.value - self.doubt, self.value + self.doubt);
        if least >= window.end {
            return least;
        }
        if most <= window.start {
            return most;
        }
        // A weakened engine errs afresh in each position.
        let (value, doubt) = (judge.evaluate(node), pruning.doubt_base + 2 * judge.noise);
        if judge.follows_material {
            *self = Self { value, doubt };
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use draughts_core::{Game, Variant};

    use super::*;
    use crate::eval::Source;

    /// The evaluation of a position, and what is made of the end of a line from it.
    fn settled(variant: Variant, fen: &str, line: &str, window: Range<Value>) -> [Value; 3] {
        let (mut judge, pruning) = (Source::Standard.judge(variant), Pruning::default());
        let position = Position::from_fen(variant, fen).unwrap();
        let (mut node, mut guess) = (Node::root(&Game::from_position(position)), Guess::NONE);
        let first = guess.settle(&node, -INFINITY..INFINITY, &mut judge, &pruning);
        for text in line.split(' ') {
            let mv = node.position.parse_move(text).unwrap();
            let child = node.after(mv);
            (guess, node) = (
                guess.after(&node.position, mv, &child.position, &pruning),
                child,
            );
        }
        let window = first + window.start..first + window.end;
        let last = guess.settle(&node, window, &mut judge, &pruning);
        [first, last, judge.evaluate(&node)]
    }

    #[test]
    fn a_lost_man_is_evaluated_only_where_the_window_asks() {
        let Pruning {
            doubt_base,
            doubt_ply,
            doubt_man,
            ..
        } = Pruning::default();
        let (fen, line) = ("W:W22,29,30,31:B1,2,3,14", "22-18 14x23");
        let [first, last, _] = settled(Variant::ENGLISH, fen, line, 0..1);
        assert_eq!(last, first - MAN + doubt_base + 2 * doubt_ply + doubt_man);

        let [_, last, exact] = settled(Variant::ENGLISH, fen, line, -MAN..1 - MAN);
        assert_eq!(last, exact);
        let [_, last, exact] = settled(Variant::GIVEAWAY, fen, line, 0..1);
        assert_eq!(last, exact);
    }

    #[test]
    fn a_king_that_comes_or_goes_is_always_evaluated() {
        for (fen, line) in [
            ("W:WK22,29,30,31:B1,2,3,14", "22-18 14x23"),
            ("W:W21,29:B1,2,3,28", "21-17 28-32"),
        ] {
            let [_, last, exact] = settled(Variant::ENGLISH, fen, line, 5_000..5_001);
            assert_eq!(last, exact, "{fen}");
        }
    }
}

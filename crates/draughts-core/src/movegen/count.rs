//! Counts the legal moves without listing them.

use super::chain::{Chain, Collector, SHORTEST_LOOP};
use super::lanes::union;
use super::mover::{Mover, Side, specialise};
use super::{Boards, Move, MoveList, Style};
use crate::board::Color;
use crate::board::layout::each_bit;
use crate::rules::{Rules, Variant};

/// Whether two orders of taking the same victims, between the same squares, count as one or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    Moves,
    Routes,
}

#[inline]
pub(crate) fn count<R: Rules>(rules: R, turn: Color, boards: Boards) -> u32 {
    specialise!(rules, turn, |mover| mover.count(boards, Counting::Moves))
}

#[inline]
pub(crate) fn has_move<R: Rules>(rules: R, turn: Color, boards: Boards) -> bool {
    specialise!(rules, turn, |mover| {
        // A flying king that can move at all can move one step, so this is nearly always enough.
        let steps = mover.steps::<u64, false>(boards);
        union(steps.targets) != 0 || mover.count(boards, Counting::Routes) != 0
    })
}

#[inline]
pub(crate) fn can_capture<R: Rules>(rules: R, turn: Color, boards: Boards) -> bool {
    specialise!(rules, turn, |mover| mover.steps_of(boards).prey != 0)
}

impl<R: Rules, S: Side> Mover<R, S> {
    #[inline(never)]
    pub(super) fn count(self, boards: Boards, counting: Counting) -> u32 {
        let steps = self.steps_of(boards);
        let captures = if steps.prey != 0 {
            self.count_captures(boards, counting)
        } else {
            0
        };
        if captures > 0 && self.must_capture() {
            return captures;
        }
        captures
            + steps
                .targets
                .iter()
                .map(|targets| targets.count_ones())
                .sum::<u32>()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn count_captures(self, boards: Boards, counting: Counting) -> u32 {
        let loops = &mut MoveList::new();
        let mut counter = Counter {
            mover: self,
            counting,
            most: 0,
            count: 0,
            loops,
        };
        self.captures(boards, &mut counter);
        counter.count
    }
}

struct Counter<'a, R, S> {
    mover: Mover<R, S>,
    counting: Counting,
    /// The length of the longest chain so far.
    most: u32,
    count: u32,
    /// The chains that are long enough to be found twice.
    loops: &'a mut MoveList,
}

impl<R: Rules, S: Side> Counter<'_, R, S> {
    #[inline(never)]
    fn count_unseen(&mut self, chain: Chain, ends: u64) -> u32 {
        let (style, from) = (Style::of(Variant::ENGLISH), chain.from.trailing_zeros());
        let moves = each_bit(ends)
            .map(|end| Move::new(style, from, end.trailing_zeros(), chain.victims, false));
        moves.map(|mv| u32::from(self.loops.push_new(mv))).sum()
    }
}

impl<R: Rules, S: Side> Collector for Counter<'_, R, S> {
    #[inline(always)]
    fn finish(&mut self, chain: Chain, ends: u64, _crowns: bool) {
        if self.mover.must_take_most() {
            if chain.jumps < self.most {
                return;
            }
            self.count = if chain.jumps > self.most {
                0
            } else {
                self.count
            };
            self.most = chain.jumps;
        }
        self.count += if chain.jumps >= SHORTEST_LOOP && self.counting == Counting::Moves {
            self.count_unseen(chain, ends)
        } else {
            ends.count_ones()
        };
    }
}

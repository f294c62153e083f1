//! Lists the legal moves.

use super::chain::{Chain, Collector, SHORTEST_LOOP};
use super::lanes::union;
use super::mover::{Mover, Side, each_dir, specialise};
use super::{Boards, Counting, Move, MoveList, Style};
use crate::board::Color;
use crate::board::layout::each_bit;
use crate::rules::Rules;

#[inline(always)]
pub(crate) fn list<R: Rules>(
    rules: &R,
    turn: Color,
    boards: &Boards,
    counting: Counting,
) -> MoveList {
    MoveList::filled_by(
        #[inline(always)]
        move |moves| {
            let style = Style::of(rules.variant());
            specialise!(*rules, turn, |mover| mover
                .list(boards, style, counting, moves));
        },
    )
}

impl<R: Rules, S: Side> Mover<R, S> {
    /// Fills an empty list.
    #[inline(never)]
    pub(super) fn list(
        self,
        boards: &Boards,
        style: Style,
        counting: Counting,
        moves: &mut MoveList,
    ) {
        // Flying kings have a function of their own, which keeps the usual case short.
        if !self.kings_fly() {
            self.fill::<true>(boards, style, counting, moves);
        } else if boards.our_kings() == 0 {
            self.fill::<false>(boards, style, counting, moves);
        } else {
            self.fill_with_flying_kings(boards, style, counting, moves);
        }
    }

    #[inline(never)]
    fn fill_with_flying_kings(
        self,
        boards: &Boards,
        style: Style,
        counting: Counting,
        moves: &mut MoveList,
    ) {
        self.fill::<true>(boards, style, counting, moves);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill<const KINGS: bool>(
        self,
        boards: &Boards,
        style: Style,
        counting: Counting,
        moves: &mut MoveList,
    ) {
        let steps = self.steps::<u64, KINGS>(*boards);
        if steps.prey != 0 {
            self.add_captures(boards, style, counting, moves);
            if self.must_capture() {
                return;
            }
        }
        let (kings, empty) = (
            if KINGS { boards.our_kings() } else { 0 },
            self.empty(*boards),
        );
        each_dir!(D => if self.man_moves(D) {
            let targets = self.step(boards.us ^ kings, D) & empty;
            moves.push_each::<4>(targets, move |to| Move::man_step(style, self.geometry(), D, to));
        });
        for king in each_bit(kings) {
            let reach = each_dir!(D => if self.kings_fly() { self.slide(king, D, empty) } else { self.step(king, D) });
            let from = king.trailing_zeros();
            moves.push_each::<4>(union(reach) & empty, move |to| {
                Move::new(style, from, to, 0, false)
            });
        }
    }

    #[inline(never)]
    fn add_captures(self, boards: &Boards, style: Style, counting: Counting, moves: &mut MoveList) {
        self.captures(
            *boards,
            &mut Lister {
                mover: self,
                style,
                counting,
                most: 0,
                moves,
            },
        );
    }
}

struct Lister<'a, R, S> {
    mover: Mover<R, S>,
    style: Style,
    counting: Counting,
    /// The length of the longest chain so far.
    most: u32,
    moves: &'a mut MoveList,
}

impl<R: Rules, S: Side> Collector for Lister<'_, R, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&mut self, chain: Chain, mut ends: u64, crowns: bool) {
        if self.mover.must_take_most() {
            if chain.jumps < self.most {
                return;
            }
            self.moves.clear_if(chain.jumps > self.most);
            self.most = chain.jumps;
        }
        loop {
            let (from, to) = (chain.from.trailing_zeros(), ends.trailing_zeros());
            let mv = Move::new(self.style, from, to, chain.victims, crowns);
            if chain.jumps >= SHORTEST_LOOP && self.counting == Counting::Moves {
                self.moves.push_new(mv);
            } else {
                self.moves.push(mv);
            }
            ends &= ends - 1;
            if ends == 0 {
                return;
            }
        }
    }
}

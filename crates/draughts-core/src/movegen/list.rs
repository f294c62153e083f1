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
    rules: R,
    turn: Color,
    boards: Boards,
    counting: Counting,
) -> MoveList {
    let form = Form(Style::of(rules.variant()), counting);
    specialise!(rules, turn, |mover| mover.list(boards, form))
}

/// How the moves of a list are written and counted.
#[derive(Clone, Copy)]
pub(super) struct Form(pub(super) Style, pub(super) Counting);

// The functions that are not inlined take the boards word by word. They then stay in registers,
// which makes a ply a tenth faster.
impl<R: Rules, S: Side> Mover<R, S> {
    #[inline(always)]
    pub(super) fn list(self, Boards { us, them, kings }: Boards, form: Form) -> MoveList {
        MoveList::filled_by(
            us,
            them,
            kings,
            #[inline(always)]
            move |moves, boards| {
                if !self.kings_fly() {
                    self.fill::<true>(moves, boards, form);
                } else if boards.our_kings() == 0 {
                    self.fill::<false>(moves, boards, form);
                } else {
                    self.fill_with_flying_kings(moves, boards.us, boards.them, boards.kings, form);
                }
            },
        )
    }

    /// Out of line, which keeps the usual case short.
    #[inline(never)]
    fn fill_with_flying_kings(
        self,
        moves: &mut MoveList,
        us: u64,
        them: u64,
        kings: u64,
        form: Form,
    ) {
        self.fill::<true>(moves, Boards { us, them, kings }, form);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill<const KINGS: bool>(self, moves: &mut MoveList, boards: Boards, form: Form) {
        let (Boards { us, them, kings }, style) = (boards, form.0);
        let steps = self.steps::<u64, KINGS>(boards);
        if steps.prey != 0 {
            self.add_captures(moves, us, them, kings, form);
            if self.must_capture() {
                return;
            }
        }
        let (kings, empty) = (if KINGS { us & kings } else { 0 }, self.empty(boards));
        each_dir!(D => if self.man_moves(D) {
            let targets = self.step(us ^ kings, D) & empty;
            moves.push_each::<4>(targets, move |to| Move::man_step(style, self.geometry(), D, to));
        });
        if kings == 0 {
            return;
        }
        let mut add = |king: u64, targets: u64| {
            let from = king.trailing_zeros();
            moves.push_each::<4>(targets & empty, move |to| {
                Move::new(style, from, to, 0, false)
            });
        };
        if self.kings_fly() && kings & (kings - 1) == 0 {
            return add(kings, steps.flown);
        }
        for king in each_bit(kings) {
            let reach = each_dir!(D => {
                if self.kings_fly() { self.slide(king, D, empty) } else { self.step(king, D) }
            });
            add(king, union(reach));
        }
    }

    #[inline(never)]
    fn add_captures(
        self,
        moves: &mut MoveList,
        us: u64,
        them: u64,
        kings: u64,
        Form(style, counting): Form,
    ) {
        let mut lister = Lister {
            mover: self,
            style,
            counting,
            most: 0,
            moves,
        };
        self.captures(Boards { us, them, kings }, &mut lister);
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

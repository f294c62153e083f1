//! Finds a man's quiet move from its ends, without listing the others.

use super::direction::each_dir;
use super::dispatch::{Side, specialise};
use super::mover::Mover;
use super::{Boards, Move, Style};
use crate::board::Color;
use crate::rules::Rules;

/// The step of a man from the bit `from` to the bit `to`, if it is legal and nothing can be taken.
#[inline]
pub(crate) fn man_step<R: Rules>(
    rules: &R,
    turn: Color,
    boards: &Boards,
    ends: (u64, u64),
) -> Option<Move> {
    let (rules, style) = (*rules, Style::of(rules.variant()));
    specialise!(rules: R, turn, |mover| mover.man_step(boards, style, ends))
}

impl<R: Rules, S: Side> Mover<R, S> {
    #[inline(always)]
    fn man_step(self, boards: &Boards, style: Style, (from, to): (u64, u64)) -> Option<Move> {
        let man = from & boards.us & !boards.kings;
        let reach = each_dir!(D => if self.man_moves(D) { self.step(man, D) } else { 0 });
        let is_step = (reach[0] | reach[1] | reach[2] | reach[3]) & to & self.open(*boards) != 0;
        (is_step && boards.them != 0 && self.steps_of(*boards).prey == 0).then(|| {
            let crowns = to & self.crowning_rank() != 0;
            Move::new(style, from.trailing_zeros(), to.trailing_zeros(), 0, crowns)
        })
    }
}

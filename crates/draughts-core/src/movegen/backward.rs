//! Quiet moves, from their ends.

use super::Boards;
use super::lanes::union;
use super::mover::{back, each_dir, specialise};
use crate::board::Color;
use crate::rules::Rules;

/// The empty squares from which the piece of `color` on `to` could have come by a quiet move, as
/// the kind of piece that it is.
#[inline]
pub(crate) fn origins<R: Rules>(rules: R, color: Color, boards: Boards, to: u64) -> u64 {
    specialise!(rules, color, |mover| {
        let (empty, is_king) = (mover.empty(boards), boards.kings & to != 0);
        empty
            & union(each_dir!(D => if is_king && mover.kings_fly() {
                mover.slide(to, D, empty)
            } else if is_king || mover.man_moves(back(D)) {
                mover.step(to, D)
            } else {
                0
            }))
    })
}

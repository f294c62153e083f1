//! Quiet moves, from their ends.

use super::Boards;
use super::direction::{back, each_dir};
use super::dispatch::specialise;
use super::lanes::union;
use crate::board::Color;
use crate::rules::Rules;

/// The empty squares from which the piece of `color` on `to` could have come by a quiet move, as
/// the kind of piece that it is.
#[inline]
pub(crate) fn origins<R: Rules>(rules: R, color: Color, boards: Boards, to: u64) -> u64 {
    specialise!(rules: R, color, |mover| {
        let empty = mover.empty(boards);
        if boards.kings & to != 0 {
            mover.king_reach(to, empty)
        } else {
            empty & union(each_dir!(D => if mover.man_moves(back(D)) { mover.step(to, D) } else { 0 }))
        }
    })
}

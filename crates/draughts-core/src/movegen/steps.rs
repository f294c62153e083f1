//! Quiet moves, and whether there is a capture, for all pieces at once.

use super::Boards;
use super::lanes::{Lanes, union};
use super::mover::{Mover, Side, each_dir};
use crate::rules::Rules;

#[derive(Clone, Copy)]
pub(super) struct Steps<V> {
    /// Where a quiet move can end, by direction. Each bit is one move: that of the nearest piece
    /// behind it.
    pub(super) targets: [V; 4],
    /// The kings' squares, and those that they can fly to.
    pub(super) flown: V,
    /// The pieces that can be taken with a first jump.
    pub(super) prey: V,
}

impl<R: Rules, S: Side> Mover<R, S> {
    /// `KINGS` may be false if the side to move has none, which saves most of the work.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn steps<V: Lanes, const KINGS: bool>(self, boards: Boards<V>) -> Steps<V> {
        let empty = self.empty(boards);
        let kings = if KINGS { boards.our_kings() } else { V::zero() };
        let reach = each_dir!(D => if KINGS && self.kings_fly() { self.slide(kings, D, empty) } else { kings });
        let targets = each_dir!(D => {
            let movers = if self.man_moves(D) { boards.us } else { kings };
            let stepped = self.step(movers, D);
            if KINGS && self.kings_fly() { (stepped | reach[D]) & empty } else { stepped & empty }
        });
        let prey = union(each_dir!(D => {
            let takers = if self.man_takes(D) { boards.us | reach[D] } else { reach[D] };
            self.step(takers, D) & self.step(empty, D ^ 2)
        }));
        Steps {
            targets,
            flown: union(reach),
            prey: prey & boards.them,
        }
    }

    /// [`Self::steps`] for one position.
    #[inline(always)]
    pub(super) fn steps_of(self, boards: Boards) -> Steps<u64> {
        if self.kings_fly() && boards.our_kings() == 0 {
            self.steps::<u64, false>(boards)
        } else {
            self.steps::<u64, true>(boards)
        }
    }
}

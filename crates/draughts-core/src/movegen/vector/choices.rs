use super::Vector;
use crate::movegen::Boards;
use crate::movegen::direction::{back, each_dir};
use crate::movegen::dispatch::Side;
use crate::movegen::lanes::union;
use crate::movegen::mover::Mover;
use crate::rules::Rules;

/// The moves of a vector of positions, as sets.
pub(super) trait Choices<V: Vector> {
    /// How many moves in one direction are usual, at most.
    const USUAL: u64;

    /// Where the moves end, by the direction of the last step or jump. Each bit is one move.
    fn ends(&self) -> [V; 4];

    /// Plays one move in each lane: `to` holds one bit of [`Self::ends`]. A lane with none gives
    /// boards to throw away.
    fn play(&self, to: [V; 4]) -> Boards<V>;
}

/// Quiet moves. `KINGS` is false if no lane has a king of the side to move.
pub(super) struct Quiet<R, S, V, const KINGS: bool> {
    pub(super) mover: Mover<R, S>,
    pub(super) boards: Boards<V>,
    pub(super) ends: [V; 4],
}

impl<R: Rules, S: Side, V: Vector, const KINGS: bool> Choices<V> for Quiet<R, S, V, KINGS> {
    const USUAL: u64 = 7;

    #[inline(always)]
    fn ends(&self) -> [V; 4] {
        self.ends
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn play(&self, to: [V; 4]) -> Boards<V> {
        let (mover, boards) = (self.mover, self.boards);
        let from = if KINGS && mover.kings_fly() {
            let empty = mover.empty(boards);
            boards.us
                & union(each_dir!(D => mover.shift(mover.slide(to[D], back(D), empty), back(D), 1)))
        } else {
            union(each_dir!(D => mover.shift(to[D], back(D), 1)))
        };
        let to = union(to);
        if KINGS {
            boards.after(from, to, V::zero(), V::splat(mover.crowning_rank()))
        } else {
            let kings = boards.kings | (to & V::splat(mover.crowning_rank()));
            Boards {
                us: boards.them,
                them: boards.us ^ from ^ to,
                kings,
            }
        }
    }
}

//! Counts captures along eight lines, for perft's last ply.
//!
//! It settles chains of one or two jumps in positions without a king. Three jumps can go round a
//! triangle, or cross a victim again, so longer chains are left to the capture search.

use super::Vector;
use crate::movegen::Boards;
use crate::movegen::direction::{back, each_of};
use crate::movegen::dispatch::Side;
use crate::movegen::mover::Mover;
use crate::rules::Rules;

macro_rules! each_way {
    ($dir:ident => $body:expr) => {
        each_of!(0 1 2 3 4 5 6 7; $dir => $body)
    };
}

/// The squares that any of the sets has, and those that several have.
#[inline(always)]
fn overlap<V: Vector>(sets: [V; 8]) -> (V, V) {
    let (mut seen, mut twice) = (V::zero(), V::zero());
    each_way!(D => (seen, twice) = (seen | sets[D], twice | (seen & sets[D])));
    (seen, twice)
}

impl<R: Rules, S: Side> Mover<R, S> {
    /// The number of captures in each lane, and a word that is not zero where they were not counted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn count_eight_ways<V: Vector>(self, boards: Boards<V>) -> (V, V) {
        let empty = self.empty(boards);
        let open = each_way!(D => self.step(self.exposed(boards.them, D, empty), back(D)));
        let first = each_way!(D => self.shift(boards.us & open[D], D, 2));
        let (landed, landed_twice) = overlap(first);
        // A man cannot turn back yet, since its own square still counts as occupied.
        let second = each_way!(D => self.shift(landed & open[D], D, 2));
        let (ended, ended_twice) = overlap(second);
        let went_on = landed & overlap(open).0;

        let starts = boards.us & overlap(open).0;
        let reopened =
            each_way!(D => self.step(self.exposed(boards.them, D, empty | starts), back(D)));
        let third = each_way!(D => ((ended & !second[back(D)]) | ended_twice) & reopened[D]);
        let hard = boards.kings | (landed_twice & went_on) | overlap(third).0;

        let mut count = V::zero();
        each_way!(D => count = count.add((second[D] | (first[D] & went_on.is_zero())).count_ones()));
        (count & hard.is_zero(), hard)
    }
}

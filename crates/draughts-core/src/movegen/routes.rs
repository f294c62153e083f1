//! Records the capture search jump by jump, for paths and for explaining an illegal move.

use alloc::vec::Vec;

use super::Boards;
use super::chain::{Chain, Collector};
use super::dispatch::with_side;
use crate::board::Color;
use crate::rules::Variant;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    /// The squares from which the piece can make this jump.
    pub(crate) take_offs: u64,
    pub(crate) victim: u64,
    /// The empty squares behind the victim.
    pub(crate) landings: u64,
}

/// A finished chain, whether or not the priority rule allows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Route<'a> {
    pub(crate) from: u64,
    pub(crate) victims: u64,
    pub(crate) ends: u64,
    /// Only the routes of the highest rank are legal.
    pub(crate) rank: u64,
    pub(crate) jumps: &'a [Jump],
}

/// Shows `visit` every route of every piece.
pub(crate) fn routes(
    variant: Variant,
    turn: Color,
    boards: Boards,
    visit: &mut dyn FnMut(Route<'_>),
) {
    let mut recorder = Recorder {
        jumps: Vec::new(),
        visit,
    };
    with_side!(variant, turn, |mover| mover.captures(boards, &mut recorder));
}

struct Recorder<'a> {
    jumps: Vec<Jump>,
    visit: &'a mut dyn FnMut(Route<'_>),
}

impl Collector for Recorder<'_> {
    fn jump(&mut self, chain: Chain, take_offs: u64, victim: u64, landings: u64) {
        self.jumps.truncate(chain.jumps as usize);
        self.jumps.push(Jump {
            take_offs,
            victim,
            landings,
        });
    }

    fn finish(&mut self, chain: Chain, rank: u64, ends: u64, _crowns: bool) {
        (self.visit)(Route {
            from: chain.from,
            victims: chain.victims,
            ends,
            rank,
            jumps: &self.jumps,
        });
    }
}

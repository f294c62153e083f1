//! Records the capture search jump by jump, for paths and for explaining an illegal move.

use alloc::vec::Vec;

use super::Boards;
use super::chain::Collector;
use super::direction::each_line;
use super::dispatch::{Side, with_side};
use super::mover::{Mover, Sideless};
use crate::board::Color;
use crate::movegen::rank::Chain;
use crate::rules::{Rules, Variant};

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
    record(variant, turn, boards, u32::MAX, Some(visit));
}

/// How many jumps the capture search makes, counted as far as `most`. It is zero where so few
/// pieces could be taken that the question does not arise.
pub(crate) fn count_jumps(variant: Variant, turn: Color, boards: Boards, most: u32) -> u32 {
    const FEW_VICTIMS: u32 = 10;
    match with_side!(variant, turn, |mover| mover.possible_victims(boards)).count_ones() {
        ..FEW_VICTIMS => 0,
        _ => record(variant, turn, boards, most, None),
    }
}

impl<R: Rules, S: Side> Mover<R, S> {
    /// The pieces that have room on both sides, or could come to have it within a chain.
    fn possible_victims(self, boards: Boards) -> u64 {
        if self.lifts_at_once() {
            return boards.them;
        }
        let room = !boards.them & self.variant().board();
        let exposed =
            each_line!(self, D => self.exposed(boards.them, D, room) & self.step(room, D));
        exposed.into_iter().fold(0, |all, some| all | some)
    }
}

/// Gives up after `most` jumps, and returns how many were made.
fn record(
    variant: Variant,
    turn: Color,
    boards: Boards,
    most: u32,
    visit: Option<&mut dyn FnMut(Route<'_>)>,
) -> u32 {
    let mut recorder = Recorder {
        jumps: Vec::new(),
        jumps_left: most,
        visit,
    };
    with_side!(variant, turn, |mover| mover.captures(boards, &mut recorder));
    most - recorder.jumps_left
}

struct Recorder<'a> {
    jumps: Vec<Jump>,
    jumps_left: u32,
    /// With none, the jumps are only counted.
    visit: Option<&'a mut dyn FnMut(Route<'_>)>,
}

impl Collector for Recorder<'_> {
    fn jump(&mut self, chain: Chain, take_offs: u64, victim: u64, landings: u64) {
        self.jumps_left = self.jumps_left.saturating_sub(1);
        if self.visit.is_none() {
            return;
        }
        self.jumps.truncate(chain.jumps as usize);
        self.jumps.push(Jump {
            take_offs,
            victim,
            landings,
        });
    }

    fn has_had_enough(&self) -> bool {
        self.jumps_left == 0
    }

    fn finish(&mut self, chain: Chain, rank: u64, ends: u64, _crowns: bool) {
        let Some(visit) = &mut self.visit else { return };
        visit(Route {
            from: chain.from,
            victims: chain.victims,
            ends,
            rank,
            jumps: &self.jumps,
        });
    }
}

//! Plays a win out under the draw rules, where its plies to a restart do not settle whether it stands.
//!
//! That is so where several counts run side by side, and one move starts only some of them again.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use draughts_core::{DrawClock, Position, raw};

use crate::cache::Mixer;
use crate::solver::node::sound_moves;
use crate::tables::after;
use crate::value::{Worth, is_spoiled, plies};

/// How many positions are remembered, in about 100 MB.
const ROOM: usize = 1 << 19;
/// Only house rules can let play in such an ending go round with no limit. No win needs this long.
const LONGEST_SHUFFLE: usize = 255;

/// Clocks under which a position's win has been found to stand, or not.
type Findings = HashMap<Position, Vec<(DrawClock, bool)>, BuildHasherDefault<Mixer>>;

/// Which moves the winner tries.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moves {
    /// Only the quickest, and with no time to spare. That is nearly always enough, and the counts are
    /// then the same however a position is reached, so that it is searched about once.
    Quickest,
    All,
}

/// What is known stays true under one rule set.
#[derive(Clone, Debug, Default)]
pub(crate) struct LimitSearch([Findings; 2]);

impl LimitSearch {
    /// Whether the win of a position that is not drawn stands under a clock, whichever side has it.
    /// `worth_of` gives the worth of a later position, and is told whether a count may run on into it.
    pub(crate) fn stands(
        &mut self,
        position: &Position,
        clock: DrawClock,
        worth: Worth,
        worth_of: &impl Fn(&Position, bool) -> Worth,
    ) -> bool {
        (self.0.iter_mut().filter(|found| found.len() > ROOM)).for_each(Findings::clear);
        self.search(Moves::All, position, clock, worth, worth_of)
    }

    fn search(
        &mut self,
        tried: Moves,
        position: &Position,
        mut clock: DrawClock,
        worth: Worth,
        worth_of: &impl Fn(&Position, bool) -> Worth,
    ) -> bool {
        let (left, allowed) = (plies(worth), raw::plies_to_restart(clock, position));
        if is_spoiled(worth) || u32::from(left) > *allowed.end() {
            return false;
        } else if u32::from(left) <= *allowed.start() {
            return true;
        }
        match tried {
            Moves::Quickest => clock = raw::with_plies_left(clock, position, left.min(255) as u8),
            Moves::All if self.search(Moves::Quickest, position, clock, worth, worth_of) => {
                return true;
            }
            Moves::All if clock.reversible_plies() > LONGEST_SHUFFLE => return false,
            Moves::All => {}
        }
        let settles = |&&(other, stands): &&(DrawClock, bool)| match stands {
            true => raw::is_no_later(clock, other),
            false => raw::is_no_later(other, clock),
        };
        let found = self.0[tried as usize].get(position);
        if let Some(&(_, stands)) = found.and_then(|all| all.iter().find(settles)) {
            return stands;
        }

        // The winner needs one move, and the loser one that fails. Each tries its best first.
        let (is_winner, mut moves) = (worth > 0, Vec::new());
        for &mv in &sound_moves(position) {
            let next = after(position, mv);
            let runs_on = position.is_reversible(mv) || raw::carries_count(position, &next);
            let worth = worth_of(&next, runs_on);
            let is_quick = plies(worth) < left;
            if !is_winner || worth < 0 && (is_quick || tried == Moves::All) {
                moves.push((worth, mv));
            }
        }
        moves.sort_unstable_by_key(|&(worth, _)| worth);
        let has_its_way = moves.into_iter().any(|(worth, mv)| {
            let next = after(position, mv);
            let clock = clock.after(position, mv, &next);
            self.search(tried, &next, clock, worth, worth_of) == is_winner
        });
        let stands = has_its_way == is_winner;
        (self.0[tried as usize].entry(*position).or_default()).push((clock, stands));
        stands
    }
}

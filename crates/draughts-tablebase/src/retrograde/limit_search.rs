//! Plays a win out under the draw rules, where its plies to a restart do not settle whether it stands.
//!
//! That is so where several counts run side by side and one move starts only some of them again, and
//! where a position must not come up once more.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::iter::once;

use draughts_core::{DrawClock, Move, Position, raw};

use crate::cache::Mixer;
use crate::solver::node::sound_moves;
use crate::tables::after;
use crate::value::{Worth, is_spoiled, plies};

/// How many positions are remembered, in about 100 MB.
const ROOM: usize = 1 << 19;
/// Where no limit is running, play could go round for ever. No win needs this long.
const LONGEST_SHUFFLE: usize = 255;

/// A clock under which a position's win has been found to stand, or not.
type Finding = (DrawClock, bool);
/// A position's first, and the others. Few have any others, so few allocate.
type Findings = HashMap<Position, (Finding, Vec<Finding>), BuildHasherDefault<Mixer>>;

/// Which moves the winner tries.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moves {
    /// Only the quickest, and with no time to spare. That is nearly always enough, and the counts are
    /// then the same however a position is reached, so that it is searched about once.
    Quickest,
    All,
}

/// What it has found stays true for as long as the same positions are barred.
#[derive(Clone, Debug, Default)]
pub(crate) struct LimitSearch {
    found: [Findings; 2],
    /// The positions that would draw the game by coming up once more, and the plies of each.
    barred: Vec<(Position, u16)>,
}

/// Gives the worth of a later position, with its plies if it is told that a count runs on into it. `None`
/// ends the search.
pub(crate) type WorthOf<'a> = &'a dyn Fn(&Position, bool) -> Option<Worth>;

impl LimitSearch {
    /// Takes these positions for draws from now on. Each has its worth.
    pub(crate) fn bar(&mut self, barred: impl Iterator<Item = (Position, Worth)>) {
        let barred = Vec::from_iter(barred.map(|(position, worth)| (position, plies(worth))));
        if barred != self.barred {
            (self.found, self.barred) = (Default::default(), barred);
        }
    }

    /// Whether the win of a position that is not drawn stands under a clock, whichever side has it.
    pub(crate) fn stands(
        &mut self,
        position: &Position,
        clock: DrawClock,
        worth: Worth,
        worth_of: WorthOf<'_>,
    ) -> Option<bool> {
        (self.found.iter_mut().filter(|found| found.len() > ROOM)).for_each(Findings::clear);
        self.search(Moves::All, position, clock, worth, worth_of)
    }

    fn search(
        &mut self,
        tried: Moves,
        position: &Position,
        mut clock: DrawClock,
        worth: Worth,
        worth_of: WorthOf<'_>,
    ) -> Option<bool> {
        let (left, allowed) = (plies(worth), raw::plies_to_restart(clock, position));
        // The quickest way leads only through positions of fewer plies.
        let is_clear = self.barred.iter().all(|&(_, plies)| plies >= left);
        let is_barred = self.barred.iter().any(|(barred, _)| barred == position);
        if is_barred || is_spoiled(worth) || u32::from(left) > *allowed.end() {
            return Some(false);
        } else if u32::from(left) <= *allowed.start() && is_clear {
            return Some(true);
        }
        if tried == Moves::Quickest {
            clock = raw::with_plies_left(clock, position, left.min(255) as u8);
        } else if self.search(Moves::Quickest, position, clock, worth, worth_of)? {
            return Some(true);
        } else if clock.reversible_plies() > LONGEST_SHUFFLE {
            return Some(false);
        }
        let settles = |&&(other, stands): &&Finding| match stands {
            true => raw::is_no_later(clock, other),
            false => raw::is_no_later(other, clock),
        };
        let found = self.found[tried as usize].get(position);
        if let Some(&(_, stands)) =
            found.and_then(|(first, rest)| once(first).chain(rest).find(settles))
        {
            return Some(stands);
        }

        let stands = self.by_moves(tried, position, clock, worth, worth_of)?;
        (self.found[tried as usize].entry(*position))
            .and_modify(|(_, rest)| rest.push((clock, stands)))
            .or_insert(((clock, stands), Vec::new()));
        Some(stands)
    }

    /// The winner needs one move that keeps the win, and the loser one that does not.
    fn by_moves(
        &mut self,
        tried: Moves,
        position: &Position,
        clock: DrawClock,
        worth: Worth,
        worth_of: WorthOf<'_>,
    ) -> Option<bool> {
        let (is_winner, left, mut later) = (worth > 0, plies(worth), Vec::new());
        let mut decides = |(mut worth, mv, runs_on): (Worth, Move, bool)| {
            let next = after(position, mv);
            let clock = clock.after(position, mv, &next);
            if !runs_on && clock != DrawClock::new(&next) {
                worth = worth_of(&next, true)?;
            }
            Some(self.search(tried, &next, clock, worth, worth_of)? == is_winner)
        };
        for &mv in &sound_moves(position) {
            let next = after(position, mv);
            let runs_on = position.is_reversible(mv) || raw::carries_count(position, &next);
            let worth = worth_of(&next, runs_on)?;
            match tried {
                _ if is_winner && worth >= 0 => {}
                Moves::All => later.push((worth, mv, runs_on)),
                Moves::Quickest if is_winner && plies(worth) >= left => {}
                Moves::Quickest if decides((worth, mv, runs_on))? => return Some(is_winner),
                Moves::Quickest => {}
            }
        }
        // Each side tries its best first.
        later.sort_unstable_by_key(|&(worth, ..)| worth);
        for rated in later {
            if decides(rated)? {
                return Some(is_winner);
            }
        }
        Some(!is_winner)
    }
}

//! What a position is worth: to a user, while it is worked out, and in a table.

use std::fmt;

use draughts_core::Position;

/// The result for the side to move, with best play.
///
/// A win or a loss has the plies to the end of the game, when the winner hurries and the loser holds
/// out, if the table has distances. It prints as `win in 33 plies`, `loss` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The side to move wins.
    Win(Option<u32>),
    /// Neither side can force a win.
    Draw,
    /// The side to move loses.
    Loss(Option<u32>),
}

impl Value {
    /// The plies to the end of the game, if one side wins and the table has distances.
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => plies,
            Self::Draw => None,
        }
    }

    /// `win`, `draw` or `loss`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Draw => "draw",
            Self::Loss(_) => "loss",
        }
    }

    /// Whether it is a draw, or has its distance.
    pub fn is_exact(self) -> bool {
        self == Self::Draw || self.plies().is_some()
    }

    /// A number that is greater for a better result, and zero for a draw. A win without a distance
    /// counts as a very long one.
    #[inline]
    pub fn rank(self) -> i32 {
        let size = i32::from(WIN) - self.plies().unwrap_or(MOST_PLIES.into()) as i32;
        match self {
            Self::Win(_) => size,
            Self::Draw => 0,
            Self::Loss(_) => -size,
        }
    }

    #[inline]
    pub(crate) fn of(worth: Worth, has_distance: bool) -> Self {
        let plies = has_distance.then_some(plies(worth).into());
        match worth {
            0 => Self::Draw,
            1.. => Self::Win(plies),
            ..0 => Self::Loss(plies),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = self.code();
        match self.plies() {
            None => f.pad(result),
            Some(1) => f.pad(&format!("{result} in 1 ply")),
            Some(plies) => f.pad(&format!("{result} in {plies} plies")),
        }
    }
}

/// A value of which more is better: zero for a draw, and [`WIN`] less the plies for a win. Without
/// distances, every win is in no plies.
pub(crate) type Worth = i16;

pub(crate) const WIN: Worth = 30_000;

#[inline(always)]
pub(crate) fn plies(worth: Worth) -> u16 {
    WIN.abs_diff(worth.abs())
}

/// The worth of a move, from that of the position after it.
#[inline(always)]
pub(crate) fn earlier(worth: Worth, counts_plies: bool) -> Worth {
    worth.signum() * Worth::from(counts_plies) - worth
}

#[inline(always)]
pub(crate) fn without_distance(worth: Worth) -> Worth {
    worth.signum() * WIN
}

/// The worth of a position with no move.
#[inline]
pub(crate) fn at_end(position: &Position) -> Worth {
    match position.winner() == Some(position.turn()) {
        true => WIN,
        false => -WIN,
    }
}

/// A value as tables hold it: 0 for a draw, and twice the plies plus 1 for a win, or 2 for a loss.
pub(crate) type Code = u16;

/// No file may give a longer distance.
pub(crate) const MOST_PLIES: u16 = 16_000;

#[inline(always)]
pub(crate) fn to_code(worth: Worth) -> Code {
    match worth {
        0 => 0,
        _ => 2 * plies(worth) + 1 + Code::from(worth < 0),
    }
}

#[inline(always)]
pub(crate) fn from_code(code: Code) -> Worth {
    let size = WIN - (code.saturating_sub(1) / 2) as Worth;
    size * (2 * (code & 1) as Worth - Worth::from(code != 0))
}

/// How the positions of one table come out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    /// Losses, draws and wins.
    pub(crate) counts: [u64; 3],
    /// The plies of the longest loss and of the longest win.
    pub(crate) longest: [u16; 2],
}

impl Counts {
    /// Of entries, each with whether it is a position. One that is not must be worth zero.
    #[inline(always)]
    pub(crate) fn of(entries: impl Iterator<Item = (bool, Worth)>) -> Self {
        let (mut positions, mut losses, mut wins, mut slowest) = (0, 0, 0, (-WIN, WIN));
        for (is_position, worth) in entries {
            positions += u64::from(is_position);
            losses += u64::from(worth < 0);
            wins += u64::from(worth > 0);
            slowest.0 = slowest.0.max(if worth < 0 { worth } else { -WIN });
            slowest.1 = slowest.1.min(if worth > 0 { worth } else { WIN });
        }
        Self {
            counts: [losses, positions - losses - wins, wins],
            longest: [plies(slowest.0), plies(slowest.1)],
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, other: Self) {
        (0..3).for_each(|kind| self.counts[kind] += other.counts[kind]);
        (0..2).for_each(|kind| self.longest[kind] = self.longest[kind].max(other.longest[kind]));
    }
}

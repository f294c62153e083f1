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

    pub(crate) fn without_distance(self) -> Self {
        Self::of(self.rank().signum() as Worth * WIN, false)
    }

    /// With no distance, and a draw if it is spoiled.
    #[inline]
    pub(crate) fn under_limits(worth: Worth) -> Self {
        Self::of(if is_spoiled(worth) { 0 } else { worth }, false)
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
/// A win that the draw rules take away. It is worth less than any other.
pub(crate) const SPOILED: Worth = WIN - MOST_PLIES as Worth - 1;

/// Whether it is a win or a loss that the draw rules take away.
#[inline(always)]
pub(crate) fn is_spoiled(worth: Worth) -> bool {
    (1..=SPOILED).contains(&worth.abs())
}

/// With no plies, and spoiled if it was.
#[inline(always)]
pub(crate) fn settled(worth: Worth) -> Worth {
    worth.signum() * if worth.abs() > SPOILED { WIN } else { SPOILED }
}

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
    #[inline]
    pub(crate) fn has_only_draws(&self) -> bool {
        self.counts[0] | self.counts[2] == 0
    }
}

/// What the counts of a table's files are made from.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    positions: u64,
    /// Losses and wins.
    decided: [u64; 2],
    /// Those of them that are spoiled.
    spoiled: [u64; 2],
    /// The plies of the longest of the others.
    longest: [u16; 2],
}

impl Tally {
    /// Of fewer than 65,536 entries, each with whether it is a position. One that is not must be
    /// worth zero.
    #[inline(always)]
    pub(crate) fn of(entries: impl Iterator<Item = (bool, Worth)>) -> Self {
        // Narrow sums let the compiler add many at once.
        let (mut sums, mut slowest) = ([0_u16; 5], [WIN; 2]);
        for (is_position, worth) in entries {
            let tests = [
                is_position,
                worth < 0,
                worth > 0,
                worth < -SPOILED,
                worth > SPOILED,
            ];
            (0..5).for_each(|at| sums[at] = sums[at].wrapping_add(tests[at].into()));
            slowest[0] = slowest[0].min(if tests[3] { -worth } else { WIN });
            slowest[1] = slowest[1].min(if tests[4] { worth } else { WIN });
        }
        let [positions, losses, wins, real_losses, real_wins] = sums.map(u64::from);
        Self {
            positions,
            decided: [losses, wins],
            spoiled: [losses - real_losses, wins - real_wins],
            longest: slowest.map(plies),
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, other: Self) {
        self.positions += other.positions;
        for kind in 0..2 {
            self.decided[kind] += other.decided[kind];
            self.spoiled[kind] += other.spoiled[kind];
            self.longest[kind] = self.longest[kind].max(other.longest[kind]);
        }
    }

    /// For each of an ending's turns.
    #[inline]
    pub(crate) fn add_each(sums: &mut [Self; 2], parts: [Self; 2]) {
        (sums.iter_mut().zip(parts)).for_each(|(sum, part)| sum.add(part));
    }

    /// As a file of some contents has them. One of limits counts only the spoiled losses and wins.
    pub(crate) fn counts(self, contents: Contents) -> Counts {
        let ([losses, wins], longest) = match contents {
            Contents::Results => (self.decided, [0; 2]),
            Contents::Distances => (self.decided, self.longest),
            Contents::Limits => (self.spoiled, self.longest),
        };
        let counts = [losses, self.positions - losses - wins, wins];
        Counts { counts, longest }
    }
}

/// What a file holds for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    /// Its result with no draw rules.
    Results,
    /// That, and the plies to the end of the game.
    Distances,
    /// Whether the draw rules spoil that result, in a game that starts from it.
    Limits,
}

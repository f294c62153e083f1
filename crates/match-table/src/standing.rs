//! The length of a series, and how it stands.

use std::cmp::Ordering;
use std::fmt;

use crate::{GameResult, Seat};

/// When a series ends. A paired series never ends in the middle of a pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Series {
    /// It never ends.
    #[default]
    OpenEnded,
    /// At most this many games, draws included. It ends early once the leader cannot be caught,
    /// and it can end level.
    BestOf(u64),
    /// It ends when a player leads with at least this many wins.
    FirstTo(u64),
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OpenEnded => f.write_str("open-ended"),
            Self::BestOf(games) => write!(f, "best of {games}"),
            Self::FirstTo(wins) => write!(f, "first to {wins}"),
        }
    }
}

/// How a series stands, from [`Table::standing`](crate::Table::standing).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub(crate) series: Series,
    pub(crate) paired: bool,
    /// Games by [`GameResult::half_points`].
    pub(crate) games: [u64; 3],
}

impl Standing {
    /// Games won by one player.
    pub fn wins(&self, seat: Seat) -> u64 {
        self.games[GameResult::Win(seat).half_points()]
    }

    /// Games drawn.
    pub fn draws(&self) -> u64 {
        self.games[GameResult::Draw.half_points()]
    }

    /// Games closed, draws included.
    pub fn played(&self) -> u64 {
        self.games.iter().sum()
    }

    /// Who has won more games, or `None` when they are level.
    pub fn leader(&self) -> Option<Seat> {
        match self.wins(Seat::One).cmp(&self.wins(Seat::Two)) {
            Ordering::Greater => Some(Seat::One),
            Ordering::Equal => None,
            Ordering::Less => Some(Seat::Two),
        }
    }

    /// Whether both have won as many games.
    pub fn is_level(&self) -> bool {
        self.leader().is_none()
    }

    /// Whether the series has ended.
    pub fn is_over(&self) -> bool {
        if self.paired && self.played() % 2 == 1 {
            return false;
        }
        let [one, two] = Seat::BOTH.map(|seat| self.wins(seat));
        match self.series {
            Series::OpenEnded => false,
            Series::BestOf(games) => {
                let left = games.saturating_sub(self.played());
                left == 0 || one.abs_diff(two) > left
            }
            Series::FirstTo(wins) => one != two && one.max(two) >= wins,
        }
    }

    /// Who has won the series: `None` until it is over, and if it ended level.
    pub fn winner(&self) -> Option<Seat> {
        self.leader().filter(|_| self.is_over())
    }

    /// Whether some result of the next game would end the series.
    pub fn next_game_can_decide(&self) -> bool {
        !self.is_over()
            && (0..self.games.len()).any(|result| {
                let mut next = *self;
                next.games[result] += 1;
                next.is_over()
            })
    }
}

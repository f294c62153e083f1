//! When a search ends.

use std::num::NonZeroU64;
use std::time::Duration;

use draughts_core::Clock;

/// How many more moves a game is taken to last, when its clock does not say.
const MOVES_TO_GO: u32 = 25;

/// How far a search may go. It ends at the first limit that it meets, except that depth 1 is always
/// finished, so that every score has been searched. That takes some hundredths of a second at most.
///
/// On one thread, with no time and no clock, a search is deterministic: a new engine that is asked
/// the same questions gives the same answers.
///
/// ```
/// use std::time::Duration;
/// use draughts_engine::Limits;
///
/// let limits = Limits::depth(12).with_time(Duration::from_millis(100));
/// assert_ne!(limits, Limits::NONE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    /// The time left, and the increment.
    pub(crate) clock: Option<(Duration, Duration)>,
    /// Zero if the clock is for the rest of the game.
    pub(crate) moves_to_go: u32,
    /// If the nodes stand for those of the engine's level, which depend on the game: how many they were
    /// before any scaling.
    pub(crate) level_nodes: Option<NonZeroU64>,
}

impl Limits {
    /// No limit. The search runs until it is stopped, proves a result or reaches depth 100.
    pub const NONE: Self = Self {
        depth: None,
        nodes: None,
        time: None,
        clock: None,
        moves_to_go: 0,
        level_nodes: None,
    };

    /// The part of a [`clock`](Self::clock) that is never spent, for the move to reach the referee
    /// on a busy machine: a tenth of a second. With less than that left, the engine moves after
    /// depth 1.
    pub const CLOCK_MARGIN: Duration = Duration::from_millis(100);

    /// A depth in plies. Forced lines are followed further, and unpromising ones less far.
    pub const fn depth(plies: u32) -> Self {
        Self::NONE.with_depth(plies)
    }

    /// A number of positions to visit.
    pub const fn nodes(nodes: u64) -> Self {
        Self::NONE.with_nodes(nodes)
    }

    /// Those of a level, which searches about so many positions.
    pub(crate) const fn of_level(nodes: u64) -> Self {
        Self {
            level_nodes: NonZeroU64::new(nodes),
            ..Self::nodes(nodes)
        }
    }

    /// The limits for a search in which the engine's level takes so many positions.
    pub(crate) fn at_level(self, nodes: u64) -> Self {
        let Some((scaled, usual)) = self.nodes.zip(self.level_nodes) else {
            return self;
        };
        self.with_nodes((nodes.saturating_mul(scaled) / usual).max(1))
    }

    /// A time for each search.
    pub const fn time(time: Duration) -> Self {
        Self::NONE.with_time(time)
    }

    /// A game clock, of which the engine takes its share. `left` is all that this move may use,
    /// and `increment` is added after each move. Give it the clock anew before each move.
    ///
    /// It aims at a 25th of what is left above the [margin](Self::CLOCK_MARGIN), plus half the
    /// increment, and may take up to twice that to finish a depth.
    ///
    /// ```
    /// use std::time::Duration;
    /// use draughts_core::{English, Game};
    /// use draughts_engine::{Engine, Limits};
    ///
    /// let (mut engine, game) = (Engine::new(Limits::NONE), Game::new(English));
    /// engine.set_limits(Limits::clock(Duration::from_secs(1), Duration::from_millis(10)));
    /// assert!(engine.search(&game).is_ok());
    /// ```
    pub const fn clock(left: Duration, increment: Duration) -> Self {
        Self::NONE.with_clock(left, increment)
    }

    /// Adds a limit on [`depth`](Self::depth).
    #[must_use]
    pub const fn with_depth(mut self, plies: u32) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Adds a limit on [`nodes`](Self::nodes).
    #[must_use]
    pub const fn with_nodes(mut self, nodes: u64) -> Self {
        (self.nodes, self.level_nodes) = (Some(nodes), None);
        self
    }

    /// Adds a limit on [`time`](Self::time).
    #[must_use]
    pub const fn with_time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Adds a game [`clock`](Self::clock).
    #[must_use]
    pub const fn with_clock(mut self, left: Duration, increment: Duration) -> Self {
        self.clock = Some((left, increment));
        self
    }

    /// Says that the clock is refilled after this many moves, this one included. Zero means never.
    #[must_use]
    pub const fn with_moves_to_go(mut self, moves: u32) -> Self {
        self.moves_to_go = moves;
        self
    }

    /// Whether there is a time or a clock. Without one, a search does not depend on the machine's load.
    pub fn is_timed(self) -> bool {
        self.usual_time().is_some()
    }

    /// Limits for this many times the work. Each doubling adds a ply to a depth, and a clock stays.
    ///
    /// ```
    /// use draughts_engine::Limits;
    ///
    /// let limits = Limits::nodes(1_000).with_depth(8);
    /// assert_eq!(limits.scaled(0.25), Limits::nodes(250).with_depth(6));
    /// ```
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        let depth = |plies| (f64::from(plies) + factor.log2()).round().max(1.0) as u32;
        let nodes = |nodes| (nodes as f64 * factor).max(1.0) as u64;
        let time = |time: Duration| {
            let seconds = (time.as_secs_f64() * factor).max(0.0);
            Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
        };
        Self {
            depth: self.depth.map(depth),
            nodes: self.nodes.map(nodes),
            time: self.time.map(time),
            ..self
        }
    }

    /// The time to aim at on the clock, and the most that it allows.
    fn share(self) -> Option<(Duration, Duration)> {
        let (left, increment) = self.clock?;
        let spare = left.saturating_sub(Self::CLOCK_MARGIN);
        let moves = match self.moves_to_go {
            0 => MOVES_TO_GO,
            moves => moves,
        };
        let (aim, most) = ((spare / moves).saturating_add(increment / 2), spare / 4 * 3);
        Some((aim.min(most), aim.saturating_mul(2).min(most)))
    }

    /// After this long no depth is begun, as each takes about as long as all before it.
    pub(crate) fn soft_time(self) -> Option<Duration> {
        self.share().map(|(aim, _)| aim / 3 * 2)
    }

    /// After this long the search is broken off.
    pub(crate) fn hard_time(self) -> Option<Duration> {
        let most = self.share().map(|(_, most)| most);
        most.into_iter().chain(self.time).min()
    }

    /// How long a move is meant to take.
    pub(crate) fn usual_time(self) -> Option<Duration> {
        let aim = self.share().map(|(aim, _)| aim);
        aim.into_iter().chain(self.time).min()
    }

    /// With the time and the clock lifted.
    pub(crate) fn without_time(mut self) -> Self {
        (self.time, self.clock) = (None, None);
        self
    }

    /// These limits, and those of `other` where these have none of that kind.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            depth: self.depth.or(other.depth),
            nodes: self.nodes.or(other.nodes),
            time: self.time.or(other.time),
            level_nodes: self.nodes.map_or(other.level_nodes, |_| self.level_nodes),
            ..if self.clock.is_some() { self } else { other }
        }
    }
}

/// The limits of the next move on this clock.
impl From<Clock> for Limits {
    fn from(clock: Clock) -> Self {
        Self::clock(clock.left(), clock.control().increment())
            .with_moves_to_go(clock.moves_to_go().unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn takes_its_share_of_a_clock() {
        let limits = Limits::clock(25_100 * MS, 600 * MS);
        assert_eq!(limits.share(), Some((1_300 * MS, 2_600 * MS)));
        assert_eq!(limits.with_time(50 * MS).hard_time(), Some(50 * MS));
        assert_eq!(limits.with_moves_to_go(1).hard_time(), Some(18_750 * MS));
        assert!(Limits::clock(Duration::MAX, Duration::MAX).hard_time() > Some(MS));
    }

    /// Every move takes all that it may, and 2 ms more to arrive, which only an increment or the
    /// end of a period makes up for.
    #[test]
    fn the_slowest_play_keeps_the_margin() {
        for (start, increment, period) in [(1_000, 10, 0), (300, 1_000, 0), (1_000, 0, 10)] {
            let mut left = start * MS;
            for played in 0..1_000 {
                let to_go = period - played % period.max(1);
                let limits = Limits::clock(left, increment * MS).with_moves_to_go(to_go);
                left -= limits.hard_time().unwrap() + 2 * MS;
                assert!(
                    left + 2 * period * MS >= Limits::CLOCK_MARGIN,
                    "{start} {played}"
                );
                left += (increment + start * u32::from(to_go == 1)) * MS;
            }
        }
    }
}

//! The limits that `level` lines set.

use std::time::Duration;

use super::error::Error;
use super::line::Line;
use crate::Limits;

/// What the `level` lines before one `go` add up to. Times are in seconds.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Level {
    depth: Option<u32>,
    nodes: Option<u64>,
    move_time: Option<f64>,
    moves: Option<u32>,
    time: Option<f64>,
    increment: Option<f64>,
    is_infinite: bool,
}

impl Level {
    /// This level with the arguments of one more line. `infinite` lifts the earlier times.
    pub(super) fn and(mut self, line: &Line) -> Result<Self, Error> {
        let seconds = |name| match line.number::<f64>(name)? {
            Some(seconds) if !seconds.is_finite() => {
                Err(Error::new(format!("{name} must be a finite number")))
            }
            seconds => Ok(seconds),
        };
        if line.get("infinite").is_some() {
            (self.move_time, self.time, self.is_infinite) = (None, None, true);
        }
        Ok(Self {
            depth: line.number("depth")?.or(self.depth),
            nodes: line.number("nodes")?.or(self.nodes),
            move_time: seconds("move-time")?.or(self.move_time),
            moves: line.number("moves")?.or(self.moves),
            time: seconds("time")?.or(self.time),
            increment: seconds("inc")?.or(self.increment),
            ..self
        })
    }

    /// `None` if it sets no limit and does not say `infinite`.
    pub(super) fn limits(self) -> Option<Limits> {
        let duration =
            |seconds: f64| Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
        let mut limits = Limits {
            depth: self.depth,
            nodes: self.nodes,
            time: self.move_time.map(duration),
            ..Limits::NONE
        };
        if let Some(time) = self.time {
            // Hub adds the increment before the move.
            let increment = self.increment.unwrap_or(0.0).max(0.0);
            limits = limits
                .with_clock(duration(time + increment), duration(increment))
                .with_moves_to_go(self.moves.unwrap_or(0));
        }
        (limits != Limits::NONE || self.is_infinite).then_some(limits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_adds_up_over_lines_and_gets_its_increment_first() {
        let lines = ["level moves=20", "level time=-0.5", "level inc=2"];
        let add = |level: Level, text: &&str| level.and(&Line::parse(text).unwrap()).unwrap();
        let clock = Limits::clock(Duration::from_millis(1_500), Duration::from_secs(2));
        assert_eq!(
            lines.iter().fold(Level::default(), add).limits(),
            Some(clock.with_moves_to_go(20))
        );
    }
}

//! A draw clock as text, to store beside a FEN.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::DrawClock;
use super::clock::Limit;
use super::ending_limits::Counts;

/// The reversible plies, as in `12`. In an ending with limits of its own, the plies against a lone
/// king, on the long diagonal and with unchanged material follow: `12/4/0/0`. Last comes the
/// [`code`](super::Reason::code) of a draw that has been reached.
impl fmt::Display for DrawClock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counts {
            lone_king,
            long_diagonal,
            unchanged_material,
        } = self.counts;
        write!(f, "{}", self.reversible)?;
        if self.counts != Counts::default() {
            write!(f, "/{lone_king}/{long_diagonal}/{unchanged_material}")?;
        }
        self.draw()
            .map_or(Ok(()), |reason| write!(f, " {}", reason.code()))
    }
}

/// Reads what `Display` writes, for [`Game::restore`](super::Game::restore).
impl FromStr for DrawClock {
    type Err = ParseClockError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read(text.trim()).ok_or_else(|| ParseClockError(text.trim().chars().take(40).collect()))
    }
}

fn read(text: &str) -> Option<DrawClock> {
    let (numbers, reached) = match text.split_once(' ') {
        Some((numbers, code)) => {
            let mut limits = Limit::ALL.into_iter();
            (
                numbers,
                Some(limits.find(|limit| limit.reason().code() == code)?),
            )
        }
        None => (text, None),
    };
    let (reversible, counts) = match numbers.splitn(5, '/').collect::<Vec<_>>()[..] {
        [reversible] => (reversible, Counts::default()),
        [reversible, lone_king, long_diagonal, unchanged_material] => (
            reversible,
            Counts {
                lone_king: lone_king.parse().ok()?,
                long_diagonal: long_diagonal.parse().ok()?,
                unchanged_material: unchanged_material.parse().ok()?,
            },
        ),
        _ => return None,
    };
    Some(DrawClock {
        reversible: reversible.parse().ok()?,
        counts,
        reached,
    })
}

/// The text is no [`DrawClock`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a draw clock, such as `12` or `12/4/0/0`", .0.escape_debug())]
pub struct ParseClockError(String);

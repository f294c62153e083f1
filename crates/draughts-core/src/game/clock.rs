//! The draw clock: the move limits and the draws by material.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::ending_limits::{Counts, rules_for};
use super::outcome::{Limit, Reason};
use crate::movegen::{Boards, Move};
use crate::position::Position;
use crate::rules::{Goal, Rules, Variant};

/// The counters behind every draw rule but repetition, in eight bytes. A [`Game`](super::Game)
/// keeps one, and an engine carries a copy down its search.
///
/// ```
/// use draughts_core::{DrawClock, English, Position};
///
/// let before = Position::from_fen(English, "W:WK32:BK1")?;
/// let (mv, mut after) = (before.parse_move("32-27")?, before);
/// after.play_unchecked(mv);
/// let clock = DrawClock::new(&before).after(&before, mv, &after);
/// assert_eq!((clock.reversible_plies(), clock.draw()), (1, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawClock {
    /// Plies since a capture or a man's advance.
    reversible: u32,
    counts: Counts,
    reached: Option<Limit>,
}

impl DrawClock {
    /// The counters of a set-up position: all at zero.
    #[inline]
    pub fn new<R: Rules>(position: &Position<R>) -> Self {
        Self::judged(0, Counts::default(), position)
    }

    /// The counters once `mv` has led from `before` to `after`.
    #[inline(always)]
    #[must_use]
    pub fn after<R: Rules>(self, before: &Position<R>, mv: Move, after: &Position<R>) -> Self {
        let (is_reversible, Boards { us, them, kings }) = (before.is_reversible(mv), after.boards);
        // After most moves nothing is counted, whatever the rules are.
        let may_be_ending = (us & kings != 0 && them & kings != 0)
            || (us.is_power_of_two() && them.is_power_of_two());
        if !is_reversible && !may_be_ending {
            return Self {
                reversible: 0,
                counts: Counts::default(),
                reached: None,
            };
        }
        let reversible = if is_reversible {
            self.reversible.saturating_add(1)
        } else {
            0
        };
        let counts = self
            .counts
            .after(before, after, 1, mv.is_capture() || mv.crowns());
        Self::judged(reversible, counts, after)
    }

    #[inline]
    pub(super) fn counts(self) -> Counts {
        self.counts
    }

    /// The same counters, with the draw that they give in a position.
    pub(super) fn at<R: Rules>(self, position: &Position<R>) -> Self {
        Self::judged(self.reversible, self.counts, position)
    }

    /// How many plies the limits on endings can be left alone for, if the material stays as it is.
    /// The last of them may reach one.
    #[inline]
    pub(crate) fn plies_at_ease(self, position: &Position) -> u8 {
        self.counts.plies_at_ease(position)
    }

    /// The counters after fewer plies than [`Self::plies_at_ease`], which have led to a position
    /// with the same material. The caller counts the `reversible` ones.
    #[inline]
    pub(crate) fn after_easy_plies(self, plies: u8, reversible: u32, position: &Position) -> Self {
        let counts = match plies {
            0 => self.counts,
            _ => self.counts.after(position, position, plies, false),
        };
        Self::judged(reversible, counts, position)
    }

    /// The counters of a position under no limit on an ending.
    #[inline]
    pub(crate) fn outside_endings(reversible: u32, position: &Position) -> Self {
        Self::judged(reversible, Counts::default(), position)
    }

    /// The limits on endings after one ply, for a caller who counts the reversible plies apart.
    #[inline]
    pub(crate) fn after_ply(
        self,
        before: &Position,
        after: &Position,
        material_changed: bool,
    ) -> Self {
        Self::judged(
            0,
            self.counts.after(before, after, 1, material_changed),
            after,
        )
    }

    /// A huff changes the material as a capture does, but takes no ply.
    pub(crate) fn after_huff<R: Rules>(self, before: &Position<R>, after: &Position<R>) -> Self {
        Self::judged(0, self.counts.after(before, after, 0, true), after)
    }

    /// The move limit or draw by material that has been reached. A side with no move has still
    /// lost, so look at that first.
    #[inline]
    pub fn draw(self) -> Option<Reason> {
        self.reached.map(Limit::reason)
    }

    /// Plies since the last capture, huff or man's advance. No position from further back can
    /// come again.
    #[inline]
    pub fn reversible_plies(self) -> usize {
        self.reversible as usize
    }

    /// How many plies it takes for the first limit to draw the game, if nothing resets a count or
    /// starts another. It is zero once one has, and `None` where no limit applies.
    ///
    /// ```
    /// use draughts_core::{DrawClock, International, Position};
    ///
    /// let position = Position::from_fen(International, "W:WK47,K48,K49:BK5")?;
    /// assert_eq!(DrawClock::new(&position).plies_left(&position), Some(32));
    /// # Ok::<(), draughts_core::FenError>(())
    /// ```
    #[inline]
    pub fn plies_left<R: Rules>(self, position: &Position<R>) -> Option<u32> {
        if self.reached.is_some() {
            return Some(0);
        }
        let by_moves = move_limit(position.variant());
        let by_moves = by_moves.map(|(plies, _)| plies.saturating_sub(self.reversible));
        let by_material = rules_for(position)
            .and_then(|_| self.counts.next_limit(position))
            .map(|(plies, _)| plies.into());
        by_moves.into_iter().chain(by_material).min()
    }

    /// The plies left under the nearest limit on an ending, or zero if none is running.
    #[inline(always)]
    pub(crate) fn ending_plies_left(self, position: &Position) -> u8 {
        let next = rules_for(position).and_then(|_| self.counts.next_limit(position));
        next.map_or(0, |(plies, _)| plies)
    }

    /// A well-mixed hash of the counters, to join with [`Position::hash64`] where a stored result
    /// depends on them. It is zero if they all are, and differs whenever they do. Its value may
    /// change between releases.
    #[inline]
    pub fn key(self) -> u64 {
        let Counts {
            lone_king,
            long_diagonal,
            unchanged_material,
        } = self.counts;
        let counts = u32::from_le_bytes([lone_king, long_diagonal, unchanged_material, 0]);
        let mixed = (u64::from(counts) << 32 | u64::from(self.reversible))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 32).wrapping_mul(0xc0ac_29b7_c97c_50dd)
    }

    #[inline(always)]
    pub(super) fn judged<R: Rules>(
        reversible: u32,
        counts: Counts,
        position: &Position<R>,
    ) -> Self {
        let variant = position.variant();
        let Boards { us, them, .. } = position.boards;
        let by_material = if counts != Counts::default() {
            counts
                .next_limit(position)
                .and_then(|(plies, limit)| (plies == 0).then_some(limit))
        } else if variant.draw_rules().rulebook().one_piece_each && variant.goal() == Goal::Normal {
            (us.is_power_of_two() && them.is_power_of_two()).then_some(Limit::OnePieceEach)
        } else {
            None
        };
        let by_moves = move_limit(variant).filter(|&(plies, _)| reversible >= plies);
        Self {
            reversible,
            counts,
            reached: by_material.or(by_moves.map(|(_, limit)| limit)),
        }
    }
}

/// The plies allowed without a capture or a man's advance.
#[inline(always)]
fn move_limit(variant: Variant) -> Option<(u32, Limit)> {
    let limit = variant.call_limit().map_or(Limit::Moves, |_| Limit::Call);
    variant.move_limit().map(|plies| (plies, limit))
}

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

//! The move limits and the draws by material.

use super::Reason;
use super::ending_limits::{Counts, rules_for};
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
    pub(super) reversible: u32,
    pub(super) counts: Counts,
    pub(super) reached: Option<Limit>,
}

/// The [`Reason`]s that a clock can give, in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Limit {
    Moves,
    Call,
    LoneKing,
    LongDiagonal,
    UnchangedMaterial,
    OnePieceEach,
}

impl Limit {
    pub(super) const ALL: [Self; 6] = [
        Self::Moves,
        Self::Call,
        Self::LoneKing,
        Self::LongDiagonal,
        Self::UnchangedMaterial,
        Self::OnePieceEach,
    ];

    #[inline]
    pub(super) fn reason(self) -> Reason {
        match self {
            Self::Moves => Reason::MoveLimit,
            Self::Call => Reason::CallLimit,
            Self::LoneKing => Reason::LoneKing,
            Self::LongDiagonal => Reason::LongDiagonal,
            Self::UnchangedMaterial => Reason::UnchangedMaterial,
            Self::OnePieceEach => Reason::OnePieceEach,
        }
    }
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
        let (from, to, _) = mv.bits();
        // A man can undo a step only if it was sideways, which keeps it within one byte.
        let is_sideways =
            !after.geometry().is_diagonal() && from.trailing_zeros() / 8 == to.trailing_zeros() / 8;
        let is_reversible = !mv.is_capture() && (before.boards.kings & from != 0 || is_sideways);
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

    /// The same counters, with the draw that they give in a position.
    pub(super) fn at<R: Rules>(self, position: &Position<R>) -> Self {
        Self::judged(self.reversible, self.counts, position)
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
        let by_material = self
            .counts
            .next_limit(position)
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
    fn judged<R: Rules>(reversible: u32, counts: Counts, position: &Position<R>) -> Self {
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
pub(super) fn move_limit(variant: Variant) -> Option<(u32, Limit)> {
    let limit = variant.call_limit().map_or(Limit::Moves, |_| Limit::Call);
    variant.move_limit().map(|plies| (plies, limit))
}

//! The move limits and the draws by material.

use super::Reason;
use crate::board::Color;
use crate::movegen::{Boards, Move};
use crate::position::Position;
use crate::rules::{DrawRules, Goal, Rules, Variant};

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

/// Plies under each rule that needs a king on both sides; all zero in other positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Counts {
    pub(super) lone_king: u8,
    pub(super) long_diagonal: u8,
    pub(super) unchanged_material: u8,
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
        let counts = self.counts(before, after, 1, mv.is_capture() || mv.crowns());
        Self::judged(reversible, counts, after)
    }

    /// The same counters, with the draw that they give in a position.
    pub(super) fn at<R: Rules>(self, position: &Position<R>) -> Self {
        Self::judged(self.reversible, self.counts, position)
    }

    /// A huff changes the material as a capture does, but takes no ply.
    pub(super) fn after_huff<R: Rules>(self, before: &Position<R>, after: &Position<R>) -> Self {
        Self::judged(0, self.counts(before, after, 0, true), after)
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
        let allowed = Allowed::of(position);
        let left = |plies: Option<u8>, count| plies.map(|p| p.saturating_sub(count).into());
        [
            move_limit(position.variant()).map(|(plies, _)| plies.saturating_sub(self.reversible)),
            left(allowed.lone_king, self.counts.lone_king),
            left(allowed.long_diagonal, self.counts.long_diagonal),
            left(allowed.unchanged_material, self.counts.unchanged_material),
        ]
        .into_iter()
        .flatten()
        .min()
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
    fn counts<R: Rules>(
        self,
        before: &Position<R>,
        after: &Position<R>,
        plies: u8,
        material_changed: bool,
    ) -> Counts {
        if !is_king_ending(after) {
            return Counts::default();
        }
        let (was, is) = (Allowed::of(before), Allowed::of(after));
        // A count goes on for as long as the same case holds, and starts afresh with another.
        let run = |count: u8, goes_on: bool| {
            if goes_on {
                count.saturating_add(plies)
            } else {
                0
            }
        };
        let holds = |was: Option<u8>, is: Option<u8>| is.is_some() && was == is;
        Counts {
            lone_king: run(self.counts.lone_king, holds(was.lone_king, is.lone_king)),
            long_diagonal: run(
                self.counts.long_diagonal,
                holds(was.long_diagonal, is.long_diagonal),
            ),
            unchanged_material: run(
                self.counts.unchanged_material,
                is.unchanged_material.is_some() && !material_changed,
            ),
        }
    }

    #[inline(always)]
    fn judged<R: Rules>(reversible: u32, counts: Counts, position: &Position<R>) -> Self {
        let variant = position.variant();
        let Boards { us, them, .. } = position.boards;
        let by_material = if counts != Counts::default() {
            Allowed::of(position).used_up(counts)
        } else if material_rules(variant) == Some(DrawRules::Turkish) {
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
    match (variant.call_limit(), variant.draw_rules()) {
        (Some(plies), _) => Some((plies.get().into(), Limit::Call)),
        (None, DrawRules::English) => Some((80, Limit::Moves)),
        (None, DrawRules::International) => Some((50, Limit::Moves)),
        (None, DrawRules::Russian) => Some((30, Limit::Moves)),
        (None, DrawRules::Turkish) => None,
    }
}

#[inline(always)]
fn material_rules(variant: Variant) -> Option<DrawRules> {
    (variant.goal() == Goal::Normal).then_some(variant.draw_rules())
}

/// Whether both sides have a king, under a rulebook that limits such endings.
#[inline(always)]
fn is_king_ending<R: Rules>(position: &Position<R>) -> bool {
    let Boards { us, them, kings } = position.boards;
    matches!(
        material_rules(position.variant()),
        Some(DrawRules::International | DrawRules::Russian)
    ) && us & kings != 0
        && them & kings != 0
}

/// The plies that each rule allows in a position, where it applies. The cases of one rule differ
/// in their allowance, so equal allowances mean the same case.
#[derive(Clone, Copy, Default)]
struct Allowed {
    lone_king: Option<u8>,
    long_diagonal: Option<u8>,
    unchanged_material: Option<u8>,
}

impl Allowed {
    #[inline]
    fn of<R: Rules>(position: &Position<R>) -> Self {
        if !is_king_ending(position) {
            return Self::default();
        }
        let Boards { us, them, kings } = position.boards;
        // The weaker side, the opposing pieces and the kings among them.
        let against =
            |color, strong: u64| (color, strong.count_ones(), (strong & kings).count_ones());
        let lone = if us.is_power_of_two() {
            Some(against(position.turn(), them))
        } else if them.is_power_of_two() {
            Some(against(!position.turn(), us))
        } else {
            None
        };
        let is_russian = position.variant().draw_rules() == DrawRules::Russian;
        Self {
            lone_king: match lone {
                Some((_, 1..=2, _)) => Some(10),
                Some((_, 3, _)) if !is_russian => Some(32),
                Some((_, _, 3..)) if is_russian => Some(30),
                _ => None,
            },
            long_diagonal: match lone {
                Some((color, 3, _)) if is_russian && holds_long_diagonal(position, color) => {
                    Some(10)
                }
                _ => None,
            },
            unchanged_material: match (us | them).count_ones() {
                4..=5 if is_russian => Some(60),
                6..=7 if is_russian => Some(120),
                _ => None,
            },
        }
    }

    #[inline]
    fn used_up(self, counts: Counts) -> Option<Limit> {
        let is_over = |allowed: Option<u8>, count| allowed.is_some_and(|plies| count >= plies);
        if is_over(self.long_diagonal, counts.long_diagonal) {
            Some(Limit::LongDiagonal)
        } else if is_over(self.lone_king, counts.lone_king) {
            Some(Limit::LoneKing)
        } else if is_over(self.unchanged_material, counts.unchanged_material) {
            Some(Limit::UnchangedMaterial)
        } else {
            None
        }
    }
}

/// Whether a side stands on the diagonal from a1, and its opponent does not.
fn holds_long_diagonal<R: Rules>(position: &Position<R>, color: Color) -> bool {
    let is_on_it = |color| {
        let mut pieces = position.pieces(color).iter();
        pieces.any(|square| square.file() == square.rank())
    };
    is_on_it(color) && !is_on_it(!color)
}

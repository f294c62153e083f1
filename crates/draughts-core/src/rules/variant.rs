use core::num::NonZeroU16;

use super::field::Field;
use super::switches::*;
use crate::board::{Color, Geometry};

/// A rule set as a value: a preset, with any of its switches changed.
///
/// Its text form loses nothing. It is a preset's name, then a `+word` for each change:
///
/// ```
/// use draughts_core::{Obligation, Variant};
///
/// let house: Variant = "Checkers+optional-capture".parse()?;
/// assert_eq!(house, Variant::ENGLISH.with_obligation(Obligation::Optional));
/// assert_eq!(house.to_string(), "english+optional-capture");
/// # Ok::<(), draughts_core::ParseVariantError>(())
/// ```
///
/// A preset's name is that of its constant, in lower case. `american`, `checkers`, `shashki`,
/// `dama`, `portuguese`, `antidraughts` and `poddavki` are read too. Each value of a switch gives
/// its word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant(pub(super) u64);

macro_rules! fields {
    ($before:expr;) => {};
    ($before:expr; $kind:ident $($rest:ident)*) => {
        impl $kind {
            pub(crate) const FIELD: Field = $before.next(Self::WORDS);
        }
        fields!($kind::FIELD; $($rest)*);
    };
}

macro_rules! switches {
    ($($(#[$doc:meta])* $getter:ident, $setter:ident: $kind:ident;)*) => {
        fields!(Field::at(0, 0); $($kind)*);

        impl Variant {
            pub(super) const SWITCHES: &[Field] = &[$($kind::FIELD),*];

            $(
                $(#[$doc])*
                #[inline(always)]
                pub const fn $getter(self) -> $kind {
                    $kind::from_index($kind::FIELD.get(self.0))
                }

                #[doc = concat!("Changes [`", stringify!($getter), "`](Self::", stringify!($getter), ").")]
                #[inline(always)]
                #[must_use]
                pub const fn $setter(self, $getter: $kind) -> Self {
                    self.with($kind::FIELD, $getter as u64)
                }
            )*
        }
    };
}

// The text form has its words in this order, so a new switch goes last.
switches! {
    /// What it means to be left without a move.
    goal, with_goal: Goal;
    /// Whether a capture must be made.
    obligation, with_obligation: Obligation;
    /// Who moves first from the opening position. In text: `white-starts`, `black-starts`.
    first_mover, with_first_mover: Color;
    /// The board. In text: `8x8`, `10x10`, `orthogonal`, `mirrored`, `mirrored-from-white`.
    geometry, with_geometry: Geometry;
    /// The directions in which a man captures.
    man_captures, with_man_captures: ManCaptures;
    /// How far a king moves.
    king_range, with_king_range: KingRange;
    /// Which captures may be chosen.
    priority, with_priority: Priority;
    /// What happens to a man that reaches the far rank during a chain.
    crowning, with_crowning: Crowning;
    /// When captured pieces leave the board.
    lifting, with_lifting: Lifting;
    /// The rulebook for draws.
    draw_rules, with_draw_rules: DrawRules;
    /// How squares and moves are written.
    notation, with_notation: Notation;
    /// What a man may capture.
    man_prey, with_man_prey: ManPrey;
    /// The lines along which pieces capture.
    capture_lines, with_capture_lines: CaptureLines;
    /// Where a flying king may land behind its victim.
    landing, with_landing: Landing;
    /// How often in a row one king may move without capturing.
    king_moves, with_king_moves: KingMoves;
    /// What ends the game, beside a side being left without a move.
    finish, with_finish: Finish;
    /// How many ranks each side's men fill at the start.
    start, with_start: Start;
}

impl Variant {
    /// A table's own limit on plies without a capture or a man's advance, after which the game is
    /// called a draw. It takes the place of the rulebook's limit on kings' moves. In text:
    /// `limit=40`.
    #[inline]
    pub const fn call_limit(self) -> Option<NonZeroU16> {
        NonZeroU16::new(Field::CALL_LIMIT.get(self.0) as u16)
    }

    /// Changes [`call_limit`](Self::call_limit).
    #[inline]
    #[must_use]
    pub const fn with_call_limit(self, call_limit: Option<NonZeroU16>) -> Self {
        let plies = match call_limit {
            Some(plies) => plies.get() as u64,
            None => 0,
        };
        self.with(Field::CALL_LIMIT, plies)
    }

    /// How often a position must come up, with the same side to move, to draw the game. `None` if
    /// repetition never does.
    #[inline]
    pub const fn repetitions(self) -> Option<u32> {
        self.draw_rules().rulebook().repetitions
    }

    /// A switch's value `as u64`.
    #[inline(always)]
    pub(crate) const fn index(self, field: Field) -> u64 {
        field.get(self.0)
    }

    /// The squares in play, by the shortest way: every move that is played asks.
    #[inline(always)]
    pub(crate) const fn board(self) -> u64 {
        const BOARDS: &[u64; Geometry::ALL.len().next_power_of_two()] = &{
            let (mut boards, mut index) = ([0; _], 0);
            while index < Geometry::ALL.len() {
                boards[index] = Geometry::ALL[index].masks().board;
                index += 1;
            }
            boards
        };
        BOARDS[self.index(Geometry::FIELD) as usize]
    }

    /// The squares that a side's men start on.
    #[inline]
    pub(crate) const fn home(self, color: Color) -> u64 {
        let ranks = match self.start() {
            Start::Usual => self.geometry().usual_ranks(),
            Start::TwoRanks => 2,
            Start::OneRank => 1,
        };
        self.geometry().masks().homes[ranks as usize][color as usize]
    }

    #[inline(always)]
    pub(crate) const fn limits_king_moves(self) -> bool {
        match self.king_moves() {
            KingMoves::Unlimited => false,
            KingMoves::ThreeInARow => true,
        }
    }

    #[inline(always)]
    pub(crate) const fn ends_at_first_king(self) -> bool {
        match self.finish() {
            Finish::LastMove => false,
            Finish::FirstKing => true,
        }
    }

    #[inline(always)]
    pub(super) const fn with(self, field: Field, index: u64) -> Self {
        Self(field.set(self.0, index)).classified()
    }
}

/// English.
impl Default for Variant {
    fn default() -> Self {
        Self::ENGLISH
    }
}

use core::num::NonZeroU16;

use super::{
    Crowning, DrawRules, Goal, KingRange, Lifting, ManCaptures, Notation, Obligation, Priority,
};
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
/// The names are `english` (also `american`, `checkers`), `international`, `russian` (`shashki`),
/// `turkish` (`dama`) and `giveaway`. Each setter lists its words.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// The switches that `moves_like` compares come first and in its order, which makes that one load.
#[repr(C)]
pub struct Variant {
    geometry: Geometry,
    man_captures: ManCaptures,
    king_range: KingRange,
    obligation: Obligation,
    priority: Priority,
    crowning: Crowning,
    lifting: Lifting,
    goal: Goal,
    first_mover: Color,
    draw_rules: DrawRules,
    notation: Notation,
    call_limit: Option<NonZeroU16>,
}

macro_rules! switches {
    ($($(#[$doc:meta])* $field:ident, $setter:ident: $kind:ty, $words:literal;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub const fn $field(self) -> $kind {
            self.$field
        }

        #[doc = concat!("Changes [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[doc = concat!("In text: ", $words, ".")]
        #[inline(always)]
        #[must_use]
        pub const fn $setter(self, $field: $kind) -> Self {
            Self { $field, ..self }
        }
    )*};
}

impl Variant {
    /// 8x8. Black starts, men capture forward, kings are short, and any capture may be chosen.
    pub const ENGLISH: Self = Self {
        geometry: Geometry::Diagonal8,
        man_captures: ManCaptures::Forward,
        king_range: KingRange::Short,
        obligation: Obligation::Compulsory,
        priority: Priority::Free,
        crowning: Crowning::EndsMove,
        lifting: Lifting::AfterChain,
        goal: Goal::Normal,
        first_mover: Color::Black,
        draw_rules: DrawRules::English,
        notation: Notation::Numeric,
        call_limit: None,
    };

    /// 10x10. Men capture backward too, kings fly, and the most pieces must be taken.
    pub const INTERNATIONAL: Self = Self {
        geometry: Geometry::Diagonal10,
        man_captures: ManCaptures::AnyDirection,
        king_range: KingRange::Flying,
        priority: Priority::MostPieces,
        crowning: Crowning::AtEnd,
        first_mover: Color::White,
        draw_rules: DrawRules::International,
        ..Self::ENGLISH
    };

    /// 8x8. As International, but any capture may be chosen and a man is crowned in mid-chain.
    pub const RUSSIAN: Self = Self {
        geometry: Geometry::Diagonal8,
        priority: Priority::Free,
        crowning: Crowning::MidChain,
        draw_rules: DrawRules::Russian,
        notation: Notation::AlgebraicColon,
        ..Self::INTERNATIONAL
    };

    /// All 64 squares. Men go forward and sideways, kings fly along ranks and files, the most
    /// pieces must be taken, and each is lifted as it is jumped.
    pub const TURKISH: Self = Self {
        geometry: Geometry::Orthogonal8,
        man_captures: ManCaptures::Forward,
        lifting: Lifting::AfterJump,
        draw_rules: DrawRules::Turkish,
        notation: Notation::Algebraic,
        ..Self::INTERNATIONAL
    };

    /// English turned round: the side left without a move wins.
    pub const GIVEAWAY: Self = Self::ENGLISH.with_goal(Goal::Giveaway);

    /// The rule sets that have a name of their own.
    pub const PRESETS: &[Self] = &[
        Self::ENGLISH,
        Self::INTERNATIONAL,
        Self::RUSSIAN,
        Self::TURKISH,
        Self::GIVEAWAY,
    ];

    switches! {
        /// The board.
        geometry, with_geometry: Geometry, "`8x8`, `10x10`, `orthogonal`";
        /// Who moves first from the opening position.
        first_mover, with_first_mover: Color, "`white-starts`, `black-starts`";
        /// The directions in which a man captures.
        man_captures, with_man_captures: ManCaptures, "`forward-capture`, `backward-capture`";
        /// How far a king moves.
        king_range, with_king_range: KingRange, "`short-kings`, `flying-kings`";
        /// Whether a capture must be made.
        obligation, with_obligation: Obligation,
            "`compulsory-capture`, `optional-capture`, `huffing`, `huffing-mover`";
        /// Which captures may be chosen.
        priority, with_priority: Priority, "`free-choice`, `most-pieces`";
        /// What happens to a man that reaches the far rank during a chain.
        crowning, with_crowning: Crowning, "`crown-ends-move`, `crown-at-end`, `crown-mid-chain`";
        /// When captured pieces leave the board.
        lifting, with_lifting: Lifting, "`lift-after-chain`, `lift-after-jump`";
        /// What it means to be left without a move.
        goal, with_goal: Goal, "`normal`, `giveaway`";
        /// The rulebook for draws.
        draw_rules, with_draw_rules: DrawRules,
            "`english-draws`, `international-draws`, `russian-draws`, `turkish-draws`";
        /// How squares and moves are written.
        notation, with_notation: Notation, "`numeric`, `algebraic`, `algebraic-colon`";
        /// A table's own limit on plies without a capture or a man's advance, after which the game
        /// is called a draw. It takes the place of the rulebook's limit on kings' moves.
        call_limit, with_call_limit: Option<NonZeroU16>, "`limit=40`";
    }

    /// Whether every position has the same legal moves under both rule sets.
    #[inline(always)]
    pub(crate) const fn moves_like(self, other: Self) -> bool {
        self.move_switches() == other.move_switches()
    }

    #[inline(always)]
    const fn move_switches(self) -> u64 {
        u64::from_le_bytes([
            self.geometry as u8,
            self.man_captures as u8,
            self.king_range as u8,
            self.obligation as u8,
            self.priority as u8,
            self.crowning as u8,
            self.lifting as u8,
            0,
        ])
    }
}

/// English.
impl Default for Variant {
    fn default() -> Self {
        Self::ENGLISH
    }
}

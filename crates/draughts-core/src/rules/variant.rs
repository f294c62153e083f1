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
    /// Follows from the switches. It is kept so that choosing the code to run takes one look.
    family: Family,
}

/// The preset that has the same legal moves as a rule set, if one has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    English,
    International,
    Russian,
    Turkish,
    Other,
}

macro_rules! switches {
    ($($(#[$doc:meta])* $field:ident, $setter:ident: $kind:ty, $words:literal;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub const fn $field(self) -> $kind {
            self.$field
        }

        #[doc = concat!("Changes [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[doc = concat!("In text: ", $words, ".")]
        #[inline(always)]
        #[must_use]
        pub const fn $setter(self, $field: $kind) -> Self {
            Self { $field, ..self }.classified()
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
        family: Family::English,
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
        family: Family::International,
        ..Self::ENGLISH
    };

    /// 8x8. As International, but any capture may be chosen and a man is crowned in mid-chain.
    pub const RUSSIAN: Self = Self {
        geometry: Geometry::Diagonal8,
        priority: Priority::Free,
        crowning: Crowning::MidChain,
        draw_rules: DrawRules::Russian,
        notation: Notation::AlgebraicColon,
        family: Family::Russian,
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
        family: Family::Turkish,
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

    /// How often a position must come up, with the same side to move, to draw the game. `None` if
    /// repetition never does.
    #[inline]
    pub const fn repetitions(self) -> Option<u32> {
        Some(3)
    }

    #[inline]
    pub(crate) const fn family(self) -> Family {
        self.family
    }

    #[inline(always)]
    const fn classified(self) -> Self {
        let family = if self.moves_like(Self::ENGLISH) {
            Family::English
        } else if self.moves_like(Self::INTERNATIONAL) {
            Family::International
        } else if self.moves_like(Self::RUSSIAN) {
            Family::Russian
        } else if self.moves_like(Self::TURKISH) {
            Family::Turkish
        } else {
            Family::Other
        };
        Self { family, ..self }
    }

    /// Compares every switch that the generator reads.
    #[inline]
    const fn moves_like(self, other: Self) -> bool {
        (self.geometry as u8 == other.geometry as u8)
            & (self.man_captures as u8 == other.man_captures as u8)
            & (self.king_range as u8 == other.king_range as u8)
            & (self.obligation as u8 == other.obligation as u8)
            & (self.priority as u8 == other.priority as u8)
            & (self.crowning as u8 == other.crowning as u8)
            & (self.lifting as u8 == other.lifting as u8)
    }
}

/// English.
impl Default for Variant {
    fn default() -> Self {
        Self::ENGLISH
    }
}

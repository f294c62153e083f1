use core::fmt;
use core::iter::FusedIterator;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::square::STRIDE;
use super::{Direction, Square};

/// A set of squares, with `&`, `|`, `^` and `-`. It iterates left to right from the top.
///
/// ```
/// use draughts_core::{Color, English, Geometry, Position};
///
/// let back_row = Position::new(English).men(Color::White) & Geometry::Diagonal8.rank(0);
/// assert_eq!(back_row.len(), 4);
/// ```
// Dark and light squares have a word each, so that a diagonal bitboard is a set as it stands.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SquareSet {
    pub(super) dark: u64,
    pub(super) light: u64,
}

impl SquareSet {
    /// The set with no squares.
    pub const EMPTY: Self = Self { dark: 0, light: 0 };

    /// This set and one more square.
    #[inline]
    #[must_use]
    pub const fn with(self, square: Square) -> Self {
        let bit = 1 << (square.0 / 2);
        match square.0 % 2 {
            1 => Self {
                dark: self.dark | bit,
                ..self
            },
            _ => Self {
                light: self.light | bit,
                ..self
            },
        }
    }

    /// Whether the square is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        let word = if square.0 % 2 == 1 {
            self.dark
        } else {
            self.light
        };
        word >> (square.0 / 2) & 1 == 1
    }

    /// How many squares it holds.
    #[inline]
    pub const fn len(self) -> usize {
        (self.dark.count_ones() + self.light.count_ones()) as usize
    }

    /// Whether it holds no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.dark | self.light == 0
    }

    /// Its squares, left to right from the top.
    #[inline]
    pub const fn iter(self) -> Squares {
        Squares(self)
    }

    /// Moves every square one step, and keeps those that end in `within`.
    #[inline(always)]
    pub(super) const fn shifted(self, direction: Direction, within: Self) -> Self {
        #[inline(always)]
        const fn shift(word: u64, by: i8) -> u64 {
            if by < 0 { word >> -by } else { word << by }
        }
        let (right, up) = direction.offset();
        let by = right - up * STRIDE as i8;
        let (dark, light) = if by % 2 == 0 {
            (shift(self.dark, by / 2), shift(self.light, by / 2))
        } else {
            (
                shift(self.light, (by - 1) / 2),
                shift(self.dark, (by + 1) / 2),
            )
        };
        Self {
            dark: dark & within.dark,
            light: light & within.light,
        }
    }
}

macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl $op for SquareSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let word = |$a: u64, $b: u64| $word;
                Self {
                    dark: word(self.dark, other.dark),
                    light: word(self.light, other.light),
                }
            }
        }

        impl $assign for SquareSet {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = $op::$method(*self, other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl From<Square> for SquareSet {
    #[inline]
    fn from(square: Square) -> Self {
        Self::EMPTY.with(square)
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl IntoIterator for SquareSet {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The iterator over a [`SquareSet`].
#[derive(Clone, Debug)]
pub struct Squares(SquareSet);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let SquareSet { dark, light } = &mut self.0;
        let (word, parity) = if dark.trailing_zeros() < light.trailing_zeros() {
            (dark, 1)
        } else {
            (light, 0)
        };
        if *word == 0 {
            return None;
        }
        let square = Square(word.trailing_zeros() as u8 * 2 + parity);
        *word &= *word - 1;
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}

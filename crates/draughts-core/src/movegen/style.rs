use core::fmt;

use crate::board::{Geometry, Square};
use crate::rules::{Notation, Variant};

/// What it takes to write a square or a move. A [`Move`](super::Move) carries it in five bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Style(pub(super) u8);

impl Style {
    pub(super) const NOTATION_BITS: u8 = 3 << 3;

    #[inline(always)]
    pub(crate) const fn new(geometry: Geometry, notation: Notation) -> Self {
        Self(geometry as u8 | (notation as u8) << 3)
    }

    #[inline(always)]
    pub(crate) fn of(variant: Variant) -> Self {
        Self((variant.index(Geometry::FIELD) | variant.index(Notation::FIELD) << 3) as u8)
    }

    #[inline(always)]
    pub(super) fn on(self, geometry: Geometry) -> Self {
        Self(self.0 & Self::NOTATION_BITS | geometry as u8)
    }

    #[inline(always)]
    pub(crate) fn geometry(self) -> Geometry {
        Geometry::from_index((self.0 & 7).into())
    }

    #[inline(always)]
    pub(crate) fn notation(self) -> Notation {
        Notation::from_index(self.notation_index() as u64)
    }

    #[inline(always)]
    pub(super) fn notation_index(self) -> usize {
        usize::from(self.0 & Self::NOTATION_BITS) >> 3
    }

    pub(crate) fn name(self, square: Square) -> impl fmt::Display + Copy + use<> {
        Name(self, square)
    }

    /// Writes a move from the squares that it visits.
    pub(crate) fn write(
        self,
        f: &mut fmt::Formatter<'_>,
        squares: &[Square],
        capture: bool,
    ) -> fmt::Result {
        let separator = match (capture, self.notation()) {
            (false, _) => "-",
            (true, Notation::AlgebraicColon) => ":",
            (true, Notation::Numeric | Notation::Algebraic) => "x",
        };
        let write = |out: &mut dyn fmt::Write| {
            squares.iter().enumerate().try_for_each(|(index, &square)| {
                write!(
                    out,
                    "{}{}",
                    if index > 0 { separator } else { "" },
                    self.name(square)
                )
            })
        };
        if f.width().is_none() {
            return write(f);
        }
        let mut text = alloc::string::String::new();
        write(&mut text)?;
        f.pad(&text)
    }
}

#[derive(Clone, Copy)]
struct Name(Style, Square);

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(style, square) = *self;
        match (style.notation(), style.geometry().number(square)) {
            (Notation::Numeric, Some(number)) => number.fmt(f),
            (Notation::Numeric | Notation::Algebraic | Notation::AlgebraicColon, _) => {
                square.fmt(f)
            }
        }
    }
}

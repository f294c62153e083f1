use core::fmt;

use crate::board::{Geometry, Square};
use crate::rules::{Notation, Variant};

/// What it takes to write a square or a move. A [`Move`](super::Move) carries it in five bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub(crate) geometry: Geometry,
    pub(crate) notation: Notation,
}

impl Style {
    pub(super) const NOTATION_BITS: u32 = 3 << 3;

    #[inline]
    pub(crate) fn of(variant: Variant) -> Self {
        Self {
            geometry: variant.geometry(),
            notation: variant.notation(),
        }
    }

    #[inline]
    pub(super) const fn to_bits(self) -> u32 {
        self.geometry as u32 | (self.notation as u32) << 3
    }

    #[inline]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self {
            geometry: Geometry::from_index((bits & 7).into()),
            notation: Notation::from_index((bits >> 3 & 3).into()),
        }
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
        let separator = match (capture, self.notation) {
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
        match (style.notation, style.geometry.number(square)) {
            (Notation::Numeric, Some(number)) => number.fmt(f),
            (Notation::Numeric | Notation::Algebraic | Notation::AlgebraicColon, _) => {
                square.fmt(f)
            }
        }
    }
}

use alloc::string::String;
use core::fmt;
use core::ops::Not;
use core::str::FromStr;

/// One of the two sides. White starts at the bottom of the board; `!color` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Color {
    /// The side that moves up the board.
    White,
    /// The side that moves down the board.
    Black,
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// `White` or `Black`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// Reads `white` or `black`, in any letter case.
impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            name if name.eq_ignore_ascii_case("white") => Ok(Self::White),
            name if name.eq_ignore_ascii_case("black") => Ok(Self::Black),
            name => Err(ParseColorError(name.into())),
        }
    }
}

/// The text names neither side.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a side: the sides are white and black", .0.escape_debug())]
pub struct ParseColorError(String);

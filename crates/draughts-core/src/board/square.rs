use alloc::string::String;
use core::fmt;
use core::str::FromStr;

/// Files and ranks of the largest board.
pub(super) const MAX_SIZE: u8 = 10;
/// One more than a row, so that a step off either edge lands on no square.
pub(super) const STRIDE: u8 = MAX_SIZE + 1;

/// A file and a rank, counted from White's left-hand corner.
///
/// It prints and parses as `e3`. Square numbers belong to a board: see [`Geometry::number`] and
/// [`Geometry::square`]. Squares are ordered left to right from the top, as the numbers run on
/// every board but the Spanish one.
///
/// [`Geometry::number`]: crate::Geometry::number
/// [`Geometry::square`]: crate::Geometry::square
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(pub(super) u8);

impl Square {
    /// The square on a file and a rank, both from zero. `None` if no board is that large.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < MAX_SIZE && rank < MAX_SIZE {
            Some(Self::at(file, rank))
        } else {
            None
        }
    }

    #[inline]
    pub(crate) const fn at(file: u8, rank: u8) -> Self {
        Self((MAX_SIZE - 1 - rank) * STRIDE + file)
    }

    /// The file: 0 is `a`, on White's left.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % STRIDE
    }

    /// The rank: 0 is `1`, nearest to White.
    #[inline]
    pub const fn rank(self) -> u8 {
        MAX_SIZE - 1 - self.0 / STRIDE
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = char::from(b'a' + self.file());
        match f.width() {
            None => write!(f, "{file}{}", self.rank() + 1),
            Some(_) => f.pad(&alloc::format!("{file}{}", self.rank() + 1)),
        }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `e3` or `E3`. [`Geometry::parse_square`](crate::Geometry::parse_square) reads numbers too.
impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (file, rank) = text.trim().split_at_checked(1)?;
            let file = file.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            Self::new(file, digits(rank)?.checked_sub(1)?)
        };
        read().ok_or_else(|| ParseSquareError::new(text, Cause::Unreadable))
    }
}

/// A number without the sign that `parse` would let through.
pub(super) fn digits(text: &str) -> Option<u8> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// The text names no square that is in play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` {cause}", text.escape_debug())]
pub struct ParseSquareError {
    text: String,
    cause: Cause,
}

impl ParseSquareError {
    #[cold]
    pub(super) fn new(text: &str, cause: Cause) -> Self {
        Self {
            text: text.trim().into(),
            cause,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("is not a square")]
    Unreadable,
    #[error("is not on the board: squares run from 1 to {0}")]
    NoSuchNumber(usize),
    #[error("is not on the board: squares run from a1 to {0}")]
    OffBoard(Square),
    #[error("is a light square, and this game is played on the dark ones")]
    Light,
}

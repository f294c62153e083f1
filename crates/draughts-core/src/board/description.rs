//! What each board is. Everything else that knows a board asks here.

/// The squares in play.
#[derive(Clone, Copy)]
pub(super) enum Play {
    /// Every other square, with a1.
    LeftCorner,
    /// Every other square, with the corner on White's right.
    RightCorner,
    All,
}

/// Where the numbers begin.
#[derive(Clone, Copy)]
pub(super) enum Numbers {
    /// They run left to right, and down the board.
    TopLeft,
    /// They run right to left, and up the board.
    BottomRight,
}

#[derive(Clone, Copy)]
pub(super) struct Description {
    pub(super) size: u8,
    pub(super) play: Play,
    pub(super) numbers: Numbers,
    /// The first of White's ranks in the board's usual game, and how many it fills.
    pub(super) home_ranks: (u8, u8),
}

impl Geometry {
    /// In the order of their declaration.
    pub(crate) const ALL: [Self; 5] = [
        Self::Diagonal8,
        Self::Diagonal10,
        Self::Orthogonal8,
        Self::Mirrored8,
        Self::Mirrored8FromWhite,
    ];

    const fn describe(self) -> Description {
        let (size, play, numbers, home_ranks) = match self {
            Self::Diagonal8 => (8, Play::LeftCorner, Numbers::TopLeft, (0, 3)),
            Self::Diagonal10 => (10, Play::LeftCorner, Numbers::TopLeft, (0, 4)),
            Self::Orthogonal8 => (8, Play::All, Numbers::TopLeft, (1, 2)),
            Self::Mirrored8 => (8, Play::RightCorner, Numbers::TopLeft, (0, 3)),
            Self::Mirrored8FromWhite => (8, Play::RightCorner, Numbers::BottomRight, (0, 3)),
        };
        Description {
            size,
            play,
            numbers,
            home_ranks,
        }
    }

    #[inline(always)]
    pub(super) const fn description(self) -> &'static Description {
        const ALL: &[Description; Geometry::ALL.len()] = &per_geometry!(|board| board.describe());
        &ALL[self as usize]
    }
}

/// A constant array with a value for each board, to index by `geometry as usize`.
macro_rules! per_geometry {
    (|$geometry:ident| $value:expr) => {{
        let $geometry = Geometry::ALL[0];
        let (mut all, mut index) = ([$value; Geometry::ALL.len()], 1);
        while index < all.len() {
            let $geometry = Geometry::ALL[index];
            all[index] = $value;
            index += 1;
        }
        all
    }};
}
pub(crate) use per_geometry;

/// A board: its size, the squares in play and the lines that pieces move along.
///
/// White is at the bottom. Squares in play are numbered from 1, left to right and top to bottom,
/// unless the board says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Geometry {
    /// The 32 dark squares of an 8x8 board, with 12 men a side.
    Diagonal8,
    /// The 50 dark squares of a 10x10 board, with 20 men a side.
    Diagonal10,
    /// All 64 squares of an 8x8 board, with 16 men a side that move along ranks and files.
    Orthogonal8,
    /// The 32 squares of an 8x8 board that has h1 in play. Square 1 is a8 (Italian).
    Mirrored8,
    /// The same board, numbered right to left from White's side. Square 1 is h1 (Spanish).
    Mirrored8FromWhite,
}

//! What each board is. Everything else that knows a board asks here.

use super::{Geometry, Square, SquareSet, layout};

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

    #[inline(always)]
    pub(crate) const fn masks(self) -> &'static Masks {
        const MASKS: &[Masks; Geometry::ALL.len()] = &per_geometry!(|geometry| Masks::of(geometry));
        &MASKS[self as usize]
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

/// What follows from a description, worked out once. The words are in the board's [`layout`].
#[derive(Clone, Copy)]
pub(crate) struct Masks {
    pub(crate) board: u64,
    /// Where White's men are crowned, and Black's.
    pub(crate) far_ranks: [u64; 2],
    /// The squares that have another one in play to their right, and to their left.
    pub(crate) inner: [u64; 2],
    pub(crate) long_diagonal: u64,
    /// Where White's men start, and Black's, by the number of ranks that they fill.
    pub(crate) homes: [[u64; 2]; 5],
    pub(super) squares: SquareSet,
}

impl Masks {
    const fn of(geometry: Geometry) -> Self {
        let last = geometry.size() - 1;
        let (mut board, mut inner, mut long_diagonal, mut rank) = (0, [0; 2], 0, 0);
        while rank <= last {
            let row = layout::rank(geometry, rank);
            board |= row;
            inner = [inner[0] | (row & row >> 1), inner[1] | (row & row << 1)];
            long_diagonal |= match geometry.description().play {
                Play::LeftCorner | Play::All => {
                    1 << layout::index(geometry, Square::at(rank, rank))
                }
                Play::RightCorner => 1 << layout::index(geometry, Square::at(last - rank, rank)),
            };
            rank += 1;
        }
        let (mut homes, mut filled) = ([[0; 2]; 5], 1);
        while filled < homes.len() {
            let (rank, [white, black]) = (
                geometry.description().home_ranks.0 + filled as u8 - 1,
                homes[filled - 1],
            );
            homes[filled] = [
                white | layout::rank(geometry, rank),
                black | layout::rank(geometry, last - rank),
            ];
            filled += 1;
        }
        Self {
            homes,
            board,
            far_ranks: [layout::rank(geometry, last), layout::rank(geometry, 0)],
            inner,
            long_diagonal,
            squares: layout::to_set(geometry, board),
        }
    }
}

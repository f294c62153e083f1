//! Where each square lives in a 64-bit word.
//!
//! The diagonal boards share one layout with *ghost squares*: an unused bit after every second
//! row. A step is then one shift, by 5 or 6, and a step off the edge lands on no square. The 8x8
//! board is the lower left corner of the 10x10 one.
//!
//! ```text
//!    .  0  .  1  .  2  .  3  .  4
//!    5  .  6  .  7  .  8  .  9  . (10)
//!    . 11  . 12  . 13  . 14  . 15
//! ```
//!
//! A mirrored board lies on the squares between those, with the same shifts.
//!
//! The orthogonal board has no bit to spare: a8 is bit 0 and h1 is bit 63.

use super::description::{Numbers, Play, per_geometry};
use super::{Color, Geometry, Square, SquareSet};

/// The bit of the first square in play on a rank.
#[inline]
const fn rank_start(geometry: Geometry, rank: u8) -> u8 {
    if geometry.is_diagonal() {
        Square::at(geometry.first_dark_file(rank), rank).0 / 2
    } else {
        (7 - rank) * 8
    }
}

#[inline]
pub(crate) const fn rank(geometry: Geometry, rank: u8) -> u64 {
    ((1 << geometry.per_rank()) - 1) << rank_start(geometry, rank)
}

#[inline(always)]
pub(crate) const fn board(geometry: Geometry) -> u64 {
    geometry.masks().board
}

#[inline(always)]
pub(crate) const fn crowning_rank(geometry: Geometry, color: Color) -> u64 {
    geometry.masks().far_ranks[color as usize]
}

/// The square at the index of a bit that is on the board.
#[inline]
pub(crate) const fn square(geometry: Geometry, index: u8) -> Square {
    match geometry.description().play {
        Play::LeftCorner => Square(index * 2 + 1),
        Play::RightCorner => Square(index * 2),
        Play::All => Square::at(index % 8, 7 - index / 8),
    }
}

/// The index of the bit of a square that is in play.
#[inline]
pub(crate) const fn index(geometry: Geometry, square: Square) -> u8 {
    if geometry.is_diagonal() {
        square.0 / 2
    } else {
        rank_start(geometry, square.rank()) + square.file()
    }
}

/// The bit of a square, or nothing if the square is not in play.
#[inline]
pub(crate) const fn bit(geometry: Geometry, square: Square) -> u64 {
    if geometry.squares().contains(square) {
        1 << index(geometry, square)
    } else {
        0
    }
}

#[inline(always)]
pub(crate) const fn to_set(geometry: Geometry, bits: u64) -> SquareSet {
    match geometry.description().play {
        Play::LeftCorner => SquareSet {
            dark: bits,
            light: 0,
        },
        Play::RightCorner => SquareSet {
            dark: 0,
            light: bits,
        },
        Play::All if bits == 0 => SquareSet::EMPTY,
        Play::All => split_by_shade(bits),
    }
}

/// From the orthogonal board, which has a byte for each rank.
#[inline]
const fn split_by_shade(bits: u64) -> SquareSet {
    // Ranks 8, 6, 4 and 2, which begin with a light square.
    const EVEN: u64 = 0x00ff_00ff_00ff_00ff;
    let (left, right) = (every_other_bit(bits), every_other_bit(bits >> 1));
    SquareSet {
        dark: close_up((right & EVEN) | (left & !EVEN) >> 3),
        light: close_up((left & EVEN) | (right & !EVEN) >> 2),
    }
}

/// Moves each pair of ranks from its 16 bits to the 11 that it has in a set.
#[inline(always)]
const fn close_up(pairs: u64) -> u64 {
    const FIRST: u64 = 0x0000_ffff_0000_ffff;
    let halves = (pairs & FIRST) | (pairs & !FIRST) >> 5;
    ((halves & 0xffff_ffff) | (halves >> 32) << 22) << (Square::at(0, 7).0 / 2)
}

/// Gathers bits 0, 2, 4 and 6 of each byte in its low half.
#[inline]
const fn every_other_bit(bits: u64) -> u64 {
    let bits = bits & 0x5555_5555_5555_5555;
    let bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f
}

/// Squares that are not in play are dropped.
#[inline]
pub(crate) fn from_set(geometry: Geometry, set: SquareSet) -> u64 {
    match geometry.description().play {
        Play::LeftCorner => set.dark & board(geometry),
        Play::RightCorner => set.light & board(geometry),
        Play::All => set
            .iter()
            .fold(0, |bits, square| bits | bit(geometry, square)),
    }
}

/// To the public packing, in which square number `n` is bit `n - 1`.
#[inline(always)]
pub(crate) fn to_numbered(geometry: Geometry, bits: u64) -> u64 {
    renumbered(
        geometry,
        move_ranks(geometry, bits, |ours, packed| (ours, packed)),
    )
}

#[inline(always)]
pub(crate) fn from_numbered(geometry: Geometry, bits: u64) -> u64 {
    move_ranks(geometry, renumbered(geometry, bits), |ours, packed| {
        (packed, ours)
    })
}

/// From reading order to that of the numbers, or back.
#[inline(always)]
fn renumbered(geometry: Geometry, bits: u64) -> u64 {
    match geometry.description().numbers {
        Numbers::TopLeft => bits,
        Numbers::BottomRight => bits.reverse_bits() >> (64 - geometry.square_count()),
    }
}

/// Moves each rank between our layout and reading order; `order` says which is the source.
#[inline(always)]
fn move_ranks(geometry: Geometry, bits: u64, order: impl Fn(u8, u8) -> (u8, u8)) -> u64 {
    if bits == 0 {
        return 0;
    }
    // Each arm has a constant geometry, so its loop becomes a few shifts.
    let moved = |geometry: Geometry| {
        let (size, width) = (geometry.size(), geometry.per_rank());
        (0..size).fold(0, |moved, rank| {
            let (from, to) = order(rank_start(geometry, rank), (size - 1 - rank) * width);
            moved | (bits >> from & ((1 << width) - 1)) << to
        })
    };
    match geometry {
        Geometry::Diagonal8 => moved(Geometry::Diagonal8),
        Geometry::Diagonal10 => moved(Geometry::Diagonal10),
        Geometry::Mirrored8 | Geometry::Mirrored8FromWhite => moved(Geometry::Mirrored8),
        Geometry::Orthogonal8 => bits,
    }
}

/// Turns a word half way round on its `board`. In every layout, that reverses the order of the bits.
#[inline(always)]
pub(crate) const fn turned(board: u64, bits: u64) -> u64 {
    (bits << board.leading_zeros()).reverse_bits() << board.trailing_zeros()
}

/// Each set bit of a word, as a word of its own, lowest first.
#[inline(always)]
pub(crate) fn each_bit(mut bits: u64) -> impl Iterator<Item = u64> {
    core::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// What follows from a description, worked out once. The words are in the layout above.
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
    pub(super) const fn of(geometry: Geometry) -> Self {
        let last = geometry.size() - 1;
        let (mut board, mut inner, mut long_diagonal, mut rank) = (0, [0; 2], 0, 0);
        while rank <= last {
            let row = self::rank(geometry, rank);
            board |= row;
            inner = [inner[0] | (row & row >> 1), inner[1] | (row & row << 1)];
            long_diagonal |= match geometry.description().play {
                Play::LeftCorner | Play::All => 1 << index(geometry, Square::at(rank, rank)),
                Play::RightCorner => 1 << index(geometry, Square::at(last - rank, rank)),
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
                white | self::rank(geometry, rank),
                black | self::rank(geometry, last - rank),
            ];
            filled += 1;
        }
        Self {
            homes,
            board,
            far_ranks: [self::rank(geometry, last), self::rank(geometry, 0)],
            inner,
            long_diagonal,
            squares: to_set(geometry, board),
        }
    }
}

impl Geometry {
    #[inline(always)]
    pub(crate) const fn masks(self) -> &'static Masks {
        const MASKS: &[Masks; Geometry::ALL.len()] = &per_geometry!(|geometry| Masks::of(geometry));
        &MASKS[self as usize]
    }
}

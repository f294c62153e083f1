//! What the network sees of a position: five words, in which each set bit is an input.
//!
//! | Word | A bit for |
//! |---|---|
//! | 0 to 3 | each square with one of White's men, White's kings, Black's men, Black's kings |
//! | 4 | how many there are of each of those, and whether the odd ranks and the even ranks hold an odd number of pieces, which decides who has the last waiting move |
//!
//! The network looks from both sides, each as if it were White. So each input has two rows of
//! weights: its own, and that of the input which it becomes when the board is turned.

use std::ops::Range;

use draughts_core::{Color, Geometry, Piece, Position, Square};

/// How many words a position has.
pub const WORDS: usize = 5;
/// How many rows of weights there are. Those of squares that a board lacks are not used.
pub const ROWS: usize = 64 * WORDS;

/// The bits of the last word that count the pieces of each other word. A larger number takes the
/// last bit.
const COUNTS: [Range<usize>; 4] = [0..21, 21..26, 26..47, 47..52];
/// The first of its four bits for the parities.
const PARITIES: usize = 52;

/// The [bitboards](Position::bitboard) that are the first four words.
#[inline(always)]
pub fn pieces(position: &Position) -> [u64; 4] {
    [
        position.bitboard(Piece::man(Color::White)),
        position.bitboard(Piece::king(Color::White)),
        position.bitboard(Piece::man(Color::Black)),
        position.bitboard(Piece::king(Color::Black)),
    ]
}

/// The inputs of one board. Boards that differ only by a mirror or by their numbers get the same
/// rows for the same position.
#[derive(Clone, Debug)]
pub struct Inputs {
    rows: [[u16; 2]; ROWS],
    odd_ranks: u64,
}

impl Inputs {
    /// For words that [`pieces`] gives.
    pub fn new(geometry: Geometry) -> Self {
        Self::of(
            geometry,
            (1..).map_while(|n| geometry.square(n)).enumerate(),
        )
    }

    /// For words that have each square at the bit beside it.
    pub(super) fn of(geometry: Geometry, bits: impl Iterator<Item = (usize, Square)>) -> Self {
        let (last, squares) = (geometry.size() - 1, geometry.square_count());
        let per_rank = squares / geometry.size();
        let is_mirrored = !Square::new(0, 0).is_some_and(|a1| geometry.squares().contains(a1));
        let (mut rows, mut odd_ranks) = ([[0; 2]; ROWS], 0);
        for (bit, square) in bits {
            let (file, rank) = (square.file(), square.rank());
            let file = if is_mirrored { last - file } else { file };
            let place = (last - rank) * per_rank + file * per_rank / geometry.size();
            for word in 0..4 {
                let row = |word, place| 64 * word as u16 + u16::from(place);
                rows[64 * word + bit] = [row(word, place), row(word ^ 2, squares - 1 - place)];
            }
            odd_ranks |= u64::from(rank % 2) << bit;
        }
        let counts = (0..4).flat_map(|word| COUNTS[word].clone().zip(COUNTS[word ^ 2].clone()));
        // Turning the board swaps the odd ranks with the even ones.
        let parities = [(0, 0), (1, 2), (2, 1), (3, 3)].map(|(a, b)| (PARITIES + a, PARITIES + b));
        for (bit, turned) in counts.chain(parities) {
            rows[64 * 4 + bit] = [bit, turned].map(|bit| 64 * 4 + bit as u16);
        }
        Self { rows, odd_ranks }
    }

    /// All the words of a position with these [`pieces`], and White's lead in men and in kings.
    #[inline(always)]
    pub fn words(&self, [a, b, c, d]: [u64; 4]) -> ([u64; WORDS], [i32; 2]) {
        let all = a | b | c | d;
        let counts = [
            a.count_ones(),
            b.count_ones(),
            c.count_ones(),
            d.count_ones(),
        ];
        let odd = (all & self.odd_ranks).count_ones() & 1;
        let even = (counts.iter().sum::<u32>() - odd) & 1;
        let mut summary = 1 << (PARITIES as u32 + odd + 2 * even);
        for (count, bits) in counts.into_iter().zip(COUNTS) {
            summary |= 1 << (bits.start + count as usize).min(bits.end - 1);
        }
        let lead = |word: usize| counts[word] as i32 - counts[word + 2] as i32;
        ([a, b, c, d, summary], [lead(0), lead(1)])
    }

    /// The row of a bit as White sees it, and as Black does.
    #[inline(always)]
    pub(super) fn rows(&self, word: usize, bit: u32) -> [u16; 2] {
        self.rows[64 * word + bit as usize % 64]
    }

    /// Calls `each` for every set bit, with its row as White sees it and as Black does.
    #[inline(always)]
    pub fn for_each(&self, words: [u64; WORDS], mut each: impl FnMut([u16; 2])) {
        for (rows, mut word) in self.rows.as_chunks::<64>().0.iter().zip(words) {
            while word != 0 {
                each(rows[word.trailing_zeros() as usize]);
                word &= word - 1;
            }
        }
    }
}

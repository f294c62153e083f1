//! Boards as words in the packing of [`Position::bitboard`], seen by a side that moves up.

use draughts_core::{Color, Geometry, Piece, Position, Rules, Square};

/// The four lines from a square, clockwise, so that `direction ^ 2` is the opposite one. On a
/// diagonal board 0 and 1 lead forward. On the orthogonal one 1 does, and 0 and 2 lead sideways.
pub(crate) const DIRECTIONS: [usize; 4] = [0, 1, 2, 3];

/// The masks and shifts of one board.
#[derive(Debug)]
pub(crate) struct Grid {
    pub(crate) size: usize,
    pub(crate) squares: usize,
    pub(crate) diagonal: bool,
    pub(crate) board: u64,
    pub(crate) ranks: [u64; 10],
    pub(crate) files: [u64; 10],
    /// For each direction, and for even and odd ranks: who can step, and the rotation that does it.
    steps: [[(u64, u32); 2]; 4],
}

impl Grid {
    pub(crate) const DIAGONAL_8: Self = Self::new(Geometry::Diagonal8);
    pub(crate) const DIAGONAL_10: Self = Self::new(Geometry::Diagonal10);
    pub(crate) const ORTHOGONAL_8: Self = Self::new(Geometry::Orthogonal8);

    #[inline(always)]
    pub(crate) fn of(geometry: Geometry) -> &'static Self {
        match (geometry.is_diagonal(), geometry.size()) {
            (false, _) => &Self::ORTHOGONAL_8,
            (true, 8) => &Self::DIAGONAL_8,
            (true, _) => &Self::DIAGONAL_10,
        }
    }

    const fn new(geometry: Geometry) -> Self {
        let mut grid = Self {
            size: geometry.size() as usize,
            squares: 0,
            diagonal: geometry.is_diagonal(),
            board: 0,
            ranks: [0; 10],
            files: [0; 10],
            steps: [[(0, 0); 2]; 4],
        };
        let offsets = if grid.diagonal {
            [(-1, 1), (1, 1), (1, -1), (-1, -1)]
        } else {
            [(-1, 0), (0, 1), (1, 0), (0, -1)]
        };
        while let Some(square) = geometry.square(grid.squares as u8 + 1) {
            let (file, rank, bit) = (square.file(), square.rank(), 1 << grid.squares);
            grid.squares += 1;
            grid.board |= bit;
            grid.ranks[rank as usize] |= bit;
            grid.files[file as usize] |= bit;
            let mut direction = 0;
            while direction < 4 {
                let (right, up) = offsets[direction];
                if let Some(next) = Square::new(
                    file.wrapping_add_signed(right),
                    rank.wrapping_add_signed(up),
                ) && let Some(number) = geometry.number(next)
                {
                    let step = &mut grid.steps[direction][rank as usize % 2];
                    *step = (
                        step.0 | bit,
                        (64 + number as u32 - grid.squares as u32) % 64,
                    );
                }
                direction += 1;
            }
        }
        grid
    }

    /// The directions in which a man moves.
    #[inline(always)]
    pub(crate) fn man_directions(&self) -> &'static [usize] {
        if self.diagonal { &[0, 1] } else { &[0, 1, 2] }
    }

    /// The squares on which a man is crowned.
    #[inline(always)]
    pub(crate) fn far_rank(&self) -> u64 {
        self.ranks[self.size - 1]
    }

    /// Moves every bit one square. Those that leave the board are dropped.
    #[inline(always)]
    pub(crate) fn step(&self, bits: u64, direction: usize) -> u64 {
        let [(even, even_turn), (odd, odd_turn)] = self.steps[direction];
        (bits & even).rotate_left(even_turn) | (bits & odd).rotate_left(odd_turn)
    }

    /// For each direction, the squares whose neighbour that way is one of `bits`.
    #[inline(always)]
    pub(crate) fn beside(&self, bits: u64) -> [u64; 4] {
        // `array::map` is not inlined here, which costs a tenth of a search.
        [
            self.step(bits, 2),
            self.step(bits, 3),
            self.step(bits, 0),
            self.step(bits, 1),
        ]
    }

    /// The squares next to any of `bits`.
    #[inline(always)]
    pub(crate) fn around(&self, bits: u64) -> u64 {
        self.step(bits, 0) | self.step(bits, 1) | self.step(bits, 2) | self.step(bits, 3)
    }

    /// The board as the other side sees it.
    #[inline(always)]
    fn turn_round(&self, bits: u64) -> u64 {
        bits.reverse_bits() >> (64 - self.squares)
    }
}

/// A position as one side sees it. Every rule is the same for both colours, so this has none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub(crate) men: u64,
    pub(crate) kings: u64,
    pub(crate) their_men: u64,
    pub(crate) their_kings: u64,
}

impl View {
    /// The view of the side to move.
    #[inline(always)]
    pub(crate) fn of<R: Rules>(position: &Position<R>, grid: &Grid) -> Self {
        let white = Self::of_white(position);
        match position.turn() {
            Color::White => white,
            Color::Black => white.opposite(grid),
        }
    }

    #[inline(always)]
    pub(crate) fn of_white<R: Rules>(position: &Position<R>) -> Self {
        Self {
            men: position.bitboard(Piece::man(Color::White)),
            kings: position.bitboard(Piece::king(Color::White)),
            their_men: position.bitboard(Piece::man(Color::Black)),
            their_kings: position.bitboard(Piece::king(Color::Black)),
        }
    }

    /// The opponent's view.
    #[inline(always)]
    pub(crate) fn opposite(self, grid: &Grid) -> Self {
        Self {
            men: grid.turn_round(self.their_men),
            kings: grid.turn_round(self.their_kings),
            their_men: grid.turn_round(self.men),
            their_kings: grid.turn_round(self.kings),
        }
    }

    #[inline(always)]
    pub(crate) fn words(self) -> [u64; 4] {
        [self.men, self.kings, self.their_men, self.their_kings]
    }

    #[inline(always)]
    pub(crate) fn empty(self, grid: &Grid) -> u64 {
        grid.board & !(self.men | self.kings | self.their_men | self.their_kings)
    }
}

/// Each set bit of a word, as a word of its own, lowest first.
#[inline(always)]
pub(crate) fn each_bit(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

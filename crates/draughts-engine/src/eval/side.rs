//! The parts of a board that the evaluation names, as one side sees them.

use draughts_core::{Color, Direction, Geometry, Square, SquareSet};

/// Ranks count from the side's own back row, and files from its single corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side {
    pub(super) geometry: Geometry,
    color: Color,
    /// The ranks before each one.
    ranks_before: [SquareSet; 11],
    files_before: [SquareSet; 11],
}

impl Side {
    pub(super) const fn both(geometry: Geometry) -> [Self; 2] {
        [
            Self::new(geometry, Color::White),
            Self::new(geometry, Color::Black),
        ]
    }

    const fn new(geometry: Geometry, color: Color) -> Self {
        let mut side = Self {
            geometry,
            color,
            ranks_before: [SquareSet::EMPTY; 11],
            files_before: [SquareSet::EMPTY; 11],
        };
        let (last, is_turned) = (geometry.size() - 1, matches!(color, Color::Black));
        let is_mirrored = !matches!(Square::new(0, 0), Some(a1) if geometry.squares().contains(a1));
        let mut number = 1;
        while let Some(square) = geometry.square(number) {
            let (rank, file) = (square.rank(), square.file());
            let rank = if is_turned { last - rank } else { rank };
            let is_reversed = is_turned != is_mirrored;
            let file = if is_reversed { last - file } else { file };
            add_after(&mut side.ranks_before, rank, square);
            add_after(&mut side.files_before, file, square);
            number += 1;
        }
        side
    }

    /// The ranks from `first` up to, but not including, `end`.
    #[inline(always)]
    pub(super) fn ranks(&self, first: usize, end: usize) -> SquareSet {
        self.ranks_before[end] - self.ranks_before[first]
    }

    /// As [`ranks`](Self::ranks).
    #[inline(always)]
    pub(super) fn files(&self, first: usize, end: usize) -> SquareSet {
        self.files_before[end] - self.files_before[first]
    }

    /// One of the board's four directions. `way ^ 2` is its opposite, and its neighbours are at
    /// right angles to it.
    #[inline(always)]
    fn direction(&self, way: usize) -> Direction {
        match self.color {
            Color::White => self.geometry.directions()[way],
            Color::Black => self.geometry.directions()[way ^ 2],
        }
    }

    /// The ranks that a step gains: 1, 0 or -1.
    #[inline(always)]
    pub(super) fn gain(&self, way: usize) -> i8 {
        self.geometry.directions()[way].offset().1
    }

    #[inline(always)]
    pub(super) fn step(&self, squares: SquareSet, way: usize) -> SquareSet {
        self.geometry.step(squares, self.direction(way))
    }

    /// For each way, the squares whose neighbour that way is one of `squares`.
    #[inline(always)]
    pub(super) fn beside(&self, squares: SquareSet) -> [SquareSet; 4] {
        // `array::map` is not inlined here, which costs a tenth of a search.
        [
            self.step(squares, 2),
            self.step(squares, 3),
            self.step(squares, 0),
            self.step(squares, 1),
        ]
    }

    /// The squares next to any of `squares`.
    #[inline(always)]
    pub(super) fn around(&self, squares: SquareSet) -> SquareSet {
        let [a, b, c, d] = self.beside(squares);
        a | b | c | d
    }
}

const fn add_after(before: &mut [SquareSet; 11], line: u8, square: Square) {
    let mut later = line as usize + 1;
    while later < before.len() {
        before[later] = before[later].with(square);
        later += 1;
    }
}

//! From entries to positions.

use std::ops::Range;

use draughts_core::{Color, Position, raw};

use crate::board::{Board, Digits, Shape};
use crate::material::Material;

/// The positions of a table, or of a part of one, in the order of their entries.
#[derive(Clone, Copy)]
pub(crate) struct Grid<'a> {
    pub(crate) board: &'a Board,
    pub(crate) turn: Color,
    /// For each kind of piece, the word of each value of its digit.
    pub(crate) words: [&'a [u64]; 4],
    pub(crate) shape: Shape,
}

impl Grid<'_> {
    #[inline]
    pub(crate) fn material(&self) -> Material {
        Material::of(self.words.map(|words| words[0]))
    }

    /// Whether the mover has kings, or men that can step sideways.
    #[inline]
    pub(crate) fn has_reversible_moves(&self) -> bool {
        self.words[2][0] != 0 || self.shape.0[0] > 1
    }

    /// `None` if pieces overlap.
    #[inline(always)]
    pub(crate) fn position(&self, digits: Digits) -> Option<Position> {
        let word = |kind: usize| self.words[kind][digits[kind] as usize];
        let words = [word(0), word(1), word(2), word(3)];
        let (men, kings) = (words[0] | words[1], words[2] | words[3]);
        if (words[0] & words[1]) | (words[2] & words[3]) | (men & kings) != 0 {
            return None;
        }
        let (board, turn) = (self.board, self.turn);
        let position = raw::position(board.drawn, turn, words);
        if digits[4] | digits[5] == 0 {
            return Some(position);
        }
        position
            .with_king_run(turn, board.king_run(turn, words[2], digits[4]))?
            .with_king_run(!turn, board.king_run(!turn, words[3], digits[5]))
    }

    /// Visits the positions of some entries, each with its distance from the first.
    #[inline(always)]
    pub(crate) fn walk(&self, entries: Range<u64>, mut visit: impl FnMut(usize, &Position)) {
        self.shape.walk(entries, |offset, digits| {
            if let Some(position) = self.position(digits) {
                visit(offset, &position);
            }
        });
    }
}

/// The words of a whole table, with White to move.
pub(crate) struct Placements {
    words: [Vec<u64>; 4],
    shape: Shape,
}

impl Placements {
    pub(crate) fn new(board: &Board, material: Material) -> Self {
        let colors = [Color::White, Color::Black];
        let words = |kind: usize| board.words(colors[kind % 2], kind, material.0[kind].into());
        Self {
            words: std::array::from_fn(words),
            shape: board.shape(material),
        }
    }

    pub(crate) fn grid<'a>(&'a self, board: &'a Board) -> Grid<'a> {
        Grid {
            board,
            turn: Color::White,
            words: self.words.each_ref().map(Vec::as_slice),
            shape: self.shape,
        }
    }
}

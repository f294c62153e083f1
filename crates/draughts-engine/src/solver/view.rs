//! A position without its colours, so that one table serves both.

use draughts_core::{Color, Geometry, Piece, Position, Rules};

/// The mover's men and kings, then the other side's, packed as by [`Position::bitboard`] and
/// turned so that the mover plays up the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct View(pub(super) [u64; 4]);

impl View {
    #[inline(always)]
    pub(super) fn of<R: Rules>(position: &Position<R>) -> Self {
        let (turn, geometry) = (position.turn(), position.variant().geometry());
        let word = |piece| seen_by(turn, geometry, position.bitboard(piece));
        Self([
            word(Piece::man(turn)),
            word(Piece::king(turn)),
            word(Piece::man(!turn)),
            word(Piece::king(!turn)),
        ])
    }

    /// The position with `turn` to move, unless pieces overlap or a man is on its crowning rank.
    #[inline]
    pub(super) fn position<R: Rules>(self, rules: R, turn: Color) -> Option<Position<R>> {
        let geometry = rules.variant().geometry();
        let word = |piece: Piece| {
            let kind = 2 * usize::from(piece.color() != turn) + usize::from(piece.is_king());
            seen_by(turn, geometry, self.0[kind])
        };
        Position::from_bitboards(rules, turn, word).ok()
    }
}

/// Turning the board round reverses the order of its numbers.
#[inline(always)]
fn seen_by(color: Color, geometry: Geometry, word: u64) -> u64 {
    match color {
        Color::White => word,
        Color::Black => word.reverse_bits() >> (64 - geometry.squares().len()),
    }
}

//! A position without its colours, so that one table serves both.

use draughts_core::{Color, Geometry, KingMoves, Piece, Position, Rules, Square, Variant};

/// The longest run of moves with one king, where rules limit it.
pub(super) const LONGEST_RUN: usize = 3;

/// A position as its mover sees it, playing up the board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct View {
    /// The mover's men and kings, then the other side's, packed as by [`Position::bitboard`].
    pub(super) words: [u64; 4],
    /// The mover's [`Position::king_run`], then the other side's. Zero is none; the first king's
    /// counts follow, then the second's.
    pub(super) runs: [usize; 2],
}

impl View {
    #[inline(always)]
    pub(super) fn of<R: Rules>(position: &Position<R>) -> Self {
        let (turn, geometry) = (position.turn(), position.variant().geometry());
        let word = |piece| seen_by(turn, geometry, position.bitboard(piece));
        let words = [
            word(Piece::man(turn)),
            word(Piece::king(turn)),
            word(Piece::man(!turn)),
            word(Piece::king(!turn)),
        ];
        let run = |color, kings: u64| {
            let (square, count) = position.king_run(color)?;
            let king = seen_by(turn, geometry, 1 << (geometry.number(square)? - 1));
            Some((kings & (king - 1)).count_ones() as usize * LONGEST_RUN + usize::from(count))
        };
        let runs = match counts_king_runs(position.variant()) {
            true => [run(turn, words[1]), run(!turn, words[3])].map(Option::unwrap_or_default),
            false => [0; 2],
        };
        Self { words, runs }
    }

    /// [`Self::of`] a position that has White to move and comes one quiet move before `after`, where
    /// `self` is the view of White in `after`. Only one word differs.
    #[inline(always)]
    pub(super) fn before<R: Rules>(mut self, before: &Position<R>, after: &Position<R>) -> Self {
        if counts_king_runs(before.variant()) {
            return Self::of(before);
        }
        if before.kings(Color::White) == after.kings(Color::White) {
            self.words[0] = before.bitboard(Piece::man(Color::White));
        } else {
            self.words[1] = before.bitboard(Piece::king(Color::White));
        }
        self
    }

    /// The pieces as the other side sees them, with no runs.
    #[inline(always)]
    pub(super) fn opposite(self, geometry: Geometry) -> Self {
        let word = |kind: usize| seen_by(Color::Black, geometry, self.words[kind]);
        Self {
            words: [word(2), word(3), word(0), word(1)],
            runs: [0; 2],
        }
    }

    /// The position with `turn` to move, unless pieces overlap or a man is on its crowning rank.
    #[inline]
    pub(super) fn position<R: Rules>(self, rules: R, turn: Color) -> Option<Position<R>> {
        let geometry = rules.variant().geometry();
        let word = |piece: Piece| {
            let kind = 2 * usize::from(piece.color() != turn) + usize::from(piece.is_king());
            seen_by(turn, geometry, self.words[kind])
        };
        let position = Position::from_bitboards(rules, turn, word).ok()?;
        if self.runs == [0; 2] {
            return Some(position);
        }
        position
            .with_king_run(turn, self.run(0, turn, geometry))?
            .with_king_run(!turn, self.run(1, turn, geometry))
    }

    /// The king and the count of the mover's run (side 0), or the other's.
    fn run(self, side: usize, turn: Color, geometry: Geometry) -> Option<(Square, u8)> {
        let run = self.runs[side].checked_sub(1)?;
        let earlier = 0..run / LONGEST_RUN;
        let kings = earlier.fold(self.words[2 * side + 1], |kings, _| kings & (kings - 1));
        let king = seen_by(turn, geometry, kings & kings.wrapping_neg());
        let square = geometry.square(king.trailing_zeros() as u8 + 1)?;
        Some((square, (run % LONGEST_RUN) as u8 + 1))
    }
}

#[inline(always)]
pub(super) fn counts_king_runs(variant: Variant) -> bool {
    variant.king_moves() == KingMoves::ThreeInARow
}

/// Turning the board round reverses the order of its numbers.
#[inline(always)]
fn seen_by(color: Color, geometry: Geometry, word: u64) -> u64 {
    match color {
        Color::White => word,
        Color::Black => word.reverse_bits() >> (64 - geometry.square_count()),
    }
}

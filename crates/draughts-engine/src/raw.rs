//! The bits of [raw words](Position::raw_words), which cost nothing to read.

use draughts_core::{Color, Position, Square, Variant};

/// Each square in play, with its bit's number.
pub(crate) fn squares(variant: Variant) -> impl Iterator<Item = (usize, Square)> {
    (0..64).filter_map(move |bit| {
        let alone = Position::from_raw_words(variant, Color::White, [1 << bit, 0, 0, 0]);
        Some((bit, alone.pieces(Color::White).iter().next()?))
    })
}

/// White's men, White's kings, Black's men and Black's kings.
#[inline(always)]
pub(crate) fn pieces(position: &Position) -> [u64; 4] {
    let [men, their_men, kings, their_kings] = position.raw_words();
    match position.turn() {
        Color::White => [men, kings, their_men, their_kings],
        Color::Black => [their_men, their_kings, men, kings],
    }
}

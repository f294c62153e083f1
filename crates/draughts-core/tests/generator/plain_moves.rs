//! `parse_move` has a short cut for texts such as `32-28`. It must agree with the general search.

use draughts_core::{Obligation, Position, Variant};

#[test]
fn the_short_cut_accepts_exactly_the_legal_moves() {
    let optional = Variant::RUSSIAN.with_obligation(Obligation::Optional);
    for &variant in Variant::PRESETS.iter().chain([&optional]) {
        let mut position = Position::new(variant);
        for ply in 0..100 {
            for from in position.pieces(position.turn()) {
                for to in variant.geometry().squares() {
                    let text = format!("{}-{}", variant.square_name(from), variant.square_name(to));
                    let expected = position.find_move(&[from, to]);
                    assert_eq!(position.parse_move(&text), expected, "{}", position.fen());
                }
            }
            let moves = position.legal_moves();
            match (ply * 7_usize).checked_rem(moves.len()) {
                Some(index) => position.play_unchecked(moves[index]),
                None => break,
            }
        }
    }
}

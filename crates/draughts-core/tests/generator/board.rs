//! What a board says of its squares, against files and ranks.

use draughts_core::{Direction, Square, SquareSet, Variant};

#[test]
fn a_step_of_a_set_is_a_step_of_each_square() {
    use Direction::*;
    for geometry in Variant::PRESETS.iter().map(|variant| variant.geometry()) {
        for way in [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft] {
            let (right, up) = way.offset();
            assert_eq!(way.opposite().offset(), (-right, -up));
            for square in geometry.squares() {
                let file = square.file().wrapping_add_signed(right);
                let next = Square::new(file, square.rank().wrapping_add_signed(up));
                let expected = next.filter(|&next| geometry.number(next).is_some());
                let stepped = geometry.step(square.into(), way);
                assert_eq!(stepped, expected.into_iter().collect::<SquareSet>());
            }
        }
    }
}

#[test]
fn neighbours_and_the_long_diagonal() {
    let names = |variant: Variant, set: SquareSet| {
        let names = set
            .iter()
            .map(|square| variant.square_name(square).to_string());
        names.collect::<Vec<_>>().join(" ")
    };
    for (variant, square, neighbours, diagonal) in [
        ("english", "14", "9 10 17 18", "4 8 11 15 18 22 25 29"),
        ("international", "46", "41", "5 10 14 19 23 28 32 37 41 46"),
        ("turkish", "h1", "h2 g1", "h8 g7 f6 e5 d4 c3 b2 a1"),
        ("italian", "1", "5", "1 5 10 14 19 23 28 32"),
        ("spanish", "1", "5", "32 28 23 19 14 10 5 1"),
    ] {
        let variant: Variant = variant.parse().unwrap();
        let geometry = variant.geometry();
        let square = geometry.parse_square(square).unwrap();
        assert_eq!(names(variant, geometry.neighbours(square)), neighbours);
        assert_eq!(names(variant, geometry.long_diagonal()), diagonal);
    }
}

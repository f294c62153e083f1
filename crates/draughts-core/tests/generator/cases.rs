//! Positions that generators get wrong.

use std::collections::HashSet;

use draughts_core::{Position, Variant};

#[test]
fn every_edge_case_has_exactly_its_moves() {
    let mut checked = 0;
    for row in crate::rows(include_str!("../data/cases.tsv")) {
        let variant: Variant = row[0].parse().unwrap();
        let position = Position::from_fen(variant, row[1]).unwrap();
        let (what, count) = (row[2], row[3].parse::<usize>().unwrap());
        assert_eq!(position.legal_moves().len(), count, "{what}");
        assert_eq!(position.count_moves(), count, "{what}");
        assert_eq!(position.winner().is_some(), count == 0, "{what}");

        let mut found = HashSet::new();
        for (path, fen) in row[4].split_whitespace().zip(row[5].split_whitespace()) {
            let mv = position.parse_move(path).unwrap();
            assert!(
                position
                    .paths(mv)
                    .iter()
                    .any(|known| known.to_string() == path),
                "{path}"
            );
            assert_eq!(
                position.parse_move(&position.move_text(mv)),
                Ok(mv),
                "{path}"
            );
            let mut after = position;
            after.play(mv).unwrap();
            assert_eq!(
                after,
                Position::from_fen(variant, fen).unwrap(),
                "{what}: {path}"
            );
            found.insert(mv);
        }
        assert_eq!(found.len(), count, "{what}");
        checked += 1;
    }
    assert_eq!(checked, 27);
}

//! Entering a move square by square.

use std::collections::HashSet;

use draughts_core::{Move, MoveBuilder, MoveErrorKind, Position, Square, Variant};

use crate::{Dice, played, position};

type Entered = (Move, Vec<Square>, Vec<Square>);

/// Follows every choice to its end.
fn explore(builder: &mut MoveBuilder, entered: &mut HashSet<Entered>) {
    let (choices, victims) = (builder.choices(), builder.victims().to_vec());
    for square in choices {
        let finished = builder.push(square).unwrap();
        assert_eq!(
            finished.is_some(),
            builder.choices().is_empty(),
            "{builder:?}"
        );
        entered.extend(
            finished.map(|mv| (mv, builder.squares().to_vec(), builder.victims().to_vec())),
        );
        explore(builder, entered);
        assert_eq!(builder.pop(), Some(square));
        assert_eq!(
            (builder.choices(), builder.victims()),
            (choices, &victims[..])
        );
    }
}

fn check(position: &Position) {
    let mut entered = HashSet::new();
    explore(&mut MoveBuilder::new(position), &mut entered);
    let paths = position.legal_moves().into_iter().flat_map(|mv| {
        let paths = position.paths(mv).into_iter();
        paths.map(move |path| (mv, path.squares().to_vec(), path.victims().to_vec()))
    });
    assert_eq!(entered, paths.collect(), "{position:?}");
}

#[test]
fn it_accepts_every_path_and_offers_no_dead_end() {
    let mut dice = Dice::new(2);
    for preset in Variant::PRESETS {
        for house in ["", "+optional-capture"] {
            let variant = format!("{preset}{house}").parse().unwrap();
            (0..400).for_each(|_| check(&dice.position(variant, 12)));
        }
    }
}

#[test]
fn a_ring_can_be_entered_in_both_directions() {
    let ring = position("english", "W:WK2:B6,7,14,15");
    check(&ring);
    for numbers in [[2, 9, 18, 11, 2], [2, 11, 18, 9, 2]] {
        let mut builder = MoveBuilder::new(&ring);
        let steps = numbers.map(|number| {
            builder
                .push(ring.variant().geometry().square(number).unwrap())
                .unwrap()
        });
        assert_eq!(steps, [None, None, None, None, Some(ring.legal_moves()[0])]);
    }
}

#[test]
fn a_wrong_square_gets_its_reason_and_changes_nothing() {
    let mut builder = MoveBuilder::new(&position("russian", "W:Wc3,g1:Bd4,f6"));
    let mut push = |square: &str| {
        builder
            .push(square.parse().unwrap())
            .map_err(|error| error.kind())
    };
    assert_eq!(push("d4"), Err(MoveErrorKind::NoPiece));
    assert_eq!(push("j10"), Err(MoveErrorKind::NoPiece));
    assert_eq!(push("g1"), Err(MoveErrorKind::CaptureCompulsory));
    assert_eq!(push("c3"), Ok(None));
    assert_eq!(push("g7"), Err(MoveErrorKind::Unreachable));
    assert_eq!(push("e5"), Ok(None));
    assert!(push("g7").unwrap().is_some());
    assert_eq!(push("h8"), Err(MoveErrorKind::Unreachable));
    builder.clear();
    let c3 = "c3".parse::<Square>().unwrap().into();
    assert_eq!((builder.choices(), builder.movable()), (c3, c3));
    assert_eq!((builder.victims(), builder.finished()), (&[][..], None));
}

#[test]
fn a_finished_game_offers_nothing() {
    let mut builder = played("russian", "W:Wc3:Bd4", "draw").move_builder();
    assert!(builder.choices().is_empty());
    assert_eq!(
        builder.push("c3".parse().unwrap()).unwrap_err().kind(),
        MoveErrorKind::NoMoves
    );
}

//! Compares the generator, on both of its paths, with the naive one. The fuzzer runs this too.

use std::collections::BTreeSet;

use draughts_core::{
    Color, Crowning, Geometry, Goal, KingRange, Lifting, ManCaptures, Notation, Obligation, Perft,
    Piece, Playouts, Position, Priority, Setup, Variant,
};

use super::naive::Board;

/// A preset for half of all numbers, and any combination of switches for the others.
pub(crate) fn variant_from(mut number: u16) -> Variant {
    fn pick<T: Copy>(number: &mut u16, choices: &[T]) -> T {
        let choice = choices[usize::from(*number) % choices.len()];
        *number /= choices.len() as u16;
        choice
    }
    let n = &mut number;
    if pick(n, &[true, false]) {
        return pick(n, Variant::PRESETS);
    }
    Variant::ENGLISH
        .with_geometry(pick(
            n,
            &[
                Geometry::Diagonal8,
                Geometry::Diagonal10,
                Geometry::Orthogonal8,
            ],
        ))
        .with_man_captures(pick(n, &[ManCaptures::Forward, ManCaptures::AnyDirection]))
        .with_king_range(pick(n, &[KingRange::Short, KingRange::Flying]))
        .with_obligation(pick(
            n,
            &[
                Obligation::Compulsory,
                Obligation::Compulsory,
                Obligation::Optional,
            ],
        ))
        .with_priority(pick(n, &[Priority::Free, Priority::MostPieces]))
        .with_crowning(pick(
            n,
            &[Crowning::EndsMove, Crowning::AtEnd, Crowning::MidChain],
        ))
        .with_lifting(pick(n, &[Lifting::AfterChain, Lifting::AfterJump]))
        .with_goal(pick(n, &[Goal::Normal, Goal::Giveaway]))
        .with_notation(pick(
            n,
            &[
                Notation::Numeric,
                Notation::Algebraic,
                Notation::AlgebraicColon,
            ],
        ))
}

/// Each side's pieces are a square, as any byte, and whether the piece is a king.
pub(crate) fn position_from(
    variant: Variant,
    turn: Color,
    ours: &[(u8, bool)],
    theirs: &[(u8, bool)],
) -> Position {
    let geometry = variant.geometry();
    let most = Position::new(variant).pieces(turn).len();
    let mut setup = Setup::new();
    setup.set_turn(turn);
    for (color, pieces) in [(!turn, theirs), (turn, ours)] {
        for &(byte, king) in pieces.iter().take(most) {
            let square = geometry
                .square(byte % geometry.squares().len() as u8 + 1)
                .unwrap();
            setup.set(
                square,
                Some(if king {
                    Piece::king(color)
                } else {
                    Piece::man(color)
                }),
            );
        }
    }
    setup.crown_far_men(geometry);
    Position::from_setup(variant, &setup).unwrap()
}

/// The moves, their paths, their text and the positions after them.
pub(crate) fn moves_agree(position: &Position) {
    let board = Board::of(position);
    let (expected, moves) = (board.moves(), position.legal_moves());
    let key = |mv: &draughts_core::Move| (mv.from(), mv.to(), mv.victims().iter().collect());
    let mut keys: Vec<_> = moves.iter().map(key).collect();
    keys.sort();
    assert_eq!(
        keys,
        expected.keys().cloned().collect::<Vec<_>>(),
        "{position:?}"
    );
    assert_eq!(position.count_moves(), moves.len(), "{position:?}");
    assert_eq!(
        position.winner().is_some(),
        moves.is_empty(),
        "{position:?}"
    );
    assert_eq!(
        position.can_capture(),
        moves.iter().any(|mv| mv.is_capture()),
        "{position:?}"
    );

    let orders = |walks: &Vec<super::naive::Walk>| {
        walks
            .iter()
            .map(|walk| &walk.victims)
            .collect::<BTreeSet<_>>()
            .len()
    };
    let routes = expected.values().map(orders).sum::<usize>() as u64;
    assert_eq!(
        Perft::new(1).with_routes(true).count(position),
        Ok(routes),
        "{position:?}"
    );

    // Each check runs the capture search again, so a position with very many moves gets a sample.
    for (mv, text) in position.move_texts().iter().step_by(moves.len() / 40 + 1) {
        assert_eq!(position.move_text(*mv), *text);
        let walks = &expected[&key(mv)];
        let mut after = *position;
        after.play(*mv).unwrap();
        assert!(
            walks
                .iter()
                .all(|walk| board.after(walk) == Board::of(&after)),
            "{position:?} {mv:?}"
        );
        let was_man = !position.piece_at(mv.from()).unwrap().is_king();
        assert_eq!(
            mv.crowns(),
            was_man && walks[0].piece.is_king(),
            "{position:?} {mv:?}"
        );

        let paths = position.paths(*mv);
        let ours: BTreeSet<_> = paths
            .iter()
            .map(|path| (path.squares(), path.victims()))
            .collect();
        let naive: BTreeSet<_> = walks
            .iter()
            .map(|walk| (&walk.squares[..], &walk.victims[..]))
            .collect();
        assert_eq!(
            (&ours, paths.len()),
            (&naive, naive.len()),
            "{position:?} {mv:?}"
        );
        for text in paths
            .iter()
            .take(4)
            .map(ToString::to_string)
            .chain([position.move_text(*mv)])
        {
            assert_eq!(position.parse_move(&text), Ok(*mv), "{position:?} {text}");
        }
    }
}

/// Perft by listing and playing, or `None` if that would visit more than `budget` positions.
pub(crate) fn plain_perft(position: &Position, depth: u32, budget: &mut u32) -> Option<u64> {
    *budget = budget.checked_sub(1)?;
    let moves = position.legal_moves();
    if depth == 1 {
        return Some(moves.len() as u64);
    }
    let below = moves.iter().map(|&mv| {
        let mut after = *position;
        after.play_unchecked(mv);
        plain_perft(&after, depth - 1, budget)
    });
    below.sum()
}

/// The batch kernels against the plain loop, and the two paths against each other.
pub(crate) fn paths_agree(position: &Position) {
    for depth in 1..=4 {
        let Some(expected) = plain_perft(position, depth, &mut 1500) else {
            break;
        };
        for portable in [false, true] {
            let leaves = Perft::new(depth).with_portable(portable).count(position);
            assert_eq!(
                leaves,
                Ok(expected),
                "{position:?} at depth {depth}, portable: {portable}"
            );
        }
    }
    let playouts = Playouts::new(9, position.hash64()).with_max_plies(40);
    assert_eq!(
        playouts.play(position),
        playouts.with_portable(true).play(position),
        "{position:?}"
    );
}

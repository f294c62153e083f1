use std::collections::HashSet;

use super::*;

/// The numbering, as its documentation words it.
fn documented(geometry: Geometry) -> Vec<ActionKind> {
    let squares: Vec<_> = geometry.squares().iter().collect();
    let mut hops = Vec::new();
    for (&from, &to) in squares
        .iter()
        .flat_map(|from| squares.iter().map(move |to| (from, to)))
    {
        let (files, ranks) = (
            from.file().abs_diff(to.file()),
            from.rank().abs_diff(to.rank()),
        );
        let (length, is_straight) = (files.max(ranks), files.min(ranks) == 0);
        let is_kings = if geometry.is_diagonal() {
            files == ranks
        } else {
            is_straight
        };
        if (is_kings && length > 0) || (is_straight && length > 2) {
            hops.push((!is_kings, length, from, to));
        }
    }
    hops.sort();
    let hops = hops
        .into_iter()
        .map(|(.., from, to)| ActionKind::Hop { from, to });
    let huffs = squares.iter().copied().map(ActionKind::Huff);
    hops.chain(huffs)
        .chain([ActionKind::DemandCapture])
        .collect()
}

#[test]
fn the_numbering_is_the_documented_one() {
    for (board, counts) in [
        ("8x8", [170, 280, 376, 409]),
        ("mirrored", [170, 280, 376, 409]),
        ("mirrored-from-white", [170, 280, 376, 409]),
        ("10x10", [290, 570, 810, 861]),
        ("orthogonal", [416, 896, 0, 961]),
    ] {
        let names = ["english", "russian", "frisian", "english+huffing"];
        for (name, count) in names
            .into_iter()
            .zip(counts)
            .filter(|&(_, count)| count > 0)
        {
            let variant = Variant::from_stored(&format!("{name}+{board}")).unwrap();
            let space = ActionSpace::new(variant);
            assert_eq!(space.count(), count, "{variant}");
            for (action, kind) in (0..).zip(documented(variant.geometry())) {
                let is_used = usize::from(action) < count;
                assert_eq!(space.decode(Color::White, action), is_used.then_some(kind));
                assert_eq!(space.encode(Color::White, kind), is_used.then_some(action));
            }
            assert_eq!(space.decode(Color::Black, u16::MAX), None);
        }
    }
}

#[test]
fn black_sees_the_board_turned_round() {
    let space = ActionSpace::new(English);
    let hop = |from: &str, to: &str| ActionKind::Hop {
        from: from.parse().unwrap(),
        to: to.parse().unwrap(),
    };
    assert_eq!(space.decode(Color::White, 0), Some(hop("b8", "a7")));
    assert_eq!(space.decode(Color::Black, 0), Some(hop("g1", "h2")));
    for (from, to) in [("b8", "b8"), ("a1", "e3"), ("a2", "b3"), ("a1", "j10")] {
        assert_eq!(space.encode(Color::White, hop(from, to)), None);
    }
}

/// Every sequence of actions that a batch of one allows from here to the end of the move.
fn sequences(batch: &Batch, before: &[u16], found: &mut Vec<Vec<u16>>) {
    let legal = Seen::of(batch).legal(0);
    assert_eq!(batch.begun(0).unwrap(), before);
    assert_eq!(
        batch.position(0).unwrap().legal_actions(before).unwrap(),
        legal
    );
    for action in legal {
        let (mut next, sequence) = (batch.clone(), [before, &[action]].concat());
        next.step(&[action], Buffers::new()).unwrap();
        if next.begun(0).unwrap().is_empty() {
            found.push(sequence);
        } else {
            sequences(&next, &sequence, found);
        }
    }
}

fn assert_sequences_are_paths(start: Position) {
    let options = BatchOptions::new(0).with_starts([start]).with_max_steps(50);
    let mut found = Vec::new();
    sequences(
        &Batch::with_options(start.variant(), 1, options).unwrap(),
        &[],
        &mut found,
    );
    let moves: HashSet<_> = found
        .iter()
        .map(|it| start.move_from_actions(it).unwrap())
        .collect();
    assert_eq!(
        moves,
        start.legal_moves().into_iter().collect(),
        "{start:?}"
    );
    assert_eq!(
        found.len(),
        moves.iter().map(|&mv| start.paths(mv).len()).sum::<usize>(),
        "{start:?}"
    );
    assert!(
        moves
            .iter()
            .all(|&mv| found.contains(&start.move_to_actions(mv).unwrap()))
    );
}

#[test]
fn the_sequences_of_actions_are_the_paths_of_the_legal_moves() {
    let mut dice = Dice::new(2);
    for variant in rule_sets(60) {
        for _ in 0..40 {
            assert_sequences_are_paths(dice.position(variant, 10, 1));
        }
    }
    for (variant, fen) in [
        ("english", "W:WK10:B14,15,22,23"),
        ("international", "W:WK2:B7,8,9,17,18,19,28,29,39,40"),
        ("russian", "W:Wb6:Bc7,e7,g5,e3,c3"),
        ("thai", "W:WK18:B9,14,23,27"),
        ("frisian", "W:WK28:B17,18,19,27,29,38,39"),
    ] {
        assert_sequences_are_paths(position(variant, fen));
    }
}

#[test]
fn wrong_actions_are_refused_with_the_reason() {
    let start = position("russian", "W:Wc3,g1:Bd4,f6");
    let actions = start
        .move_to_actions(start.parse_move("c3:g7").unwrap())
        .unwrap();
    let refusal = |actions: &[u16]| start.move_from_actions(actions).unwrap_err().to_string();
    assert_eq!(
        refusal(&actions[..1]),
        "the actions stop before the move is finished"
    );
    assert_eq!(
        refusal(&[280]),
        "action 280: it is no step or jump of these rules"
    );
    assert_eq!(
        refusal(&[actions[0], 0]),
        "action 0 (b8 to a7): the capture goes on from e5"
    );
    assert_eq!(
        refusal(&[actions[0], actions[1], 0]),
        "action 0 (b8 to a7): the move is finished"
    );
    assert!(refusal(&[97]).contains("(g1 to h2): a capture is due"));
    assert!(
        start
            .move_to_actions(Position::new(Russian).legal_moves()[0])
            .is_err()
    );
    assert_eq!(start.legal_actions(&actions), Ok(vec![]));
}

//! What sets each of the later rule sets apart: its squares, its start, and its refusals.

use draughts_core::*;

fn position(variant: &str, fen: &str) -> Position {
    Position::from_fen(variant.parse().unwrap(), fen).unwrap()
}

fn played(variant: &str, fen: &str, moves: &str) -> Position {
    let mut position = position(variant, fen);
    for text in moves.split_whitespace() {
        position.play(position.parse_move(text).unwrap()).unwrap();
    }
    position
}

#[test]
fn each_has_its_start_first_mover_and_numbers() {
    for (name, fen, first_square, a_move) in [
        ("brazilian", "W:W21-32:B1-12", "b8", "c3-d4"),
        ("pool", "B:W21-32:B1-12", "b8", "11-15"),
        ("italian", "W:W21-32:B1-12", "a8", "21-17"),
        ("spanish", "W:W1-12:B21-32", "h1", "9-13"),
        ("czech", "W:W21-32:B1-12", "b8", "c3-d4"),
        ("thai", "W:W25-32:B1-8", "b8", "25-22"),
        ("frisian", "W:W31-50:B1-20", "b10", "32-28"),
        ("frysk", "W:W46-50:B1-5", "b10", "46-41"),
        ("breakthrough", "W:W31-50:B1-20", "b10", "32-28"),
        ("killer", "W:W31-50:B1-20", "b10", "32-28"),
    ] {
        let start = Position::new(name.parse::<Variant>().unwrap());
        assert_eq!(start, position(name, fen));
        assert_eq!(
            start.variant().geometry().square(1).unwrap().to_string(),
            first_square
        );
        assert!(
            start.move_texts().iter().any(|(_, text)| text == a_move),
            "{name}"
        );
    }
    for number in 1..=32 {
        assert_eq!(
            Geometry::Mirrored8FromWhite.square(number),
            Geometry::Mirrored8.square(33 - number)
        );
    }
    assert_eq!(
        position("spanish", "W:Wh1,Kf1,g2:Ba8").fen(),
        "W:W1,K2,5:B32"
    );
    assert_eq!(position("italian", "W:Wb1:Bb7").fen(), "W:W29:B5");
    let refusal = Position::from_fen(Italian, "W:Wa1:B1").unwrap_err();
    assert!(refusal.to_string().contains("light square"));
}

#[test]
fn the_types_are_the_presets_and_stay_small() {
    macro_rules! check {
        ($($rules:ident)*) => { [$({
            assert_eq!(size_of::<Position<$rules>>(), 32);
            $rules.variant()
        }),*] };
    }
    let types = check!(English International Russian Turkish);
    assert_eq!(types, Variant::PRESETS[..4]);
    let types = check!(Brazilian Pool Italian Spanish Czech Thai Frisian Frysk Breakthrough Killer);
    assert_eq!(types, Variant::PRESETS[5..]);
    assert_eq!(size_of::<Position>(), 40);
}

#[test]
fn mirrored_boards_are_drawn_with_their_own_numbers() {
    for (name, top, corner) in [
        (
            "italian",
            " b   b   b   b        1   2   3   4",
            r##"<text x="28" y="38" fill="#fff">1<"##,
        ),
        (
            "spanish",
            " b   b   b   b       32  31  30  29",
            r##"<text x="28" y="38" fill="#fff">32<"##,
        ),
    ] {
        let start = Position::new(name.parse::<Variant>().unwrap());
        assert_eq!(start.to_string().lines().next(), Some(top));
        let picture = Svg::new(&start).to_string();
        // The top left square is dark, and has that number.
        assert!(
            picture.contains("M26 26h64") && picture.contains(corner),
            "{picture}"
        );
    }
}

#[test]
fn a_refusal_names_the_rule() {
    use MoveErrorKind::*;
    for (variant, fen, text, kind, message) in [
        (
            "czech",
            "W:Wa3,Kg1:Bb4,f2",
            "a3xc5",
            Outranked,
            "a king must take: g1x",
        ),
        (
            "italian",
            "W:W21,K24:B18,20",
            "21x14",
            Outranked,
            "a king must take: 24x15",
        ),
        (
            "italian",
            "W:WK21,K24:B18,K20",
            "21x14",
            Outranked,
            "the most kings must be taken: 24x15",
        ),
        (
            "italian",
            "W:WK21,K24:B18,K10,K20,12",
            "21x5",
            Outranked,
            "the chain that meets a king first must be taken: 24x15x8",
        ),
        (
            "italian",
            "W:W21,K24:B18,10,K20",
            "24x15",
            LongerCapture,
            "a longer capture exists: 21x14x5",
        ),
        (
            "italian",
            "W:W21:BK18",
            "21x14",
            Unreachable,
            "a man may not take a king",
        ),
        (
            "spanish",
            "W:W9,12:B13,K15",
            "9x18",
            Outranked,
            "the most kings must be taken: 12x19",
        ),
        (
            "frisian",
            "W:W36,45:B31,K40",
            "36x27",
            Outranked,
            "a capture of greater value exists",
        ),
        (
            "frisian",
            "W:W36,45:B31,22,K40",
            "45x34",
            Outranked,
            "at equal value, the capture with the fewest kings",
        ),
        (
            "frisian",
            "W:W15,K47:B10,41",
            "15x4",
            Outranked,
            "a king must take: 47x36",
        ),
        (
            "frisian",
            "W:WK46,36:B5:+0+346",
            "46-41",
            KingMustRest,
            "the king on 46 has moved three times in a row",
        ),
        (
            "thai",
            "W:WK29:B22",
            "29x15",
            Unreachable,
            "a king must land directly behind its victim",
        ),
        (
            "killer",
            "W:WK46:BK37",
            "46x28",
            Unreachable,
            "a king must stop directly behind a king",
        ),
        (
            "breakthrough",
            "B:WK1:B20",
            "20-24",
            NoMoves,
            "the game is over: White has a king",
        ),
    ] {
        let at = position(variant, fen);
        let error = at.parse_move(text).unwrap_err();
        assert!(error.to_string().starts_with(message), "{at:?}: {error}");
        assert_eq!(error.kind(), kind, "{at:?}");
        if matches!(kind, Outranked | LongerCapture | KingMustRest) {
            let from = text.split(['x', '-']).next().unwrap();
            let from = at.variant().geometry().parse_square(from).unwrap();
            let error = MoveBuilder::new(&at).push(from).unwrap_err();
            let rule = message.split(':').next().unwrap();
            assert!(error.to_string().starts_with(rule), "{at:?}: {error}");
        }
    }
}

#[test]
fn italian_offers_only_the_route_that_meets_a_king_first() {
    let ring = position("italian", "W:WK30:BK26,18,19,27");
    let paths = ring.paths(ring.legal_moves()[0]);
    assert_eq!(
        Vec::from_iter(paths.iter().map(Path::to_string)),
        ["30x21x14x23x30"]
    );
    let error = ring.parse_move("30x23x14x21x30").unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("the chain that meets a king first"),
        "{error}"
    );
    let mut builder = MoveBuilder::new(&ring);
    builder.push(paths[0].squares()[0]).unwrap();
    assert_eq!(builder.choices(), paths[0].squares()[1].into());
}

#[test]
fn frisian_counts_a_kings_moves_in_the_position_its_hash_and_its_fen() {
    let start = "W:WK46,K50,36:BK1,15";
    for (moves, runs) in [
        ("46-41", ":+0+141"),
        ("46-41 1-6 41-37", ":+106+237"),
        ("46-41 1-6 50-45", ":+106+145"),
        ("46-41 1-6 36-31", ":+106+0"),
        ("46-41 15-20 36-31", ""),
    ] {
        let now = played("frisian+optional-capture", start, moves);
        let fen = now.fen();
        let pieces = fen.strip_suffix(runs).expect(&fen);
        assert!(!pieces.contains('+'), "{fen}");
        assert_eq!(position("frisian+optional-capture", &fen), now);
        let fresh = position("frisian+optional-capture", pieces);
        assert_eq!(
            (fresh == now, fresh.hash64() == now.hash64()),
            (runs.is_empty(), runs.is_empty())
        );
    }
    let lidraughts = position("frisian", "W:WK41,28:BK43:H2:F2:+0+141");
    assert_eq!(
        lidraughts.king_run(Color::White),
        Some(("b2".parse().unwrap(), 1))
    );
    // A side without a man has no limit, and other rules count nothing.
    assert_eq!(played("frisian", "W:WK46:B15", "46-41").fen(), "B:WK41:B15");
    assert_eq!(
        position("international", "W:WK41,28:BK43:+0+141").fen(),
        "W:W28,K41:BK43"
    );
    // lidraughts keeps a count after its king has been taken.
    for (stale, fen) in [
        ("W:W35,47,50:B42:H0:F40:+0+337", "W:W35,47,50:B42"),
        ("W:WK41,28:BK43:+0+128", "W:W28,K41:BK43"),
        ("W:WK41,28:BK43:+141+0", "W:W28,K41:BK43"),
    ] {
        assert_eq!(position("frisian", stale).fen(), fen);
    }
    for runs in ["+0+441", "+0", "+0+199"] {
        let error = Position::from_fen(Frisian, &format!("W:WK41,28:BK43:{runs}")).unwrap_err();
        assert!(error.to_string().contains("in a row"), "{runs}: {error}");
    }
}

#[test]
fn a_barred_king_may_capture_and_otherwise_its_side_may_be_stuck() {
    let captured = played("frisian", "W:WK46,36:B37,5:+0+346", "46x32");
    assert_eq!(captured.king_run(Color::White), None);
    let stuck = position("frisian", "W:WK50,6:BK1:+0+350");
    assert_eq!(
        (stuck.winner(), stuck.count_moves()),
        (Some(Color::Black), 0)
    );
    assert_eq!(position("frisian", "W:WK50,6:BK1:+0+250").winner(), None);
}

#[test]
fn the_first_king_ends_breakthrough() {
    for (variant, winner) in [
        ("breakthrough", Color::White),
        ("breakthrough+giveaway", Color::Black),
    ] {
        let crowned = played(variant, "W:W6:B20", "6-1");
        for at in [crowned, position(variant, "W:WK1:B20")] {
            let outcome = Game::from_position(at).outcome().unwrap();
            assert_eq!(
                (outcome.winner(), outcome.reason()),
                (Some(winner), Reason::FirstKing(Color::White))
            );
        }
    }
    // A man that only passes the far rank wins nothing.
    assert_eq!(
        played("breakthrough", "W:W11:B7,8,20", "11x13").winner(),
        None
    );
    let error = Position::from_fen(Breakthrough, "W:WK1:BK50").unwrap_err();
    assert_eq!(error, SetupError::BothCrowned.into());
}

#[test]
fn a_set_up_may_have_as_many_pieces_as_the_usual_game() {
    assert!(Position::from_fen(Thai, "W:W21-32:B1-12").is_ok());
    assert!(Position::from_fen(Frysk, "W:W31-50:B1-20").is_ok());
    assert!(Position::from_fen(Frysk, "W:W30-50:B1-20").is_err());
}

//! FEN, move text and diagrams, in the forms that people write.

use draughts_core::{
    Color, English, Geometry, Giveaway, International, Move, Position, Russian, Setup, SetupError,
    Turkish, Variant, split_moves,
};

fn position(variant: &str, fen: &str) -> Position {
    Position::from_fen(variant.parse().unwrap(), fen).unwrap()
}

#[test]
fn every_form_of_fen_is_read() {
    for (variant, written, plain) in [
        ("english", "W:W21,K22:B1.", "W:W21,K22:B1"),
        (
            "english",
            " b : b 1 , k2 , : w 30 - 32 ",
            "B:W30,31,32:B1,K2",
        ),
        ("english", "?:W29:B", "B:W29:B"),
        ("english", "\"W:W06:BK01\"", "W:W6:BK1"),
        ("english", "W:W3:B30", "W:WK3:BK30"),
        (
            "international",
            "W:WK31\u{2013}33:B1:H0:F1",
            "W:WK31,K32,K33:B1",
        ),
        ("russian", "W:W29,K1:B4", "W:WKb8,a1:Bh8"),
        ("russian", "b:wB2:bB4,KB6", "B:Wb2:BKb6,b4"),
        ("english", "[FEN \"W:W21:B1.\"]", "W:W21:B1"),
        ("english", "/fen ‘W:W21:B1’/", "W:W21:B1"),
        ("english", "FEN: “Ｗ：Ｗ２１，２２：Ｂ１”", "W:W21,22:B1"),
        ("russian", "В:WКс3,а1:Ве5", "B:WKc3,a1:Be5"),
        ("turkish", "W:Wa2-c2:Bh7", "W:Wa2,b2,c2:Bh7"),
    ] {
        assert_eq!(position(variant, written).fen(), plain);
    }
}

#[test]
fn a_setup_shows_the_man_on_its_crowning_rank() {
    let mut setup = Setup::from_fen(Geometry::Diagonal8, "W:W3:B20").unwrap();
    assert!(matches!(
        Position::from_setup(English, &setup),
        Err(SetupError::UncrownedMan { .. })
    ));
    assert_eq!(
        setup.crown_far_men(Geometry::Diagonal8),
        Geometry::Diagonal8.square(3).unwrap().into()
    );
}

#[test]
fn every_form_of_move_is_read() {
    for (variant, fen, forms, plain) in [
        (
            "english",
            "B:W32:B6",
            &[
                "6-10",
                "06-10",
                "6x10",
                " 6- 10 ",
                "6 10",
                "6\u{2014}10",
                "C7-D6",
                "0610",
                "0610?!",
                "6 - 10",
                "6*10",
                "６－１０",
                "6-10!",
                "6 10 (?)",
                "1. 6-10",
                "12...6-10 $1",
                "{a {b}} 6-10 {c} (6-9) 1-1",
                "6-10 1/2-1/2",
                "6-10 *",
            ][..],
            "6-10",
        ),
        (
            "english",
            "B:W14,15,22,23:BK10",
            &["10x10", "10-26-10", "10x19x26x17x10"],
            "10x10",
        ),
        (
            "russian",
            "W:We3:Bh8",
            &["E3-D4", "e3d4", "ed4", "e3:d4", "\u{435}3-d4", "23-18"],
            "e3-d4",
        ),
        (
            "russian",
            "W:WKa1:Bc3,f6",
            &["a1:h8", "a1xd4xh8", "a1:e5:h8", "a:h8", "a : h8x"],
            "a1:h8",
        ),
        (
            "international",
            "W:WK4:B13,20,32,37",
            &["4x27x15", "4x38x15"],
            "4x27x38x15",
        ),
        ("international", "W:W46:B1", &["a1-b2"], "46-41"),
    ] {
        let position = position(variant, fen);
        for form in forms {
            assert_eq!(
                position.move_text(position.parse_move(form).unwrap()),
                plain,
                "{form}"
            );
        }
    }
}

#[test]
fn a_pasted_line_is_split_into_its_moves_and_no_word_is_lost() {
    for (line, moves) in [
        ("1.11-15,22 - 18; 2 15*22! 0-1", "11-15|22 - 18|15*22"),
        ("1. cd4 b : a5x % fe5\n2... e3-f4.", "cd4|b : a5|e3-f4"),
        ("1-5 huff:14 resign:white", "1-5|huff:14|resign:white"),
        ("{[%demand 1-5]} 1-6 {[%huff 14]}", "1-5|demand|1-6|huff 14"),
        ("11-15 1-0 22_18 {open", "11-15|1-0|22_18|{open"),
        ("1. - 22-18 ) 7", "-|22-18|)|7"),
    ] {
        assert_eq!(Vec::from_iter(split_moves(line)).join("|"), moves);
    }
    let error = Position::new(English).parse_move("11-15 {a} 22-18");
    assert!(error.is_err());
}

#[test]
fn a_doubled_side_is_named() {
    let error = Position::from_fen(English, "W:B:W31:B20").unwrap_err();
    assert!(error.to_string().contains("doubled in the FEN: `W:B:`"));
    assert_eq!(position("english", "W:B:W31").fen(), "W:W31:B");
}

#[test]
fn the_written_path_lands_just_behind_each_victim() {
    for (fen, text, path) in [
        ("W:WKa1:Bb2,g7", "a1:h8", "a1:c3:h8"),
        ("W:WKh8:Bb2,g7", "h8:a1", "h8:f6:a1"),
    ] {
        let position = position("russian", fen);
        let paths = position.paths(position.parse_move(text).unwrap());
        assert_eq!((paths.len(), paths[0].to_string()), (4, path.into()));
    }
}

#[test]
fn diagrams_show_the_pieces_and_name_the_squares() {
    let english = position("english", "B:WK5,32:B1").to_string();
    assert_eq!(
        english.lines().next(),
        Some("   b   .   .   .        1   2   3   4")
    );
    assert_eq!(
        english.lines().nth(1),
        Some(" W   .   .   .        5   6   7   8")
    );
    let turkish = Position::new(Turkish).to_string();
    assert!(turkish.ends_with(" 2  w w w w w w w w\n 1  . . . . . . . .\n    a b c d e f g h"));
}

#[test]
fn the_goal_decides_who_wins_a_blocked_position() {
    assert_eq!(
        Position::from_fen(English, "B:W5,6,10:B1")
            .unwrap()
            .winner(),
        Some(Color::White)
    );
    assert_eq!(
        Position::from_fen(Giveaway(English), "B:W5,6,10:B1")
            .unwrap()
            .winner(),
        Some(Color::Black)
    );
}

#[test]
fn names_and_aliases_give_the_presets() {
    let names: Vec<_> = Variant::PRESETS.iter().map(ToString::to_string).collect();
    assert_eq!(
        names.join(" "),
        "english international russian turkish giveaway brazilian pool italian spanish czech thai \
         frisian frysk breakthrough killer"
    );
    for (alias, name) in [
        ("American", "english"),
        ("CHECKERS", "english"),
        ("dama", "turkish"),
        (" shashki ", "russian"),
    ] {
        assert_eq!(alias.parse::<Variant>().unwrap().to_string(), name);
    }
}

#[test]
fn positions_and_moves_are_small() {
    assert_eq!(
        (size_of::<Position<International>>(), size_of::<Move>()),
        (32, 16)
    );
}

#[test]
fn the_hash_tells_near_positions_apart() {
    let (mut positions, mut hashes) = (
        vec![Position::new(Russian)],
        std::collections::HashMap::new(),
    );
    for _ in 0..7 {
        let after = |position: Position<Russian>| {
            position.legal_moves().into_iter().map(move |mv| {
                let mut after = position;
                after.play_unchecked(mv);
                after
            })
        };
        positions = positions.into_iter().flat_map(after).collect();
        for position in &positions {
            assert_eq!(
                hashes.entry(position.hash64()).or_insert(*position),
                position
            );
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_goes_through_text_and_checks_it() {
    let json = r#"{"variant":"russian","fen":"W:WKa1:Bf6"}"#;
    let position: Position = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&position).unwrap(), json);
    assert_eq!(
        serde_json::from_str::<Position<Russian>>(json)
            .unwrap()
            .to_dynamic(),
        position
    );
    let error = serde_json::from_str::<Position<English>>(json).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("the rules are russian, not english")
    );
    assert!(serde_json::from_str::<Position>(&json.replace("f6", "a1")).is_err());
}

#[test]
fn a_colour_reads_back_in_any_case() {
    for color in [Color::White, Color::Black] {
        assert_eq!(color.to_string().parse(), Ok(color));
    }
    assert_eq!(" BLACK ".parse(), Ok(Color::Black));
    assert_eq!(
        "red\n!".parse::<Color>().unwrap_err().to_string(),
        "`red\\n!` is not a side: the sides are white and black"
    );
}

#[test]
fn a_line_is_played_as_servers_and_columns_write_it() {
    for (rules, fen, line, after) in [
        ("international", "W:W33:B17,28,50", "332211", "B:W11:B50"),
        (
            "international",
            "W:W33:B17,28,45",
            "33x22 22x11",
            "B:W11:B45",
        ),
        ("international", "W:W33:B18", "33-28 (18-22)", "W:W28:B22"),
        (
            "international",
            "W:W33:B18",
            "33-28 (33-29) 18-22",
            "W:W28:B22",
        ),
        (
            "english",
            "B:W22:B11",
            "1) 11-16, 22-17, 2) 16-20",
            "W:W17:B20",
        ),
        ("turkish", "W:Wc3,h2:Bc4,d5,h7", "c3xc4xd5", "B:Wh2,e5:Bh7"),
    ] {
        let mut game = draughts_core::Game::from_position(position(rules, fen));
        game.play_line(line).unwrap();
        assert_eq!(*game.position(), position(rules, after), "{line}");
    }
    let two_plies = position("international", "W:W33:B18").parse_move("33-28 (18-22)");
    assert!(two_plies.unwrap_err().to_string().contains('('));
}

#[test]
fn a_fen_that_is_against_the_rules_or_past_the_limit_is_refused() {
    let dense = "W:WK7,K36,K45,K46:BK4,K9,K10,K13,K15,K16,K18,K21,K22,K23,K27,K29,K30,K31,K32,K34,K38,K40,K43,K47";
    for (rules, fen, cause) in [
        (Variant::FRISIAN, dense, "too many ways to capture"),
        (
            Variant::SPANISH,
            "W:W18,21-23,25-27,29-32:B1-7,9,10,12,14",
            "8 men",
        ),
    ] {
        let error = Position::from_fen(rules, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(Position::from_stored_fen(Variant::FRISIAN, dense).is_ok());
}

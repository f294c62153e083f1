//! The rules of untagged files, and the boards and notations that other programs write.

use draughts_core::{Color, Game, Position, Variant};
use draughts_pdn::{ErrorKind, Explorer, GameResult, Item, PositionQuery, Record, WarningKind};

use crate::{games, movetext, one};

/// The rules of each game, or `None` if it is refused.
fn rules_of(file: &str) -> Vec<Option<String>> {
    let rules = |record: &Record| Some(record.replay(None).ok()?.variant().to_string());
    games(file).iter().map(rules).collect()
}

fn guess(record: &Record) -> String {
    let replay = record.replay(None).unwrap();
    let mut guesses = replay.warnings().iter();
    let guess = guesses.find(|warning| warning.kind() == WarningKind::AssumedRules);
    guess.unwrap().message().to_owned()
}

fn strict(record: &Record) -> Record {
    one(record.replay(None).unwrap().to_strict().to_pdn().unwrap())
}

/// Seeded random games of at most so many plies, with their results and no tag for the rules.
fn untagged(rules: Variant, count: u64, plies: usize) -> String {
    let text = |mut state: u64| {
        let mut game = Game::new(rules);
        while game.outcome().is_none() && game.plies() < plies {
            state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            let moves = game.legal_moves();
            game.play(moves[(state >> 33) as usize % moves.len()])
                .unwrap();
        }
        let mut record = Record::from_game(&game);
        record.remove_tag("GameType");
        record.remove_tag("Variant");
        format!("{record}\n")
    };
    (0..count).map(text).collect()
}

#[test]
fn every_game_of_an_untagged_file_has_the_rules_that_most_fit() {
    for name in [
        "english",
        "giveaway",
        "international",
        "international+giveaway",
        "russian",
        "russian+giveaway",
        "turkish",
        "brazilian",
        "pool",
        "italian",
        "spanish",
        "czech",
        "thai",
        "frisian",
        "frysk",
    ] {
        let rules = name.parse().unwrap();
        // The short games come first, and alone would fit other rules too.
        let file = untagged(rules, 30, 2) + &untagged(rules, 12, 400);
        assert_eq!(rules_of(&file), vec![Some(name.to_owned()); 42]);
    }
}

#[test]
fn a_game_that_is_against_the_file_is_refused_and_not_guessed_again() {
    let file = untagged(Variant::CZECH, 8, 400) + &untagged(Variant::RUSSIAN, 1, 400);
    let error = games(file)[8].replay(None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnknownRules);
    let cause = "as czech, like the file's other games, and it replays as russian";
    assert!(error.reason().contains(cause), "{error}");
}

#[test]
fn a_tie_goes_to_the_common_game_or_the_tagged_ones_and_says_so() {
    let said = guess(&one("1. c3-d4 b6-a5 *"));
    assert!(
        said.contains("assumed russian. It ties with brazilian, czech"),
        "{said}"
    );
    let file = "1. c3-d4 b6-a5 * [GameType \"29\"] 1. c3-b4 *";
    assert!(guess(&games(file)[0]).contains("assumed czech"));
}

#[test]
fn one_mistyped_result_does_not_make_an_archive_giveaway() {
    let resigned = "1. 32-28 19-23 2-0\n".repeat(20);
    let file = resigned + "[FEN \"W:W45:B40\"] 1. 45x34 0-2";
    assert_eq!(rules_of(&file), vec![Some("international".into()); 21]);
}

#[test]
fn a_record_apart_from_its_file_can_be_told_the_guess() {
    let record = one("1. c3-d4 b6-a5 *").assuming(Variant::CZECH);
    assert_eq!(record.to_game().unwrap().variant(), Variant::CZECH);
}

#[test]
fn the_squares_are_named_as_the_tags_or_the_server_have_them() {
    for (text, rules, moves) in [
        (
            r#"[Variant "BRKTHRU"] 1. 32-28 19-23"#,
            "breakthrough",
            "1. 32-28 19-23",
        ),
        (
            r#"[Variant "Spanish"] 1. c3-d4 f6-e5 2. d4xf6"#,
            "spanish",
            "1. 10-14 23-19 2. 14x23",
        ),
        (
            r#"[Variant "Portuguese"] [P1 "A"] 1. 22-18"#,
            "spanish",
            "1. 10-14",
        ),
        (
            r#"[GameType "24,W,8,8,N2,0"] 1. 22-17 11-16"#,
            "spanish",
            "1. 10-13 23-20",
        ),
        (
            r#"[GameType "24,W,8,8,N2,0"] [FEN "W:W21-22:BK1"] 22-17"#,
            "spanish",
            "1. 10-13",
        ),
        (
            r#"[GameType "22,W,8,8,N2,0"] 1. 22-18"#,
            "italian",
            "1. 23-19",
        ),
        (
            r#"[GameType "23,B,8,8,A1,1"] 1. c3-d4 f6-e5"#,
            "pool",
            "1. 11-15 22-18",
        ),
        (
            r#"[GameType "20,W,10,10,N1,0"] 1. 19-23"#,
            "international",
            "1. 32-28",
        ),
        (
            r#"[GameType "20,W,10,10,N1,0"] 1. 32-28"#,
            "international",
            "1. 32-28",
        ),
        (
            r#"[GameType "30"] [FEN "W:Wc3,h2:Bc4,d5,h7"] 1. c3xc4xd5"#,
            "turkish",
            "1. c3xe5",
        ),
        (
            r#"[GameType "20"] [FEN "W:W33:B28,17"] 1. 332211"#,
            "international",
            "1. 33x11",
        ),
    ] {
        let record = strict(&one(text));
        assert_eq!(
            record.to_game().unwrap().variant().to_string(),
            rules,
            "{text}"
        );
        assert_eq!(movetext(&record), format!("{moves} *"), "{text}");
    }
}

#[test]
fn the_start_colour_only_names_the_side_that_starts() {
    let record = one(r#"[GameType "21,W,8,8,N1,0"] [White "A"] [Black "B"] 1. 11-15 23-19 1-0"#);
    let set_up = one(r#"[GameType "21,W,8,8,N1,0"] [White "A"] [FEN "W:W11:B23"] 1. 11-15 1-0"#);
    for record in [strict(&record), record, strict(&set_up), set_up] {
        let replay = record.replay(None).unwrap();
        assert_eq!(replay.result(), Some(GameResult::Win(Color::Black)));
        assert_eq!(replay.player(Color::Black), Some("A"));
        assert!(movetext(&record).contains("11-15"));
    }
    let unified = strict(&one(r#"[GameType "23,W,8,8,A0,0"] 1. c3-d4 f6-e5 *"#));
    assert_eq!(unified.tag("GameType"), Some("23,W,8,8,A0,0"));
    assert_eq!(movetext(&unified), "1. c3-d4 f6-e5 *");
}

#[test]
fn an_error_uses_the_files_own_squares() {
    for (text, cause) in [
        (
            r#"[Variant "Pool"] [P1 "A"] 1. c3-d4 f6-e5 2. a3-b4"#,
            "a capture is compulsory: d4xf6",
        ),
        (
            r#"[GameType "24,W,8,8,N2,0"] 1. 22-18 11-15 2. 21-17"#,
            "compulsory: 18x11",
        ),
        (
            r#"[GameType "25"] 1. 22-18 11-15 2. 21-17"#,
            "compulsory: 18x11",
        ),
    ] {
        let error = one(text).to_game().unwrap_err();
        assert!(error.reason().contains(cause), "{error}");
    }
    let error = one(r#"[GameType "20"] 33-28 (18-22) 38-33"#)
        .to_game()
        .unwrap_err();
    assert!(
        error
            .reason()
            .contains("(18-22) was played, take it out of its brackets")
    );
}

#[test]
fn stars_brackets_and_lists_are_read_as_they_are_meant() {
    let spanish = |moves: &str| one(format!("[GameType \"24\"] {moves} 1-0"));
    let expected = spanish("1. 11-15 22-19 2. 15x22 $7 27x18");
    for moves in [
        "1.11-15, 22-19; 2.*15x22, 27x18",
        "1. 11-15 22-19 2. * 15x22 27x18",
        "11-15 22-19 *15x22 27x18",
        "1) 11-15, 22-19, 2) 15x22* 27x18",
    ] {
        assert_eq!(spanish(moves), expected, "{moves}");
    }
    let note = one("1. 11-15 (1. 9-14 see note 3) 22-18 *");
    assert_eq!(note.moves().count(), 2);

    for (list, count) in [
        ("1. 11-15 23-19\n1. 9-14 22-17\n", 2),
        ("1. 11-15\n1. 9-14\n1. 9-13", 3),
        ("1. 11-15 {best}\n1... 23-19\n", 1),
        ("\"B:W17,21,23:B1,2,3\"\r\n\"B:W18,21,23:B1,2,3\"\r\n", 2),
        ("B:W17:B1 # after 11-15 23-19\n; 9-13\nB:W18:B1\n", 2),
    ] {
        let records = games(list);
        assert_eq!(records.len(), count, "{list}");
        assert!(
            records
                .iter()
                .all(|record| record.replay(Variant::ENGLISH).is_ok())
        );
    }
}

#[test]
fn a_broken_fen_gets_its_own_error() {
    for (fen, cause) in [
        ("X:W21,22:B1,2", "the side to move"),
        ("W:21,22:B1,2", "`W` or `B` before the squares"),
        ("W:W21,21:B1,2", "given twice"),
        ("W:W27,28,32,37,38,51:B12,13", "`51` is not on the board"),
    ] {
        let error = one(fen).replay(Variant::INTERNATIONAL).unwrap_err();
        assert!(error.reason().contains(cause), "{error}");
        assert!(one(fen).to_game().is_err());
    }
}

#[test]
fn the_explorer_counts_a_players_own_choices() {
    let file = r#"[Black "Oldbury"] 1. 11-15 1-0 [White "Oldbury"] 1. 9-13 1-0 [Black "Oldbury"] 1. 11-15 0-1"#;
    let mut explorer = Explorer::new(PositionQuery::default()).with_player("oldbury");
    for record in games(file) {
        explorer.add(&record.replay(None).unwrap());
    }
    let [(mv, results)] = explorer.finish().unwrap().moves()[..] else {
        panic!("he played one move");
    };
    assert_eq!(
        (mv.to_string(), results.score(Color::Black)),
        ("11-15".into(), Some(0.5))
    );
}

#[test]
fn the_deepest_variations_need_little_stack() {
    let text = format!(
        "[GameType \"20\"] 1. 32-28 {}{} *",
        "(33-29 ".repeat(200),
        ")".repeat(200)
    );
    let work = move || {
        let record = one(&text);
        let mut replay = record.replay(None).unwrap();
        assert!(replay.check_variations().is_empty());
        assert_eq!(
            replay.variation(&[0; 200]).unwrap().start(),
            &Position::new(Variant::INTERNATIONAL)
        );
        let again = one(replay.to_strict().to_pdn().unwrap());
        assert!(matches!(again.items(), [_, Item::Variation(_)]) && again == record);
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    thread.spawn(work).unwrap().join().unwrap();
}

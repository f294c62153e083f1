//! What people type, and what other programs write. Above all, no move may vanish into a comment.

use draughts_core::{Color, Variant};
use draughts_pdn::WarningKind::{AssumedRules, Conflict, Repaired, Skipped};
use draughts_pdn::{Encoding, ErrorKind, GameResult, Record, WarningKind};

use crate::{games, kinds, movetext, one, read};

#[track_caller]
fn strict(text: &str) -> Record {
    one(one(text).replay(None).unwrap().to_strict().to_string())
}

#[track_caller]
fn warnings(text: &str) -> Vec<WarningKind> {
    kinds(one(text).replay(None).unwrap().warnings())
}

#[test]
fn moves_in_unusual_forms_are_moves() {
    let exchange = "1. 32-28 19-23 2. 28x19 14x23 *";
    for (text, moves) in [
        (
            "1. cd4 fg5 2. dc5 b : d4 3. e : c5 d :b4 4. a: c5 *",
            "1. c3-d4 f6-g5 2. d4-c5 b6:d4 3. e3:c5 d6:b4 4. a3:c5 *",
        ),
        (
            "[FEN \"W:WKa5:Bb4\"] [GameType \"25\"] 1. a:c3x *",
            "1. a5:c3 {x} *",
        ),
        (
            "[FEN \"W:WKa5:Bb4\"] [GameType \"25\"] 1. ac3Х *",
            "1. a5:c3 {Х} *",
        ),
        ("1. 32-28 19-23 2. 28*19 14*23 2-0", exchange),
        ("1. 32-28 19-23 2. 28 * 19 14* 23*", exchange),
        (
            "１．３２－２８　１９－２３　２．２８×１９　１４ｘ２３　２－０",
            exchange,
        ),
        ("1. ٣٢-٢٨ 19-23 2. 28x19 14x23 *", exchange),
        ("1. 3228 1923 2. 2819 1423 *", exchange),
        ("[A \"\"] 3228 1923 2819 1423 *", exchange),
        ("1. 3228! {a} 1923? *", "1. 32-28! {a} 1... 19-23? *"),
    ] {
        assert_eq!(movetext(&strict(text)), moves, "{text}");
    }
}

#[test]
fn what_looks_like_a_move_and_is_none_is_a_problem() {
    let numeric = [
        "19_23",
        "19/23",
        "19>23",
        "19=23",
        "19--23",
        "19->23",
        "19→23",
        "19~23",
        "19 23",
        "19,23",
        "19.23",
        "K19-23",
        "l9-23",
        "1l-17",
        "2O-24",
        "712",
        "x23",
        "१९-२३",
        "19-2३3",
        "19一23",
        "19 to 23",
        "19 ~ 23",
        "best:19-23",
        "[19-23]",
    ];
    let algebraic = [
        "f6_e5", "f6 e5", "e5", ":e5", "fe", "f:e", "f6-e", "fe5best", "f e5", "Kf6-e5", "ф6-е5",
        "f:", "FE", "f : e",
    ];
    let cases = (numeric.map(|text| ("32-28", text)).into_iter())
        .chain(algebraic.map(|text| ("c3-d4", text)));
    for (first, text) in cases {
        for file in [
            format!("[A \"\"] 1. {first} {text} *"),
            format!("[A \"\"] 1. {first} {{a}} {text}! 1-0"),
            format!("[A \"\"] 1. {text} *"),
        ] {
            let replays = |record: Record| record.replay(None).is_ok();
            assert!(!read(&file).remove(0).is_ok_and(replays), "{file}");
        }
    }
}

#[test]
fn a_game_without_numbers_cannot_vanish_whole() {
    for moves in ["32 28 19 23", "cd fe", "32_28"] {
        assert!(read(format!("[A \"\"] {moves} *"))[0].is_err(), "{moves}");
    }
    assert_eq!(one("[A \"\"] 101 White wins. 32-28 *").moves().count(), 1);
}

#[test]
fn prose_and_figures_among_the_moves_are_still_comments() {
    for remark in [
        "0.35",
        "(1.20)",
        "+0.5",
        "de zet",
        "a fine move",
        "in 1950",
        "see diagram 12",
        "Var. A-1",
        "[see diagram]",
        "12 minutes",
        "the weak d4 square",
    ] {
        for moves in ["32-28 {} 19-23", "c3-d4 {} f6-e5"] {
            let record = one(format!("[A \"\"] 1. {} *", moves.replace("{}", remark)));
            assert_eq!(record.to_game().unwrap().plies(), 2, "{remark}");
        }
    }
}

#[test]
fn any_unquoted_tag_is_a_tag() {
    let header = "[WhiteRating 2000]\n[Event Open 's-Gravenhage]\n[White O'Neil, A]\n\
                  [WhiteTime 1.20]\n[BlackTime 1:05]\n[Url http://a.b/c]\n[Round: 3]\n[Empty ]\n";
    let records = games(format!("{header}\n1. 32-28 19-23 2-0\n").repeat(2));
    let values = Vec::from_iter(records[1].tags().iter().map(|tag| tag.value()));
    let expected = "2000|Open 's-Gravenhage|O'Neil, A|1.20|1:05|http://a.b/c|3||2-0";
    assert_eq!((records.len(), values.join("|")), (2, expected.into()));
    assert_eq!(records[0], records[1]);
    assert_eq!(movetext(&records[0]), "1. 32-28 19-23 *");
}

#[test]
fn a_result_that_contradicts_the_board_is_warned_of() {
    let game = |tags, result| format!("{tags} [Result \"{result}\"] *");
    let won = "[GameType \"20\"] [FEN \"B:W23:B\"]";
    for (result, expected) in [("2-0", &[][..]), ("0-2", &[Conflict]), ("1-1", &[Conflict])] {
        assert_eq!(warnings(&game(won, result)), expected);
        assert_eq!(strict(&game(won, result)).tag("Result"), Some(result));
    }

    let english = "[GameType \"21\"] [FEN \"W:W22:B18\"] 1. 22x15 2-0";
    assert_eq!(warnings(english), [Conflict]);
    for record in [one(english), strict(english)] {
        assert_eq!(record.replay(None).unwrap().winner(), Some(Color::White));
    }
    assert_eq!(strict(english).tag("Result"), Some("0-1"));
}

#[test]
fn the_player_who_starts_keeps_the_first_move_and_the_win() {
    for (tags, moves) in [
        ("[GameType \"21,W,8,8,N2,0\"]", "22-18 11-15"),
        ("[GameType \"21\"]", "c3-d4 b6-c5"),
        ("[GameType \"21,W,8,8,N1,0\"]", "22-18 11-15"),
        ("", "22-18 11-15"),
    ] {
        let text = format!("[White \"A\"] [Black \"B\"] {tags} 1. {moves} 1-0");
        for record in [
            one(&text),
            strict(&text),
            strict(&strict(&text).to_string()),
        ] {
            let replay = record.replay(None).unwrap();
            assert_eq!(replay.variant().to_string(), "english+white-starts");
            assert_eq!(replay.result(), Some(GameResult::Win(Color::White)));
            assert_eq!(replay.player(replay.game().start().turn()), Some("A"));
        }
        assert!(movetext(&strict(&text)).starts_with("1. 22-18"));
    }
    let set_up = "[GameType \"21,W\"] [Variant \"Suicide\"] [FEN \"W:W30:B1\"] 1-0";
    let winner = |record: Record| record.replay(None).unwrap().winner();
    assert_eq!(
        [one(set_up), strict(set_up)].map(winner),
        [Some(Color::White); 2]
    );
    let black_starts = strict("[GameType \"20,B,10,10,N2,0\"] 1. 19-23 *");
    assert_eq!(black_starts.tag("GameType"), Some("20,B,10,10,N1,0"));

    // A wrong start colour, and the house rule in a Variant tag, mean what they always have.
    for (tags, moves, expected) in [
        ("[GameType \"21,W,8,8,N1,0\"]", "11-15", &[][..]),
        (
            "[GameType \"21\"] [Variant \"english+white-starts\"]",
            "22-18",
            &[],
        ),
    ] {
        let record = one(format!("{tags} 1. {moves} 1-0"));
        let replay = record.replay(None).unwrap();
        assert_eq!(replay.winner(), Some(Color::Black));
        assert_eq!(kinds(replay.warnings()), expected);
    }
}

#[test]
fn another_board_size_is_refused() {
    for (tags, size) in [
        ("[GameType \"20,W,12,12,N2,0\"]", "12x12"),
        (
            "[GameType \"25,W,10,8,A0,0\"] [Variant \"Russian\"]",
            "10x8",
        ),
    ] {
        let error = one(format!("{tags} *")).to_game().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnsupportedRules);
        assert!(error.reason().contains(size), "{error}");
    }
}

#[test]
fn names_of_rules() {
    for (tags, moves, rules) in [
        ("[GameType \"99\"] [FEN \"W:W32:B18\"]", "", "international"),
        (
            "[Variant \"Suicide\"] [GameType \"21\"]",
            "11-15",
            "giveaway",
        ),
        (
            "[Variant \"Losing draughts\"]",
            "32-28",
            "international+giveaway",
        ),
        (
            "[Variant \"Russian (give-away)\"]",
            "c3-d4",
            "russian+giveaway",
        ),
        ("[Variant \"Поддавки\"]", "c3-d4", "russian+giveaway"),
    ] {
        let text = format!("{tags} {moves} *");
        assert_eq!(
            strict(&text).to_game().unwrap().variant(),
            rules.parse().unwrap()
        );
        assert_eq!(warnings(&text), [], "{text}");
    }
    assert_eq!(
        warnings("[Variant \"Quantum\"] [GameType \"21\"] *"),
        [Skipped]
    );
    assert_eq!(
        warnings("[Variant \"Quantum\"] 11-15 *"),
        [Skipped, AssumedRules]
    );
}

#[test]
fn without_tags_the_error_is_still_the_real_one() {
    for (fen, kind) in [
        ("W:W30:B25,26,17,18", ErrorKind::AmbiguousMove),
        ("W:W30", ErrorKind::BadPosition),
    ] {
        let error = one(format!("[FEN \"{fen}\"] 1. 30x14 *"))
            .to_game()
            .unwrap_err();
        assert_eq!(error.kind(), kind);
        assert!(!error.reason().contains("no rule set"), "{error}");
    }
}

#[test]
fn a_doubled_side_means_the_second() {
    let text = "[GameType \"20\"] [FEN \"W:B:W31:B20\"] 1... 20-25 *";
    assert_eq!(warnings(text), [Repaired]);
    assert_eq!(strict(text).tag("FEN"), Some("B:W31:B20"));
}

#[test]
fn a_list_of_fens_is_a_list_of_set_ups() {
    let file = "\u{feff}W:W31-50:B1-20\r\nW:W31-50:B1-20\n\nb:W28, 31:B1. {easy}\nW:W31:B20 1. 31-27\nW:W46:B5";
    let records = games(file);
    let plies = records
        .iter()
        .map(|record| record.to_game().unwrap().plies());
    let plies = Vec::from_iter(plies.take(2));
    assert_eq!((records.len(), plies), (5, vec![0, 0]));
    let problem = records[2].replay(Variant::INTERNATIONAL).unwrap();
    assert_eq!(problem.game().position().fen(), "B:W28,31:B1");
    assert_eq!(records[3].moves().count(), 1);
    assert!(
        records[..3]
            .iter()
            .all(|record| record.warnings().is_empty())
    );
    assert_eq!(one("1. cd4\nb:b4 *").moves().count(), 2);
}

#[test]
fn chinese_is_intact_at_any_length() {
    let gbk: Encoding = "gbk".parse().unwrap();
    let sentence = "白方在这里选择了中心平稳的走法，黑方必须小心应对。";
    for (start, repeats) in [("", 1), ("", 5), ("a", 5), ("", 400), ("a", 3000)] {
        let text = format!("1. 32-28 {{{start}{}}} *", sentence.repeat(repeats));
        assert_eq!(one(gbk.encode(&text).unwrap()), one(&text), "{repeats}");
    }
}

#[test]
fn cyrillic_look_alikes_replay_in_the_old_encodings() {
    for encoding in [Encoding::WINDOWS_1251, Encoding::CP866] {
        for game in [
            "1. с3-d4 f6-е5 2. d4:f6 g7:е5 *\n",
            "1.а3-b4 *\n",
            "32-28 19-23 28х19 *\n",
        ] {
            for repeats in [1, 100] {
                let bytes = encoding.encode(&game.repeat(repeats)).unwrap();
                let mut reader = draughts_pdn::Reader::new(&bytes[..]).with_encoding(encoding);
                assert_eq!(
                    reader.next().unwrap().unwrap(),
                    one(game),
                    "{encoding}: {game}"
                );
            }
        }
    }
}

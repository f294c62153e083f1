//! Choosing the rules, and playing the moves.

use draughts_core::{Color, Variant};
use draughts_pdn::WarningKind::{AssumedRules, Conflict, Incomplete, Repaired, SettledMove};
use draughts_pdn::{Error, ErrorKind, WarningKind};

use crate::{games, kinds, movetext, one};

/// The man on 6 can reach 22 over 9 and 17, or over 10 and 18.
const TWO_WAYS: &str = "[GameType \"21\"] [FEN \"B:W9,10,17,18,32:B6\"]";

/// The strict form of a game's moves, and the warnings of replaying it.
#[track_caller]
fn replayed(text: &str) -> (String, Vec<WarningKind>) {
    let record = one(text);
    let mut replay = record.replay(None).unwrap();
    assert!(replay.check_variations().is_empty(), "{text}");
    (movetext(&replay.to_strict()), kinds(replay.warnings()))
}

#[track_caller]
fn refused(text: &str) -> Error {
    one(text).replay(None).unwrap_err()
}

#[test]
fn tags_name_the_rules() {
    let cases = [
        (r#"[GameType "20,W,10,10,N1,0"]"#, "international"),
        (r#"[gametype " 21 "]"#, "english"),
        (r#"[GameType "25"] [Variant "Standard"]"#, "russian"),
        (r#"[GameType "30"]"#, "turkish"),
        (r#"[GameType "98"]"#, "international+giveaway"),
        (r#"[GameType "Russian draughts"]"#, "russian"),
        (r#"[Variant "American/English"]"#, "english"),
        (r#"[Variant "Antidraughts"]"#, "international+giveaway"),
        (
            r#"[GameType "25"] [Variant "Giveaway"]"#,
            "russian+giveaway",
        ),
        (
            r#"[GameType "21"] [Variant "English+huffing"]"#,
            "english+huffing",
        ),
    ];
    for (tags, rules) in cases {
        let record = one(format!("{tags} *"));
        let replay = record.replay(None).unwrap();
        assert_eq!(replay.variant(), rules.parse().unwrap(), "{tags}");
        assert_eq!((replay.is_assumed(), replay.warnings()), (false, &[][..]));
    }
}

#[test]
fn the_caller_comes_before_the_tags() {
    for number in [20, 27] {
        let record = one(format!("[GameType \"{number}\"] 1. c3-d4 *"));
        let replay = record.replay(Variant::RUSSIAN).unwrap();
        assert_eq!(kinds(replay.warnings()), [Conflict]);
    }
    let wrong_number = refused("[GameType \"20\"] 1. c3-d4 f6-e5 *");
    assert!(wrong_number.reason().ends_with("replays as russian"));
}

#[test]
fn games_that_we_do_not_play_are_named() {
    let cases = [
        ("GameType \"27,W,12,12,N2,0\"", "Canadian"),
        ("GameType \"77\"", "`77`"),
        ("Variant \"Spantsiretti draughts\"", "Spantsiretti"),
        ("Variant \"english+teleport\"", "teleport"),
    ];
    for (tag, name) in cases {
        let error = refused(&format!("[Event \"\"]\n[{tag}] 1. 11-15 *"));
        assert_eq!(
            (error.kind(), error.line()),
            (ErrorKind::UnsupportedRules, Some(2))
        );
        assert!(error.reason().contains(name), "{error}");
    }
}

#[test]
fn without_tags_the_moves_tell_the_rules() {
    let cases = [
        ("11-15 *", Variant::ENGLISH),
        ("32-28 *", Variant::INTERNATIONAL),
        ("c3-d4 *", Variant::RUSSIAN),
        ("d3-d4 *", Variant::TURKISH),
        ("[FEN \"W:W22:B1.\"] c3-d4 *", Variant::RUSSIAN),
        ("[FEN \"W:W50:B1\"] *", Variant::INTERNATIONAL),
    ];
    for (text, variant) in cases {
        let record = one(text);
        let replay = record.replay(None).unwrap();
        assert_eq!((replay.variant(), replay.is_assumed()), (variant, true));
        assert_eq!(kinds(replay.warnings()), [AssumedRules]);
    }

    let several = refused("[FEN \"W:W30:B1\"] 30-25 *");
    assert_eq!(several.kind(), ErrorKind::UnknownRules);
    assert!(several.reason().contains("english or international"));
    let none = refused("32-28 19-23 28-22 *");
    assert_eq!(
        (none.kind(), none.ply()),
        (ErrorKind::UnknownRules, Some(3))
    );
    assert!(none.reason().contains("name the variant"));
}

#[test]
fn a_game_without_moves_takes_the_rules_of_its_file() {
    let forfeit = "[White \"absent\"] 1. 0-1\n";
    let records = games(format!("{forfeit} 1. c3-d4 * {forfeit} [A \"\"] 1. - - *"));
    let variants = records.iter().map(|r| Some(r.replay(None).ok()?.variant()));
    let russian = Some(Variant::RUSSIAN);
    assert!(variants.eq([russian; 4]));
}

#[test]
fn an_error_says_where_and_why() {
    let records = games("32-28 *\n[GameType \"21\"]\n[FEN \"B:W22,30:B1,10\"]\n10-15 22-18\n1-5 *");
    assert_eq!(
        records[1].replay(None).unwrap_err().to_string(),
        "game 2, line 5: ply 3, `1-5`: a capture is compulsory: 15x22 (position B:W18,30:B1,15)"
    );
    let error = refused("[GameType \"21\"]\n[FEN \"W:W40:B1\"] *");
    assert_eq!(
        (error.kind(), error.line()),
        (ErrorKind::BadPosition, Some(2))
    );
}

#[test]
fn moves_are_matched_whatever_their_separator() {
    let (moves, _) = replayed("11x15 22:18 15-22 *");
    assert_eq!(moves, "1. 11-15 22-18 2. 15x22 *");
    let (moves, _) = replayed("cd4 FE5 d4f6 g7xe5 *");
    assert_eq!(moves, "1. c3-d4 f6-e5 2. d4:f6 g7:e5 *");
}

#[test]
fn playstrategy_is_mirrored_and_takes_one_jump_a_token() {
    let tags = "[Variant \"American/English\"] [FEN \"B:W14,23,32:B1,9\"]";
    let (moves, warnings) = replayed(&format!("{tags} 1. g3xe5 e5xc7 2. b8xd6 g1-h2 *"));
    assert_eq!((&*moves, warnings), ("1. 9x27 32x23 2. 1-5 *", vec![]));
    let (moves, _) = replayed("[Variant \"American/English\"] 1. c3-d4 b6-c5 *");
    assert_eq!(moves, "1. 11-15 24-19 *");
    let (moves, _) = replayed("[GameType \"21\"] 1. f6-e5 *");
    assert_eq!(moves, "1. 11-15 *");
    let (moves, warnings) = replayed(&format!("{tags} 1. 9x18 18x27! *"));
    assert_eq!((&*moves, warnings), ("1. 9x27! *", vec![Repaired]));
}

#[test]
fn the_following_moves_settle_an_ambiguous_capture() {
    let (moves, warnings) = replayed(&format!("{TWO_WAYS} 6x22 32-28 22-26 10-7 *"));
    assert_eq!(moves, "1. 6x13x22 32-28 2. 22-26 10-7 *");
    assert_eq!(warnings, [SettledMove]);
    assert_eq!(
        replayed(&format!("{TWO_WAYS} 6x22 9-5 *")).0,
        "1. 6x15x22 9-5 *"
    );

    let error = refused(&format!("{TWO_WAYS} 6x22 32-28 *"));
    assert_eq!(error.kind(), ErrorKind::AmbiguousMove);
    assert!(error.reason().contains("6x13x22") && error.reason().contains("6x15x22"));
}

#[test]
fn positions() {
    let english = |rest: &str| replayed(&format!("[GameType \"21\"] {rest} *"));
    assert_eq!(english("[FEN \"?:W30:B1\"] 1-5").0, "1. 1-5 *");
    assert_eq!(english("[FEN \"?:W30:B1\"] 30-25").0, "1... 30-25 *");
    assert_eq!(
        english("[FEN \"W:W2:B12.\"] 2-6"),
        ("1... 2-6 *".into(), vec![WarningKind::Crowned])
    );
    assert_eq!(english("/FEN \"B:W30:B1\"/ 1-5").1, []);

    let (moves, warnings) = english("11-15 /FEN \"B:B1-2:W30\"/ 1-5 /FEN \"B::\"/ 5-9");
    let expected = "1. 11-15 /FEN \"B:W30:B1,2\"/ 2. 1-5 /FEN \"B:W30:B2,5\"/ 3. 5-9 *";
    assert_eq!((&*moves, warnings), (expected, vec![Incomplete]));
}

#[test]
fn a_game_is_legal_as_far_as_its_first_unknown_move() {
    let (moves, warnings) = replayed("[GameType \"20\"] 1. 32-28 - 2. 1-50 {odd} *");
    assert_eq!(moves, "1. 32-28 {- 1-50 \"odd\"} *");
    assert_eq!(warnings, [Incomplete]);
}

#[test]
fn play_goes_on_past_a_draw_that_nobody_claimed() {
    let shuffle = "1-5 32-28 5-1 28-32 ".repeat(30);
    let record = one(format!(
        "[GameType \"21\"] [FEN \"B:WK32:BK1\"] {shuffle} 1-6 *"
    ));
    assert_eq!(record.to_game().unwrap().history().len(), 121);
    let one_each = one("[GameType \"30\"] [FEN \"W:Wa2:Bh7\"] a2-a3 h7-h6 *");
    assert_eq!(one_each.to_game().unwrap().history().len(), 2);
}

#[test]
fn any_line_of_the_tree_replays() {
    let record = one("32-28 19-23 (18-23 38-32 (37-32 23-29) 12-18) (17-22) 28x19 *");
    let replay = record.replay(None).unwrap();
    let cases: [(&[usize], &str); 4] = [
        (&[], "32-28 19-23 28x19"),
        (&[0], "32-28 18-23 38-32 12-18"),
        (&[0, 0], "32-28 18-23 37-32 23-29"),
        (&[1], "32-28 17-22"),
    ];
    for (path, moves) in cases {
        let expected = one(moves).to_game().unwrap();
        assert_eq!(
            replay.variation(path).unwrap().history(),
            expected.history()
        );
    }
    assert_eq!(
        replay.variation(&[1, 0]).unwrap_err().kind(),
        ErrorKind::NoSuchVariation
    );
}

#[test]
fn a_variation_may_go_on_from_its_move() {
    let (moves, warnings) = replayed("[GameType \"20\"] 32-28 (18-23) 19-23 *");
    assert_eq!(moves, "1. 32-28 (1. 32-28 18-23) 1... 19-23 *");
    assert_eq!(warnings, [Repaired]);
}

#[test]
fn a_bad_variation_leaves_the_main_line_legal() {
    let record = one("32-28\n(33-29 1-50 2-8) 19-23 *");
    let mut replay = record.replay(None).unwrap();
    let errors = replay.check_variations();
    let found: Vec<_> = errors
        .iter()
        .map(|e| (e.line(), e.ply(), e.token()))
        .collect();
    assert_eq!(found, [(Some(2), Some(2), Some("1-50"))]);
    assert_eq!(
        replay.variation(&[0]).unwrap_err().kind(),
        ErrorKind::IllegalMove
    );

    let strict = replay.to_strict();
    assert_eq!(
        movetext(&strict),
        "1. 32-28 (1. 33-29 {1-50 2-8}) 1... 19-23 *"
    );
    assert_eq!(kinds(strict.warnings()), [Incomplete]);
}

#[test]
fn in_english_one_nil_is_a_win_for_black() {
    let winner = |text| one(text).replay(None).unwrap().winner();
    assert_eq!(winner("11-15 1-0"), Some(Color::Black));
    assert_eq!(winner("11-15 0-2"), Some(Color::White));
    assert_eq!(winner("32-28 1-0"), Some(Color::White));
    assert_eq!(winner("32-28 0-0"), None);
}

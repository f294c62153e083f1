//! Each form that files hold, read without rules.

use draughts_pdn::WarningKind::{Conflict, Repaired, Skipped};
use draughts_pdn::{ErrorKind, Item, Record, StatedResult, WarningKind};

use crate::{games, kinds, movetext, one, read};

/// Checks each text against its tidy form and its warnings, and that the tidy form reads back.
#[track_caller]
fn assert_reads(cases: &[(&str, &str)], warnings: &[WarningKind]) {
    for (text, tidy) in cases {
        let record = one(text);
        assert_eq!(movetext(&record), *tidy, "{text}");
        assert_eq!(kinds(record.warnings()), warnings, "{text}");
        assert_eq!(one(record.to_string()), record, "{text}");
    }
}

#[test]
fn moves() {
    let cases = [
        ("06-11 1- 7 20x 9 32 - 28", "1. 6-11 1-7 2. 20x9 32-28 *"),
        ("29X29 9x18x25 1-18 2-\n7", "1. 29x29 9x18x25 2. 1-18 2-7 *"),
        ("E3-D4 a3b4 ed4 c3:e5:g7", "1. e3-d4 a3b4 2. ed4 c3:e5:g7 *"),
        ("32–28 19—23 28×19", "1. 32-28 19-23 2. 28x19 *"),
        ("с3-d4 е5хс3", "1. c3-d4 e5xc3 *"),
        ("[A \"\"] 1. 3228 0611", "1. 32-28 6-11 *"),
    ];
    assert_reads(&cases, &[]);
}

#[test]
fn numbers_and_unknown_moves() {
    let cases = [
        ("1.33-29 1...19-23 02. 35-30", "1. 33-29 19-23 2. 35-30 *"),
        ("1 33-29 19-23 2 35-30", "1. 33-29 19-23 2. 35-30 *"),
        ("[FEN \"B:W32:B7\"] 1. ... 7-12", "1... 7-12 *"),
        ("[FEN \"B:W32:B7\"] 4… 7-12", "4... 7-12 *"),
        (
            "1. 33-29 {a} 1. ... 7-12 2. ... *",
            "1. 33-29 {a} 1... 7-12 *",
        ),
        ("1. - - 2. 33-29 - 3. ? 1-7", "1. - - 2. 33-29 - 3. - 1-7 *"),
        ("1. 33-29 ... 2. 35-30", "1. 33-29 - 2. 35-30 *"),
        ("1. 33-29 1-7 2. ... 7-12", "1. 33-29 1-7 2. - 7-12 *"),
    ];
    assert_reads(&cases, &[]);
}

#[test]
fn notes() {
    let cases = [
        ("32-28!? 19-23(?) $902", "1. 32-28!? 19-23(?) $902 *"),
        ("32-28 ! 19-23(?) !", "1. 32-28! 19-23(?!) *"),
        ("32-28{[%clock 0:01]}", "1. 32-28 {[%clock 0:01]} *"),
        ("32-28 % 1-0 [\n19-23", "1. 32-28 { 1-0 [} 1... 19-23 *"),
        ("32-28 {a{b} 1-7 {c}", "1. 32-28 {a&#123;b} 1... 1-7 {c} *"),
        (
            "32-28 19-23 (18-23 38-32 (37-32) 12-18) 28x19",
            "1. 32-28 19-23 (1... 18-23 2. 38-32 (2. 37-32) 2... 12-18) 2. 28x19 *",
        ),
        (
            "32-28 /FEN \"W:W28:B1\"/ 28-22",
            "1. 32-28 /FEN \"W:W28:B1\"/ 2. 28-22 *",
        ),
    ];
    assert_reads(&cases, &[]);
}

#[test]
fn repairs() {
    let cases = [
        ("32-28 {a{b}c} *", "1. 32-28 {a&#123;b&#125;c} *"),
        ("32-28 (or 33-29) *", "1. 32-28 {(or 33-29)} *"),
        ("1. 8-11Red lost. *", "1. 8-11 {Red lost.} *"),
        ("1. 8-11 - best *", "1. 8-11 {- best} *"),
        ("32-28 [%clk 1:23] *", "1. 32-28 {[%clk 1:23]} *"),
        ("32-28* 19-23 *", "1. 32-28 $7 1... 19-23 *"),
        ("32-28 (33-29 2-0) *", "1. 32-28 (1. 33-29 {2-0}) *"),
        (
            "Round 3, 10-12 May (2-0)\n1. 32-28 *",
            "{Round 3, 10-12 May (2-0)} 1. 32-28 *",
        ),
        ("10-12 May\n1. 32-28 *", "{10-12 May} 1. 32-28 *"),
        (
            "1. Championship 10-12\n[A \"\"] 1. 32-28 *",
            "{1. Championship 10-12} 1. 32-28 *",
        ),
        ("2024-01-05\n[A \"\"] 1. 32-28 *", "{2024-01-05} 1. 32-28 *"),
        ("Game one: 1. 32-28 *", "{Game one:} 1. 32-28 *"),
    ];
    assert_reads(&cases, &[Repaired]);
    let cases = [
        "1. 32-28,19-23 *",
        "1. 32-28 19-23 2. 0-2",
        "1. 32-28 - 19-23 *",
        "1. 32-28 ) 19-23 *",
        "1. 32-28 () 19-23 *",
        "1. 32-28 19-23 *\n[",
    ];
    assert_reads(&cases.map(|text| (text, "1. 32-28 19-23 *")), &[Skipped]);
}

#[test]
fn tags() {
    let cases = [
        (r#"[ Event   "a b" ]"#, "Event", "a b", false),
        (r#"[EVENT"a"]"#, "Event", "a", false),
        (r#"[fen "W:W1:B2"]"#, "FEN", "W:W1:B2", false),
        (r#"[Site "\"64\", [1]"]"#, "Site", r#""64", [1]"#, false),
        (r#"[Site "C:\new\\x"]"#, "Site", r"C:\new\\x", false),
        ("[Site \"two\nlines\"]", "Site", "two\nlines", false),
        (r#"[Site "C:\dir\"]"#, "Site", r"C:\dir\", true),
        (
            r#"[Site "the "64" club"]"#,
            "Site",
            r#"the "64" club"#,
            true,
        ),
        (r#"[Site "open]"#, "Site", "open", true),
        (r#"[Site shut here"]"#, "Site", "shut here", true),
        (r#"[Site "no bracket""#, "Site", "no bracket", true),
        ("[Round 3]", "Round", "3", true),
        ("[Site “curly”]", "Site", "curly", true),
        (r#"[White elo "2000"]"#, "WhiteElo", "2000", true),
    ];
    for (text, name, value, repaired) in cases {
        let record = one(format!("{text}\n[Black \"Bo\"]\n1. 32-28 *"));
        let tags: Vec<_> = record
            .tags()
            .iter()
            .map(|t| (t.name(), t.value()))
            .collect();
        assert_eq!(tags, [(name, value), ("Black", "Bo")], "{text}");
        assert_eq!(record.warnings().len(), usize::from(repaired), "{text}");
        assert_eq!(one(record.to_string()), record);
    }
}

#[test]
fn repeated_tags_are_kept_and_the_first_counts() {
    let record = one("[White \"a\"]\n[Date \"\"]\n[White \"b\"]\n1. 32-28 *");
    assert_eq!((record.tags().len(), record.tag("white")), (3, Some("a")));
    assert_eq!(kinds(record.warnings()), [Conflict]);
}

#[test]
fn results() {
    let cases = [
        (
            StatedResult::FirstPlayerWins,
            &["1-0", "2-0", "1:0", "1–0"][..],
        ),
        (StatedResult::SecondPlayerWins, &["0-1", "0-2", "0 - 1"]),
        (
            StatedResult::Draw,
            &["1-1", "1/2-1/2", "1/2:1/2", "½–½", "0.5-0.5"],
        ),
        (StatedResult::DoubleForfeit, &["0-0"]),
    ];
    for (result, forms) in cases {
        for form in forms {
            let tagged = format!("[Result \"{form}\"] 1. 1-18 *");
            for record in [one(format!("1. 1-18 {form}")), one(tagged)] {
                assert_eq!((record.result(), record.moves().count()), (Some(result), 1));
                assert_eq!(record.warnings(), []);
            }
        }
    }
    let differing = one("[Result \"1-0\"] 1. 32-28 0-1");
    assert_eq!(differing.result(), Some(StatedResult::FirstPlayerWins));
    assert_eq!(kinds(differing.warnings()), [Conflict]);

    let own_scoring = one("[Result \"4-6\"] 1. 32-28 4-6 2. 33-29 4-6\n");
    assert_eq!(movetext(&own_scoring), "1. 32-28 4-6 2. 33-29 *");
}

#[test]
fn where_games_end() {
    let cases = [
        "32-28 * 33-29 *",
        "1. 32-28*[A \"\"] 1. 33-29",
        "1. 32-28 1-0 * 1. 33-29",
        "[A \"\"] 1. 32-28 [A \"\"] 1. 33-29",
        "1. 32-28 19-23 2. 28x19\n1. 33-29",
        "[Event \"a\"]\n[Site \"\"]\n\n[Event \"b\"]\n[Site \"\"]",
        "[FEN \"W:W30:B1\"]\n[FEN \"W:W31:B1\"]",
        "[A \"\"] 1. 32-28 *\nNext: boards 10-12\n[\n[A \"\"] 1. 33-29 *\nThe end",
    ];
    for text in cases {
        assert_eq!(games(text).len(), 2, "{text}");
        assert!(text.parse::<Record>().is_err());
    }
    let cut_short = one("[Result \"1-0\"] 1. 32-28");
    assert_eq!(kinds(cut_short.warnings()), [Repaired]);
}

#[test]
fn comments_between_games_are_kept() {
    let records = games("{a} [A \"\"] 32-28 * {b}\n{c}\n[A \"\"] 33-29 *\n{d}");
    assert_eq!(movetext(&records[0]), "{a} 1. 32-28 {b} *");
    assert_eq!(movetext(&records[1]), "{c} 1. 33-29 {d} *");
    assert_eq!(records[1].items()[0], Item::Comment("c".into()));
}

#[test]
fn a_broken_game_does_not_end_the_file() {
    let cases = [
        ("1. 32-28 {never closed *", "{never closed *"),
        ("1. 32-28 (1. 33-29 *", "("),
        ("1. 32-28 19- 2. 28x19 *", "19-"),
        ("1. 32-28 19-234 *", "19-234"),
        ("1. c3-d4 z9-e5 *", "z9-e5"),
    ];
    for (moves, token) in cases {
        let good = "[A \"good\"]\n1. 32-28 {fine} *\n";
        let results = read(format!("{good}[A \"bad\"]\n{moves}\n{good}"));
        let [Ok(first), Err(error), Ok(third)] = &results[..] else {
            panic!("{moves}: {results:#?}");
        };
        assert_eq!((first, third.number()), (third, Some(3)));
        assert_eq!(
            (error.kind(), error.game(), error.line(), error.token()),
            (ErrorKind::Syntax, Some(2), Some(4), Some(token))
        );
    }
}

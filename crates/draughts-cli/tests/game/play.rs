//! Two people at one terminal.

use std::io::Write;
use std::process::Stdio;

use crate::{assert_says, common, play};

const HUFFING: &[&str] = &["--variant", "english+huffing", "--fen", "B:W18,30:B1,14"];

#[test]
fn the_example_move_works_in_every_rule_set() {
    for variant in ["english", "international", "russian", "turkish", "giveaway"] {
        let greeting = play(&["--variant", variant], "");
        assert!(!greeting.contains('\x1b'));
        let example = greeting
            .split_once("as in ")
            .unwrap()
            .1
            .split_once('.')
            .unwrap()
            .0;
        let text = play(
            &["--variant", variant],
            &format!("{example}\nhelp\nresign\n"),
        );
        assert_says(
            &text,
            &[&format!("played {example}."), "You win by", "resigned."],
        );
    }
}

#[test]
fn a_wrong_move_gets_its_reason_and_another_try() {
    let text = play(
        &[],
        "11-18\nhello\n\n1\n11\n11 to 15\n22 18\n9-13\n15-22\ndraw\n",
    );
    assert_says(
        &text,
        &[
            "the piece on 11 cannot reach 18",
            "`hello` is not a move or a command",
            "the piece on 1 has no move",
            "That piece can play 11-15  11-16",
            "Black played 11-15.",
            "You must capture: 15x22",
            "a capture is compulsory",
            "Black played 15x22, taking 18.",
            "Draw: by agreement.",
        ],
    );
}

#[test]
fn undo_and_redo_and_the_way_back_in() {
    let text = play(
        &[],
        "undo\n11-15\n24-20\nUNDO\nundo\nredo\nhistory\nmoves\n",
    );
    assert_says(
        &text,
        &[
            "no move to take back",
            "White> \n11-15\n",
            "21-17",
            r#"--variant english --moves "11-15""#,
        ],
    );
}

#[test]
fn an_oversight_can_be_huffed_or_demanded() {
    let text = play(HUFFING, "huff\n1-5\nhuff 5\nhuff 14\nundo\ndemand\n1-6\n");
    assert_says(
        &text,
        &[
            "no capture has just been overlooked",
            "A capture was overlooked: `huff 14`",
            "must be the one on 14",
            "White huffed the piece on 14.",
            "White demanded the capture",
            "a capture is compulsory: 14x23",
        ],
    );
}

#[test]
fn a_game_that_an_oversight_ended_waits_for_the_opponent() {
    let args = [
        "--variant",
        "english+huffing",
        "--fen",
        "B:W6,29:B1,2,21,22",
    ];
    assert_says(
        &play(&args, "21-25\nhuff 1\n"),
        &["Black wins", "`accept`", "huffed", "unfinished"],
    );
    assert!(!play(&args, "21-25\naccept\nhuff 1\n").contains("huffed"));
}

#[test]
fn draw_claims_a_draw_where_there_is_one() {
    let input = "32-27\n1-6\n27-32\n6-1\n".repeat(2) + "draw\n";
    let text = play(&["--fen", "W:WK32:BK1", "--claim-only"], &input);
    assert_says(&text, &["may be claimed", "Draw: threefold repetition."]);
}

#[test]
fn stray_bytes_and_endless_lines_are_only_wrong_moves() {
    let mut command = common::command(&["play"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let input = [
        b"\xff\x1b[2J\n".as_slice(),
        &[b'1'; 50_000],
        b"\n11-15\r\nresign",
    ]
    .concat();
    child.stdin.take().unwrap().write_all(&input).unwrap();
    let text = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(!text.contains('\x1b'));
    assert_says(
        &text,
        &[
            "cannot read",
            "very long line",
            "played 11-15",
            "Black wins",
        ],
    );
}

#[test]
fn a_balloted_opening_cannot_be_taken_back() {
    for variant in ["english", "international", "turkish"] {
        let args = ["--ballot", "--seed", "3", "--variant", variant];
        let text = play(&args, "undo\n");
        assert_says(
            &text,
            &["played", "played", "played", "no move to take back"],
        );
        assert_eq!(text, play(&args, "undo\n"));
    }
}

#[test]
fn a_move_may_be_typed_as_a_game_file_has_it() {
    let said = play(&[], "1. 11 - 15!\n2218 {bold}\n2. 15*22 1-0\nhistory\n");
    assert_says(&said, &["11-15 22-18 15x22"]);
}

#[test]
fn every_rule_set_is_offered_explained_and_played() {
    let offered = crate::common::run(&["play", "--help"]).stdout;
    for rules in draughts_core::Variant::PRESETS {
        let name = rules.to_string();
        assert!(offered.contains(&name), "{name}");
        let first = draughts_core::Position::new(*rules)
            .move_texts()
            .remove(0)
            .1;
        let said = play(&["--variant", &name], &format!("{first}\n"));
        assert_says(
            &said,
            &[&format!("{} played {first}.", rules.first_mover())],
        );
    }
    for (name, phrase) in [
        ("italian", "A man cannot capture a king."),
        ("frisian", "along rows and columns"),
        ("thai", "lands directly behind"),
        ("breakthrough", "The first side to get a king wins."),
    ] {
        assert_says(&play(&["--variant", name], "help\n"), &[phrase]);
    }
}

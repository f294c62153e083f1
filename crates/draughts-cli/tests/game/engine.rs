//! The engine as an opponent and as an adviser.

use crate::common::run;
use crate::{assert_says, play};

#[test]
fn it_replies_and_undo_takes_back_both_moves() {
    let text = play(&["--engine", "easy"], "11-15\nundo\nhistory\n");
    assert_says(
        &text,
        &[
            "Black played 11-15.",
            "The easy engine (White) played",
            "No move has been played.",
        ],
    );
}

#[test]
fn it_can_move_first_in_every_rule_set() {
    for (variant, side) in [
        ("english", "white"),
        ("giveaway", "white"),
        ("international", "black"),
        ("russian", "black"),
        ("turkish", "black"),
    ] {
        let text = play(
            &["--engine", "--variant", variant, "--side", side],
            "undo\nresign\n",
        );
        assert_says(
            &text,
            &["medium", "played", "no move to take back", "medium", "wins"],
        );
    }
}

#[test]
fn an_unknown_strength_or_side_lists_the_known_ones() {
    for (args, known) in [
        (["play", "--engine", "best"], "beginner"),
        (["play", "--side", "red"], "white"),
    ] {
        let refused = run(&args);
        assert_eq!(refused.code, 2);
        assert_says(&refused.stderr, &[known]);
    }
}

#[test]
fn it_huffs_unless_that_would_lose() {
    let against = |variant| {
        play(
            &["--engine", "--variant", variant, "--fen", "B:W18,30:B14"],
            "14-17\n",
        )
    };
    assert_says(
        &against("english+huffing"),
        &["huffed the piece on 17", "(White) wins"],
    );
    assert!(!against("giveaway+huffing").contains("huffed"));
}

#[test]
fn it_takes_a_draw_only_when_it_is_not_ahead() {
    let offer = |fen| play(&["--engine", "--fen", fen], "resign white\ndraw\n");
    assert_says(&offer("B:WK32,K31,K30:BK1"), &["Not possible", "declines"]);
    assert_says(&offer("B:WK32:BK1,K2,K3"), &["Draw: by agreement"]);
}

#[test]
fn a_hint_finds_the_win() {
    assert_says(
        &play(&["--fen", "W:WK30,22:BK29"], "hint\n"),
        &["Try ", "(win in 1 ply)"],
    );
}

#[test]
fn the_engine_opens_from_a_book() {
    let book = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&book, "1. 9-13 21-17 0-1  1. 9-13 22-18 1-0  1. 32-28 *").unwrap();
    let args = [
        "--engine",
        "beginner",
        "--book",
        book.path().to_str().unwrap(),
    ];
    for _ in 0..3 {
        assert_says(&play(&args, "9-13\n"), &["(White) played 21-17"]);
    }
    let other_rules = crate::common::run(&[&["play", "--variant", "turkish"], &args[..]].concat());
    assert!(other_rules.code == 1 && other_rules.stderr.contains("no games of turkish"));
}

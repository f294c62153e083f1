//! The stated caps, and input that is built to be slow.

use std::io::{self, Read};

use draughts_pdn::limits::{MAX_GAME_BYTES, MAX_NESTING, MAX_TOKEN_BYTES};
use draughts_pdn::{ErrorKind, Reader};

use crate::{one, read};

/// Checks that a game is refused for its size and that its neighbours are not.
#[track_caller]
fn assert_refused(game: &str, reason: &str) {
    let results = read(format!("1. 32-28 *\n{game}\n[Event \"next\"] 1. 33-29 *"));
    let [Ok(_), Err(error), Ok(next)] = &results[..] else {
        panic!("{} results", results.len());
    };
    assert_eq!((error.kind(), error.game()), (ErrorKind::Limit, Some(2)));
    assert!(error.reason().contains(reason), "{error}");
    assert!(error.to_string().len() < 200);
    assert_eq!((next.tag("Event"), next.number()), (Some("next"), Some(3)));
}

#[test]
fn tokens() {
    let fill = |length| "x".repeat(length);
    let longest = one(format!("1. 32-28 {{{}}} *", fill(MAX_TOKEN_BYTES - 2)));
    assert_eq!(longest.items().len(), 2);
    for text in [fill(MAX_TOKEN_BYTES + 1), fill(5 * MAX_TOKEN_BYTES)] {
        assert_refused(&format!("1. 32-28 {{{text}}} *"), "256 KiB");
        assert_refused(&format!("1. 32-28 {text} *"), "256 KiB");
        assert_refused(&format!("[A \"{text}\"]\n[B \"\"] 1. 32-28 *"), "256 KiB");
    }
}

#[test]
fn games() {
    let moves = "32-28 ".repeat(MAX_GAME_BYTES / 6 + 10);
    assert_refused(&format!("[A \"\"] {moves} *"), "4 MiB");
}

#[test]
fn nesting() {
    let nested = |depth| {
        let (open, close) = ("(1. 32-28 ".repeat(depth), ")".repeat(depth));
        format!("1. 32-28 {open}{close} *")
    };
    let deepest = one(nested(MAX_NESTING));
    assert_eq!(one(deepest.to_string()), deepest);
    assert_refused(&nested(MAX_NESTING + 1), "200 deep");
    assert_refused(&nested(100_000), "200 deep");
}

#[test]
fn an_endless_game_is_refused_without_reading_to_its_end() {
    for byte in *b"({x!\0" {
        let endless = "1. 32-28 19-23 2. 28x19 "
            .as_bytes()
            .chain(io::repeat(byte));
        let error = Reader::new(endless).next().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
    }
}

/// Each of these would take minutes if a scanner started afresh at every repeat.
#[test]
fn repeated_openers_are_read_in_one_pass() {
    let pieces = [
        "{{}",
        "(a ",
        "[",
        "[a ",
        "[A \"",
        "[Event ] ",
        "/FEN ",
        "1- ",
        "- ",
        "[%",
        "! ",
        "1. ",
        "[a 'x ",
        "\nW:W1",
        "1*",
    ];
    for piece in pieces {
        let text = format!("1. 32-28 {}\n\n*\n[Z \"\"] *", piece.repeat(100_000));
        let results = read(text);
        let last = results.last().unwrap().as_ref().unwrap();
        assert_eq!(last.tag("Z"), Some(""), "{piece}");
        assert!(results.iter().flatten().all(|r| r.warnings().len() <= 101));
    }
}

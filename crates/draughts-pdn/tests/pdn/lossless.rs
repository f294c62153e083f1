//! Reading and writing a file keeps every word of it, and what is written reads back.

use std::collections::HashMap;

use draughts_core::{Color, Game, Variant};
use draughts_pdn::{ErrorKind, Item, Reader, Record};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::read;

/// What a program that tidies a file writes.
pub(crate) fn rewritten(file: &[u8]) -> String {
    let text = |game: Result<Record, draughts_pdn::Error>| match game {
        Ok(record) => {
            let strict = record.replay(None).map(|replay| replay.to_strict());
            strict.unwrap_or_else(|_| record.clone()).to_pdn().unwrap()
        }
        Err(error) => error.text().unwrap_or_default().to_owned(),
    };
    Vec::from_iter(Reader::new(file).map(text)).join("\n")
}

/// The words of `before` that `after` has fewer of. Moves, their numbers and results are spelt anew,
/// so a word has three letters, or is a year.
pub(crate) fn lost_words(before: &str, after: &str) -> Vec<String> {
    let words = |text: &str| {
        let is_word = |word: &&str| {
            word.chars()
                .filter(|c| c.is_alphabetic() && *c != 'x')
                .count()
                >= 3
                && !word.contains(char::is_numeric)
                || word.len() == 4 && word.parse().is_ok_and(|year| (1800..2100).contains(&year))
        };
        let mut counts = HashMap::<String, usize>::new();
        for word in text.split(|c: char| !c.is_alphanumeric()).filter(is_word) {
            *counts.entry(word.to_lowercase()).or_default() += 1;
        }
        counts
    };
    let (kept, lower) = (words(after), after.to_lowercase());
    // A tag's name may be joined up, as `White Elo` is, or moved, as to `OriginalResult`.
    let is_lost = |(word, count): &(String, usize)| {
        kept.get(word).is_none_or(|kept| kept < count) && lower.matches(word).count() < *count
    };
    words(before)
        .into_iter()
        .filter(is_lost)
        .map(|(word, _)| word)
        .collect()
}

/// Pieces of PDN, whole and broken. Each `@` becomes a word that stands nowhere else.
const PIECES: &[&str] = &[
    "[Event \"@\"]",
    "[White \"@ @\"]",
    "[@ \"@\"]",
    "[Белые@ \"@\"]",
    "[Event @]",
    "[Event \"@]",
    "[Result \"@\"]",
    "[Result \"1-0\"]",
    "[Variant \"@\"]",
    "[GameType \"20\"]",
    "[GameType \"@\"]",
    "[GameType \"96\"]",
    "[FEN \"@\"]",
    "[FEN \"W:W32:B1\"]",
    "W:W32,33:B1",
    "# @",
    "1.",
    "2.",
    "1...",
    "1)",
    "1. 32-28 19-23",
    "2. 28x19 14x23",
    "32-28",
    "19-23",
    "33-29",
    "32_28",
    "-",
    "*",
    "1-0",
    "2-0",
    "@",
    "@, @.",
    "in 1955.",
    "{@}",
    "{@ {@} @}",
    "{@",
    "}",
    "% @\n",
    "(",
    ")",
    "(@)",
    "(33-29 @)",
    "[%clock @]",
    "[",
    "$1",
    "!?",
    "/FEN \"@\"/",
    "{[%huff @]}",
    "{[%demand @]}",
    "\n",
    "\n\n",
    "\n\n",
];

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_file_keeps_every_word(pieces in prop::collection::vec(prop::sample::select(PIECES), 1..40)) {
        let letters = |n: usize| String::from_iter(format!("{n:03}").bytes().map(|digit| char::from(digit - b'0' + b'k')));
        let parts = pieces.join(" ");
        let file = parts.split('@').enumerate().fold(String::new(), |file, (n, part)| match n {
            0 => part.to_owned(),
            _ => format!("{file}w{}{part}", letters(n)),
        });
        let games = read(&file);
        prop_assume!(!matches!(&games[..], [Err(error)] if error.kind() == ErrorKind::NoGames));
        let once = rewritten(file.as_bytes());
        let ours = |word: &String| word.starts_with(['w', '1']) && word.len() == 4;
        let lost = Vec::from_iter(lost_words(&file, &once).into_iter().filter(ours));
        prop_assert!(lost.is_empty(), "{lost:?} of\n{file}\nin\n{once}");
        if games.iter().all(Result::is_ok) {
            let again = read(&once);
            prop_assert!(again.len() == games.len() && again.iter().all(Result::is_ok), "{file}\nas\n{once}");
        }
    }
}

#[test]
fn the_text_between_games_and_the_games_that_do_not_replay_are_kept() {
    let file = "Lesson 1\nTry each move.\n\n[GameType \"20\"]\n1. 32-28 * well played\n\nLesson 2\n\n\
                [GameType \"20\"]\n1. 32-28 19-23 2. 37-32 *\n\nLesson 3\n[Event \"x\"]\n1. 32_28 *\n";
    let expected = "[GameType \"20\"]\n\n{Lesson 1\nTry each move.} 1. 32-28 {well played} *\n\n\
                    [GameType \"20\"]\n\n{Lesson 2} 1. 32-28 19-23 2. 37-32 *\n\n{Lesson 3}\n[Event \"x\"]\n1. 32_28 *\n";
    assert_eq!(rewritten(file.as_bytes()), expected);

    let preface = "A long preface. ".repeat(50_000) + "\n1. 32-28 *";
    assert_eq!(
        lost_words(&preface, &rewritten(preface.as_bytes())),
        [""; 0]
    );
}

#[test]
fn what_would_not_read_back_is_refused() {
    let mut game = Game::new(Variant::ENGLISH);
    game.play_text("11-15").unwrap();
    let refusal = |game: &Game, name: &str, value: &str| {
        Record::from_game_with_tags(game, [(name, value)])
            .err()
            .map(|error| error.kind())
    };
    for (name, value) in [
        ("GameType", "20"),
        ("gametype", "23"),
        ("Variant", "giveaway"),
        ("FEN", "B:W30:B11"),
    ] {
        assert_eq!(
            refusal(&game, name, value),
            Some(ErrorKind::WrongTag),
            "{name}"
        );
    }
    assert_eq!(
        refusal(&game, "Event", &"x".repeat(300_000)),
        Some(ErrorKind::Limit)
    );
    assert_eq!(refusal(&game, "Result", "0-1"), None);
    game.resign(Color::White).unwrap();
    assert_eq!(refusal(&game, "Result", "0-1"), Some(ErrorKind::WrongTag));

    let mut record = Record::from_game(&game);
    record.items_mut().push(Item::Comment("}".repeat(50_000)));
    assert_eq!(record.to_pdn().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_game_from_a_set_up_keeps_its_move_numbers() {
    for (text, moves) in [
        (
            "[FEN \"W:W27,50:B1,2\"] 23. 27-21 1-6 24. 21-16 *",
            "23. 27-21 1-6 24. 21-16 *",
        ),
        (
            "[FEN \"B:W27,50:B1,2:H0:F40\"] 1-6 27-21 *",
            "40... 1-6 41. 27-21 *",
        ),
        ("32-28, 19-23, 28x19 *", "1. 32-28 19-23 2. 28x19 *"),
    ] {
        let record: Record = text.parse().unwrap();
        let strict = record
            .replay(Variant::INTERNATIONAL)
            .unwrap()
            .to_strict()
            .to_string();
        assert!(strict.contains(moves), "{strict}");
        assert_eq!(strict.parse::<Record>().unwrap().to_string(), strict);
    }
}

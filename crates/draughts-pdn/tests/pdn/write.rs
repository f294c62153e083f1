//! Writing, and reading back what was written.

use std::time::Duration;

use draughts_core::{Action, Color, Game, Position, Reason, Variant};
use draughts_pdn::{Command, Eval, Filter, GameResult, Item, Record};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::grammar::assert_strict;
use crate::{games, movetext, one, read};

const RULES: [&str; 27] = [
    "english",
    "international",
    "russian",
    "turkish",
    "giveaway",
    "international+giveaway",
    "brazilian",
    "pool",
    "italian",
    "spanish",
    "czech",
    "thai",
    "frisian",
    "frysk",
    "breakthrough",
    "killer",
    "thai+black-starts",
    "pool+white-starts+huffing",
    "frysk+giveaway",
    "english+mirrored",
    "english+huffing",
    "russian+huffing-mover",
    "turkish+huffing",
    "international+optional-capture",
    "english+white-starts+limit=6",
    "english+algebraic",
    "russian+most-pieces+crown-at-end",
];

/// Plays a game in which the dice pick among the moves, huffs, demands and claims.
fn played(rules: &str, claim_only: bool, dice: &[usize]) -> Game {
    let mut game = Game::new(rules.parse().unwrap());
    if claim_only {
        game = game.claim_only();
    }
    for die in dice {
        let mut actions: Vec<_> = game.legal_moves().into_iter().map(Action::Move).collect();
        actions.extend(game.huffable().iter().map(Action::Huff));
        actions.extend((!game.huffable().is_empty()).then_some(Action::DemandCapture));
        actions.extend(game.claimable_draw().map(|_| Action::ClaimDraw));
        if let Some(index) = die.checked_rem(actions.len()) {
            game.apply(actions[index]).unwrap();
        }
    }
    game
}

/// Text that is made to look like PDN.
fn forgery() -> impl Strategy<Value = String> {
    let pieces = [
        "\"",
        "\\",
        "]",
        "[",
        "{",
        "}",
        "\n",
        "\r",
        " ",
        "%",
        "/",
        "(",
        ")",
        "*",
        "&",
        "&#125;",
        "#38;",
        "[Result \"0-1\"]",
        "[%huff 14]",
        "[%demand 1-5]",
        " 1. 9-13 ",
        "é",
        "\u{feff}",
        "\x1b",
        "\u{9b}",
        "&#27;",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..8).prop_map(|p| p.concat())
}

fn pdn_soup() -> impl Strategy<Value = String> {
    let pieces = [
        "[A \"b\"]",
        "[FEN \"B:W22:B1\"]",
        "[",
        "\"",
        "]",
        "{",
        "}",
        "{c}",
        "(",
        ")",
        "*",
        "1.",
        "2.",
        "...",
        "-",
        "32-28",
        "19-23",
        "cd4",
        "1-0",
        "4-6",
        "[Result \"4-6\"]",
        "!",
        "$1",
        "/FEN \"W::\"/",
        "{[%huff 1]}",
        "word",
        "%",
        " ",
        " ",
        " ",
        "\n",
        "\n\n",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..30).prop_map(|p| p.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_played_game_comes_back(
        rules in prop::sample::select(&RULES[..]),
        claim_only: bool,
        dice in prop::collection::vec(0..1000_usize, 0..200),
        ending in prop::sample::select(vec![
            None,
            Some(Action::AgreeDraw),
            Some(Action::Resign(Color::White)),
            Some(Action::Resign(Color::Black)),
            Some(Action::LoseOnTime(Color::White)),
            Some(Action::LoseOnTime(Color::Black)),
            Some(Action::Forfeit(Color::White)),
            Some(Action::Forfeit(Color::Black)),
            Some(Action::Adjudicate(None)),
            Some(Action::Adjudicate(Some(Color::White))),
            Some(Action::Adjudicate(Some(Color::Black))),
        ]),
    ) {
        let mut game = played(rules, claim_only, &dice);
        if let Some(ending) = ending.filter(|_| game.outcome().is_none()) {
            game.apply(ending).unwrap();
        }
        let record = Record::from_game(&game);
        assert_strict(&record.to_string());
        let back = one(record.to_string());
        let replay = back.replay(None).unwrap();
        prop_assert_eq!(&back, &record);
        prop_assert_eq!((back.warnings(), replay.warnings()), (&[][..], &[][..]));
        prop_assert_eq!(replay.game(), &game);
        prop_assert_eq!(replay.game().outcome(), game.outcome());
        prop_assert_eq!(replay.winner(), game.outcome().and_then(|outcome| outcome.winner()));
        prop_assert_eq!(&replay.to_strict(), &record);

        // A filter's replay answers without making the game, and makes the same one if asked.
        let mut open = back.clone();
        open.remove_tag("Result");
        for record in [&back, &open] {
            let game = record.to_game().unwrap();
            let mut filter = Filter::new().with_position(*game.position());
            let found = filter.select(record, None).unwrap().unwrap();
            let result = (game.outcome().map(|outcome| outcome.winner()))
                .map(|winner| winner.map_or(GameResult::Draw, GameResult::Win));
            prop_assert_eq!((found.plies(), found.result()), (game.plies(), result));
            prop_assert_eq!(found.into_game(), game);
        }
    }

    #[test]
    fn text_stays_text(name in forgery(), value in forgery(), comment in forgery()) {
        let mut record = one("[Event \"\"] 1. 11-15 *").with_tag(&name, value);
        let comment = Item::Comment(comment);
        record.items_mut().insert(0, comment.clone());
        record.items_mut().push(Item::Variation(vec![comment]));
        let text = record.to_string();
        assert_strict(&text);
        prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
        prop_assert_eq!(games(text.repeat(2)), [record.clone(), record]);
    }

    #[test]
    fn whatever_is_read_is_written_back(files in prop::collection::vec(pdn_soup(), 20)) {
        let files = files.iter().map(|soup| format!("1. 32-28 *\n{soup}"));
        let records = Vec::from_iter(files.flat_map(read).flatten());
        prop_assert!(!records.is_empty());
        for record in records {
            prop_assert_eq!(games(record.to_string()), [record]);
        }
    }
}

#[test]
fn each_rule_set_has_its_number_notation_and_scoring() {
    let cases = [
        ("english", "11-15 22-18 15-22", "21", "1-0", "15x22"),
        ("giveaway", "11-15 22-18 15-22", "21", "1-0", "15x22"),
        ("international", "32-28 19-23 28-19", "20", "2-0", "28x19"),
        ("russian", "c3-d4 f6-e5 d4-f6", "25", "1-0", "d4:f6"),
        ("turkish", "d3-d4 d6-d5 d4-d6-d8", "30", "1-0", "d4xd8"),
    ];
    for (rules, moves, number, result, capture) in cases {
        let mut game = Game::new(rules.parse::<Variant>().unwrap());
        for text in moves.split(' ') {
            game.play_text(text).unwrap();
        }
        game.resign(game.position().turn()).unwrap();
        let record = Record::from_game(&game);
        assert_eq!(record.tag("GameType"), Some(number));
        assert_eq!(
            record.tag("Variant"),
            (rules == "giveaway").then_some(rules)
        );
        assert_eq!(record.tag("Result"), Some(result));
        assert!(movetext(&record).ends_with(&format!("2. {capture} *")));
    }
}

#[test]
fn huffs_and_demands_are_commands_in_comments() {
    let rules: Variant = "english+huffing".parse().unwrap();
    let start = Position::from_fen(rules, "B:W18,30:B1,14").unwrap();
    let cases = [
        ("1-5 huff 30-25", "1. 1-5 {[%huff 14]} 1... 30-25 *"),
        ("1-5 demand 14x23", "{[%demand 1-5]} 1. 14x23 *"),
    ];
    for (actions, expected) in cases {
        let mut game = Game::from_position(start);
        for action in actions.split(' ') {
            game.apply(game.parse_action(action).unwrap()).unwrap();
        }
        let record = Record::from_game(&game);
        assert_eq!(movetext(&record), expected);
        assert_eq!(one(record.to_string()).to_game().unwrap(), game);
    }

    let tags = "[Variant \"english+huffing\"] [FEN \"B:W18,30:B1,14\"]";
    for moves in ["1-5 {[%huff 5]}", "{[%huff 18]}", "{[%demand 1-5]} 1-6"] {
        let error = one(format!("{tags} {moves} *")).to_game().unwrap_err();
        assert_eq!(error.kind(), draughts_pdn::ErrorKind::IllegalMove);
    }
}

#[test]
fn strict_tags() {
    let strict = |text: &str| one(text).replay(None).unwrap().to_strict().to_string();
    assert_eq!(
        strict("[fen \"W:B1-2:W22.\"] [Site \"\\\"64\\\"\"] cd4 2-0"),
        "[FEN \"W:Wc3:Bb8,d8\"]\n[Site \"\\\"64\\\"\"]\n[Result \"1-0\"]\n[GameType \"25\"]\n\n1. c3-d4 *\n"
    );
    assert_eq!(
        strict("[GameType \"98\"] [Result \"4-6\"] *"),
        "[GameType \"98\"]\n[Result \"*\"]\n[Variant \"international+giveaway\"]\n[OriginalResult \"4-6\"]\n\n*\n"
    );
}

#[test]
fn long_games_are_wrapped() {
    let text = Record::from_game(&played("international", false, &[7; 80])).to_string();
    assert!(text.lines().count() > 8 && text.lines().all(|line| line.len() <= 80));
}

#[test]
fn the_public_types_can_cross_threads() {
    fn check<T: Send + Sync + std::fmt::Debug>() {}
    check::<(Record, draughts_pdn::Error, draughts_pdn::Replay<'_>)>();
    check::<draughts_pdn::Reader<std::fs::File>>();
}

#[test]
fn only_the_tags_that_do_not_follow_from_a_game_are_carried_over() {
    let old =
        one(r#"[White "Ann"] [White "Bo"] [GameType "20"] [FEN "W:W31:B1"] [Result "2-0"] *"#);
    let new = Record::from_game(&Game::new(Variant::RUSSIAN));
    let expected = new
        .to_string()
        .replace("\n\n", "\n[White \"Ann\"]\n[White \"Bo\"]\n\n");
    assert_eq!(new.with_tags_of(&old), one(expected));
}

#[test]
fn the_termination_tag_says_how_a_game_was_stopped() {
    for (action, word, result) in [
        (Action::LoseOnTime(Color::White), "time forfeit", "1-0"),
        (Action::Forfeit(Color::Black), "rules infraction", "0-1"),
        (Action::Resign(Color::Black), "normal", "0-1"),
        (Action::AgreeDraw, "normal", "1/2-1/2"),
        (Action::Adjudicate(None), "adjudication", "1/2-1/2"),
    ] {
        let mut game = Game::new(Variant::ENGLISH);
        game.apply(action).unwrap();
        let record = Record::from_game(&game);
        let tags = (record.tag("Termination"), record.tag("Result"));
        assert_eq!(tags, (Some(word), Some(result)));
        assert_eq!(one(record.to_string()).to_game().unwrap(), game);
    }
    for (word, reason) in [
        ("time", Reason::Time(Color::Black)),
        ("forfeit", Reason::Forfeit(Color::Black)),
        ("resignation", Reason::Resignation(Color::Black)),
    ] {
        let stored = one(format!("[Termination \"{word}\"] 1. 32-28 2-0")).to_game();
        assert_eq!(stored.unwrap().outcome().unwrap().reason(), reason);
    }
    let flagged = one("[Termination \"Time forfeit\"] 1. 32-28 2-0").to_game();
    let reason = flagged.unwrap().outcome().unwrap().reason();
    assert_eq!(reason, Reason::Time(Color::Black));
}

#[test]
fn a_command_replaces_its_own_kind_and_nothing_else() {
    let mut record = one("1. 32-28 {Good. [%clk 1:00]} (1. 33-29) 19-23 {Bold.} *");
    let time = Duration::from_millis(3_723_040);
    assert!(record.set_command(0, Command::Clock(time / 7)));
    assert!(record.set_command(0, Command::Clock(time)));
    assert!(record.set_command(1, Command::Eval(Eval::advantage(Color::Black, 5))));
    assert!(record.set_command(1, Command::Elapsed(Duration::from_secs(10))));
    assert!(!record.set_command(2, Command::Clock(time)));
    assert_eq!(
        movetext(&record),
        "1. 32-28 {Good. [%clk 1:02:03] [%clkms 3723040]} (1. 33-29) 1... 19-23 {Bold.} \
         {[%eval -0.05] [%emt 0:00:10]} *"
    );
}

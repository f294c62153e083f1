//! Each rule set's number, first mover, scoring and notation, written and read.

use draughts_core::{Color, Game, Position, Variant};
use draughts_pdn::{ErrorKind, GameResult, Record};

use crate::{movetext, one};

#[track_caller]
fn strict(text: &str) -> Record {
    one(one(text).replay(None).unwrap().to_strict().to_string())
}

#[test]
fn a_win_for_the_first_mover_is_written_and_read() {
    for (name, game_type, named, result, opening) in [
        ("brazilian", "26", false, "1-0", "c3-d4"),
        ("pool", "23", false, "1-0", "11-15"),
        ("italian", "22", false, "1-0", "22-19"),
        ("spanish", "24", false, "1-0", "10-14"),
        ("czech", "29", false, "1-0", "c3-d4"),
        ("thai", "31,W,8,8,N2,0", false, "1-0", "25-21"),
        ("frisian", "40", false, "1-0", "32-28"),
        ("frysk", "97", true, "1-0", "48-43"),
        ("breakthrough", "96", true, "1-0", "32-28"),
        ("killer", "20", true, "2-0", "32-28"),
        ("international+fmjd-2024", "20", true, "2-0", "32-28"),
        ("pool+giveaway", "23", true, "1-0", "11-15"),
        // lidraughts goes by the number alone, so that is the one with these moves and this goal.
        ("international+giveaway", "98", true, "2-0", "32-28"),
        (
            "international+giveaway+limit=40",
            "98",
            true,
            "2-0",
            "32-28",
        ),
        ("frisian+international-draws", "40", true, "1-0", "32-28"),
        ("brazilian+algebraic-colon", "26", true, "1-0", "c3-d4"),
    ] {
        let rules: Variant = name.parse().unwrap();
        let mut game = Game::new(rules);
        game.play_text(opening).unwrap();
        game.resign(!rules.first_mover()).unwrap();
        let record = one(Record::from_game(&game).to_string());
        let tags = ["GameType", "Variant", "Result"].map(|tag| record.tag(tag));
        assert_eq!(tags, [Some(game_type), named.then_some(name), Some(result)]);
        assert_eq!(movetext(&record), format!("1. {opening} *"));
        let replay = record.replay(None).unwrap();
        assert_eq!((replay.game(), replay.warnings()), (&game, &[][..]));
        assert_eq!(replay.winner(), Some(rules.first_mover()));
    }
}

#[test]
fn the_standards_long_forms_and_other_programs_names_are_read() {
    for (tags, name) in [
        ("GameType \"22,W,8,8,N2,1\"", "italian"),
        ("GameType \"23,B,8,8,N1,0\"", "pool"),
        ("GameType \"28,W,8,8,N1,1\"", "spanish"),
        ("GameType \"31,B,8,8,N2,0\"", "thai"),
        ("GameType \"40,W,10,10,N2,0\"", "frisian"),
        ("Variant \"Frysk!\"] [GameType \"40\"", "frysk"),
        ("Variant \"Breakthrough\"] [GameType \"20\"", "breakthrough"),
        ("Variant \"American Pool Checkers\"", "pool"),
        ("Variant \"Poddavki\"", "russian+giveaway"),
    ] {
        let record = one(format!("[{tags}] *"));
        let replay = record.replay(None).unwrap();
        assert_eq!(
            (replay.variant(), replay.warnings()),
            (name.parse().unwrap(), &[][..])
        );
    }
}

#[test]
fn a_record_keeps_the_number_that_it_came_with() {
    for number in ["24", "28", "96", "97", "98"] {
        let text = format!("[GameType \"{number}\"] *");
        assert_eq!(strict(&text).tag("GameType"), Some(number));
        let resumed = Record::from_game(&one(&text).to_game().unwrap()).with_tags_of(&one(&text));
        assert_eq!(resumed.tag("GameType"), Some(number));
    }
}

#[test]
fn in_thai_files_black_is_the_first_mover() {
    let names = "[Black \"First\"] [White \"Second\"] [BlackElo \"1\"]";
    for rest in [
        "[GameType \"31\"]",
        "[GameType \"31,B,8,8,N2,0\"]",
        "[GameType \"31\"] [FEN \"B:B25-32:W1-8\"]",
        "[GameType \"31,B,8,8,N2,0\"] [FEN \"B:BK25:WK4\"]",
    ] {
        let text = format!("{names} {rest} 1. 25-21 1-0");
        let resumed = Record::from_game(&one(&text).to_game().unwrap()).with_tags_of(&one(&text));
        assert_eq!(resumed.tag("WhiteElo"), Some("1"));
        for record in [one(&text), strict(&text), resumed.with_tag("Result", "1-0")] {
            let replay = record.replay(None).unwrap();
            assert_eq!(replay.game().start().turn(), Color::White, "{rest}");
            assert_eq!(replay.result(), Some(GameResult::Win(Color::White)));
            assert_eq!(replay.player(Color::White), Some("First"), "{record}");
        }
    }
    // A set-up in our own colours shows that the names are in them too.
    let ours = one("[White \"First\"] [GameType \"31\"] [FEN \"W:W25:B8\"] 1. 25-21 *");
    assert_eq!(
        ours.replay(None).unwrap().player(Color::White),
        Some("First")
    );
}

#[test]
fn a_frisian_set_up_keeps_its_count_of_king_moves() {
    let start = Position::from_fen(Variant::FRISIAN, "W:WK41,28:BK5:H2:F2:+0+341").unwrap();
    let record = one(Record::from_game(&Game::from_position(start)).to_string());
    assert_eq!(record.tag("FEN"), Some("W:W28,K41:BK5:+0+341"));
    assert_eq!(record.to_game().unwrap().position(), &start);
    let fourth = one(record.to_string().replace("\n*", "\n41-36 *"));
    assert_eq!(fourth.to_game().unwrap_err().kind(), ErrorKind::IllegalMove);
}

#[test]
fn without_tags_only_another_boards_long_game_is_assumed() {
    let italian = "21-17 12-15 23-19 11-14 19x12 8x15 28-23 14-18 22x13 9x18 *";
    assert_eq!(one(italian).to_game().unwrap().variant(), Variant::ITALIAN);
    // In Russian, c5 could capture backward and must. That may as well be a slip.
    let error = one("[FEN \"W:Wc5,h2:Bb4,h8\"] h2-g3 *")
        .to_game()
        .unwrap_err();
    assert!(error.reason().contains("it replays as czech"), "{error}");
}

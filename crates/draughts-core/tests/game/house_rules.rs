//! Optional capture, huffing, who starts, and calling a game.

use draughts_core::Color::{Black, White};
use draughts_core::{Game, Reason, Variant};

use crate::{act, ending, game, played, refusal, wander};

/// Black can take 14x23, or move 1 or 14.
const CAPTURE: &str = "B:W18,30:B1,14";

fn huffable(game: &Game) -> Vec<String> {
    let name = |square| game.variant().square_name(square).to_string();
    game.huffable().iter().map(name).collect()
}

#[test]
fn an_optional_capture_may_be_declined_but_not_left_half_done() {
    let declined = played("english+optional-capture", CAPTURE, "1-5");
    assert!(refusal(&declined, "huff:14").contains("no huffing"));
    assert!(refusal(&declined, "demand").contains("no huffing"));
    let chain = game("english+optional-capture", "B:W18,27:B1,14");
    assert_eq!(refusal(&chain, "14x23"), "the chain must go on: 14x23x32");
}

#[test]
fn a_huff_takes_a_piece_that_could_have_captured_and_is_not_a_move() {
    let mut game = played("english+huffing", CAPTURE, "1-5");
    assert_eq!(
        refusal(&game, "huff:5"),
        "the piece to huff must be the one on 14"
    );
    act(&mut game, "huff");
    assert_eq!(
        (game.position().fen().as_str(), game.plies()),
        ("W:W18,30:B5", 1)
    );
    assert_eq!(game.history()[1].to_string(), "huff:14");
    assert_eq!(
        refusal(&game, "huff:5"),
        "no capture has just been overlooked"
    );
    assert_eq!(
        refusal(&game, "demand"),
        "no capture has just been overlooked"
    );
    game.undo();
    assert_eq!(huffable(&game), ["14"]);
}

#[test]
fn a_capturer_that_moved_is_huffed_where_it_stands() {
    let game = played("english+huffing", "B:W18,30:B14,15", "14-17");
    assert_eq!(huffable(&game), ["15", "17"]);
    assert_eq!(
        refusal(&game, "huff"),
        "the piece to huff must be the one on 15 or 17"
    );
}

#[test]
fn the_other_reading_huffs_the_piece_that_moved() {
    let mut game = played("english+huffing-mover", CAPTURE, "1-5");
    assert_eq!(huffable(&game), ["5"]);
    act(&mut game, "huff:5");
    assert_eq!(game.position().fen(), "W:W18,30:B14");
}

#[test]
fn where_the_most_must_be_taken_only_that_piece_was_at_fault() {
    let game = played("international+huffing", "W:W32,36,46:B28,19,31", "46-41");
    assert_eq!(huffable(&game), ["32"]);
}

#[test]
fn moving_lets_it_stand_and_a_capture_is_no_oversight() {
    assert!(huffable(&played("english+huffing", "B:W18,30:B1,14", "14x23")).is_empty());
    assert!(
        huffable(&played(
            "english+huffing",
            "B:W18,30:B1,9,14,5",
            "1-6 30-25"
        ))
        .is_empty()
    );
}

#[test]
fn a_demand_takes_the_move_back_and_leaves_only_captures() {
    let mut game = played("english+huffing", CAPTURE, "1-5 demand");
    assert_eq!(
        (game.position(), game.plies(), game.last_move()),
        (game.start(), 0, None)
    );
    assert_eq!(game.legal_moves().len(), 1);
    assert_eq!(game.move_builder().movable().len(), 1);
    assert_eq!(refusal(&game, "1-6"), "a capture is compulsory: 14x23");
    let quiet = game.position().parse_move("1-6").unwrap();
    assert!(game.play(quiet).is_err());

    act(&mut game, "14x23 30-25");
    assert_eq!(game.legal_moves().len(), 4);
    for _ in 0..3 {
        game.undo();
    }
    assert_eq!((huffable(&game), game.plies()), (vec!["14".into()], 1));
}

#[test]
fn huffing_the_last_piece_ends_the_game() {
    for (variant, winner) in [("english+huffing", White), ("giveaway+huffing", Black)] {
        let game = played(variant, "B:W18:B14", "14-17 huff");
        assert_eq!(ending(&game), Some((Some(winner), Reason::NoPieces(Black))));
    }
}

#[test]
fn an_oversight_that_ends_the_game_can_still_be_punished() {
    // Black could take 1x10, and walls White in instead.
    let mut blocked = played("english+huffing", "B:W6,29:B1,2,21,22", "21-25");
    assert_eq!(
        ending(&blocked),
        Some((Some(Black), Reason::NoMoves(White)))
    );
    act(&mut blocked, "huff:1");
    assert_eq!(ending(&blocked), None);

    let called = played("english+huffing+limit=1", "B:W18,30:BK1,14", "1-5");
    assert_eq!(ending(&called), Some((None, Reason::CallLimit)));
    for word in ["huff", "demand"] {
        let mut game = called.clone();
        act(&mut game, word);
        assert_eq!(ending(&game), None);
    }

    let resigned = played("english+huffing", CAPTURE, "1-5 resign");
    assert!(refusal(&resigned, "huff").starts_with("the game is over"));
}

#[test]
fn a_huff_can_bring_a_draw_by_material() {
    let game = played("turkish+huffing", "W:Wd4,a2:Bd5", "a2-a3 huff");
    assert_eq!(ending(&game), Some((None, Reason::OnePieceEach)));
}

#[test]
fn either_colour_may_start_in_every_rule_set() {
    for preset in Variant::PRESETS {
        for (word, color) in [("white", White), ("black", Black)] {
            let mut game: Game = Game::new(format!("{preset}+{word}-starts").parse().unwrap());
            assert_eq!(game.position().turn(), color);
            game.play(game.legal_moves()[0]).unwrap();
            assert_eq!(game.position().turn(), !color);
        }
    }
}

#[test]
fn a_tables_limit_replaces_the_rulebooks() {
    for plies in [6, 100] {
        let mut game = game(&format!("english+limit={plies}"), "W:WK32:BK1");
        wander(&mut game, plies, |_| true);
        assert_eq!(ending(&game), Some((None, Reason::CallLimit)));
    }
}

#[test]
fn a_turkish_mans_sideways_step_is_no_advance() {
    let (rules, fen) = ("turkish+limit=3", "W:Wa2,h2:Ba7,h7");
    assert_eq!(
        ending(&played(rules, fen, "a2-b2 a7-b7 b2-c2")),
        Some((None, Reason::CallLimit))
    );
    assert_eq!(ending(&played(rules, fen, "a2-b2 a7-a6 b2-c2 a6-b6")), None);
}

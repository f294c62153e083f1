//! Moves, outcomes and clocks through serde.

use draughts_core::{DrawClock, Move, Outcome, Variant};
use serde_json::{from_value, json, to_value};

use crate::{Dice, played, position};

#[test]
fn a_move_keeps_its_form_and_comes_back_on_every_board() {
    let capture = position("english", "B:W18,30:B1,14").legal_moves()[0];
    let form = json!({"from": "c5", "to": "e3", "victims": ["d4"], "crowns": false, "board": "8x8", "notation": "numeric"});
    assert_eq!(to_value(capture).unwrap(), form);
    for (field, value, cause) in [
        ("to", json!("e4"), "e4 is not a playing square"),
        ("victims", json!(["j10"]), "j10 is not a playing square"),
        ("board", json!("12x12"), "unknown variant `12x12`"),
    ] {
        let mut form = form.clone();
        form[field] = value;
        let error = from_value::<Move>(form).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let mut dice = Dice::new(4);
    for &variant in Variant::PRESETS.iter().cycle().take(300) {
        for mv in dice.position(variant, 10).legal_moves() {
            let copy: Move = from_value(to_value(mv).unwrap()).unwrap();
            assert_eq!((copy, copy.to_string()), (mv, mv.to_string()));
        }
    }
}

#[test]
fn an_outcome_keeps_its_form_and_an_impossible_one_is_refused() {
    for (variant, fen, words, winner, reason, side) in [
        (
            "english",
            "B:W30:B1",
            "time",
            json!("white"),
            "time",
            json!("black"),
        ),
        (
            "english",
            "B:W30:B1",
            "forfeit:white",
            json!("black"),
            "forfeit",
            json!("white"),
        ),
        (
            "english",
            "B:W30:B1",
            "adjudicate:black",
            json!("black"),
            "adjudication",
            json!(null),
        ),
        (
            "english",
            "B:W30:B1",
            "draw",
            json!(null),
            "agreement",
            json!(null),
        ),
        (
            "giveaway",
            "B:W18:B14",
            "14x23",
            json!("white"),
            "no-pieces",
            json!("white"),
        ),
        (
            "turkish",
            "W:WKa1:BKh8",
            "",
            json!(null),
            "one-piece-each",
            json!(null),
        ),
        (
            "breakthrough",
            "W:W6:B20",
            "6-1",
            json!("white"),
            "first-king",
            json!("white"),
        ),
    ] {
        let game = played(variant, fen, words);
        let form = json!({"winner": winner, "reason": reason, "side": side});
        assert_eq!(to_value(game.outcome()).unwrap(), form);
        assert_eq!(from_value::<Outcome>(form).ok(), game.outcome());
        assert_eq!(
            from_value::<draughts_core::Game>(to_value(&game).unwrap()).unwrap(),
            game
        );
    }
    for form in [
        json!({"winner": "black", "reason": "time", "side": "black"}),
        json!({"winner": "white", "reason": "time", "side": null}),
        json!({"winner": "white", "reason": "repetition", "side": null}),
        json!({"winner": null, "reason": "no-moves", "side": "white"}),
        json!({"winner": null, "reason": "boredom", "side": null}),
    ] {
        assert!(from_value::<Outcome>(form.clone()).is_err(), "{form}");
    }
}

#[test]
fn a_clock_is_its_text() {
    let clock = played("international", "W:WK47:BK1", "47-42").draw_clock();
    assert_eq!(to_value(clock).unwrap(), json!("1/1/0/0"));
    assert_eq!(from_value::<DrawClock>(json!("1/1/0/0")).unwrap(), clock);
}

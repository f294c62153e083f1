//! Games through serde.

use draughts_core::{English, Game, Reason, Russian};
use serde_json::{Value, json};

use crate::{act, ending, game, played};

fn record() -> Value {
    json!({
        "variant": "english+huffing",
        "start": "B:W18,30:B1,14",
        "claim_only": false,
        "history": ["1-5", "huff:14", "30-26", "resign:black"],
        "undone": [],
        "fen": "B:W18,26:B5",
        "result": "white",
    })
}

fn round_trip(game: &Game) -> Game {
    let copy = serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap();
    assert_eq!(*game, copy);
    copy
}

#[test]
fn the_record_keeps_its_form() {
    let game = played("english+huffing", "B:W18,30:B1,14", "1-5 huff 30-26 resign");
    assert_eq!(serde_json::to_value(&game).unwrap(), record());
    assert_eq!(serde_json::from_value::<Game>(record()).unwrap(), game);
}

#[test]
fn a_demand_a_claim_and_what_was_undone_come_back() {
    let demanded = played("english+huffing", "B:W18,30:B1,14", "1-5 demand");
    assert_eq!(round_trip(&demanded).legal_moves().len(), 1);

    let mut claimed = game("english", "W:WK32:BK1").claim_only();
    act(&mut claimed, &("32-27 1-6 27-32 6-1 ".repeat(3) + "claim"));
    let drawn = Some((None, Reason::Repetition));
    assert_eq!(ending(&round_trip(&claimed)), drawn);
    claimed.undo();
    claimed.undo();
    let mut copy = round_trip(&claimed);
    while copy.redo().is_some() {}
    assert_eq!((ending(&copy), copy.plies()), (drawn, 12));
}

#[test]
fn a_tampered_record_is_refused() {
    for (field, value, cause) in [
        ("result", json!("black"), "`result` disagrees"),
        ("result", json!(null), "`result` disagrees"),
        ("fen", json!("B:W18,26:BK5"), "`fen` disagrees"),
        ("start", json!("B:W18,30,31:B1,14"), "`fen` disagrees"),
        ("start", json!("B:W18,18:B1"), "given twice"),
        (
            "variant",
            json!("english"),
            "action 1 (1-5): a capture is compulsory",
        ),
        ("history", json!(["1-5", "huff:5"]), "action 2 (huff:5)"),
        (
            "history",
            json!(["1-5", "huff:14", "30-25", "resign:black"]),
            "`fen` disagrees",
        ),
        ("undone", json!(["5-9"]), "the game is over"),
        ("winner", json!("black"), "unknown field"),
    ] {
        let mut record = record();
        record[field] = value;
        let error = serde_json::from_value::<Game>(record)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{field}: {error}");
    }
}

#[test]
fn rules_that_are_a_type_read_only_their_own_games() {
    let text = serde_json::to_string(&Game::new(English)).unwrap();
    assert_eq!(
        serde_json::from_str::<Game<English>>(&text).unwrap(),
        Game::new(English)
    );
    assert!(serde_json::from_str::<Game<Russian>>(&text).is_err());
}

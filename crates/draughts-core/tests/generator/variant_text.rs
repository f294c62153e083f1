//! The text of a rule set: names, old spellings and switches that make no sense together.

use draughts_core::{Goal, KingRange, Position, Variant};

fn parsed(text: &str) -> Variant {
    text.parse().unwrap()
}

#[test]
fn the_later_aliases_and_words() {
    for (text, printed) in [
        ("Portuguese", "spanish"),
        ("frysk!", "frysk"),
        ("antidraughts", "international+giveaway"),
        ("poddavki+huffing", "russian+giveaway+huffing"),
        ("international+fmjd-2024", "international+fmjd-2024"),
        ("frisian+one-rank", "frysk"),
        (
            "breakthrough+giveaway+limit=9",
            "breakthrough+giveaway+limit=9",
        ),
        (
            "italian+huffing+black-starts",
            "italian+huffing+black-starts",
        ),
    ] {
        assert_eq!(parsed(text).to_string(), printed);
    }
    assert_eq!(format!("{:?}", Variant::THAI), "Variant(thai)");
    assert_eq!(
        parsed("poddavki"),
        Variant::RUSSIAN.with_goal(Goal::Giveaway)
    );
}

#[test]
fn rules_print_by_their_nearest_preset() {
    assert_eq!(
        parsed("international+8x8+russian-draws+algebraic").to_string(),
        "brazilian"
    );
    for text in [
        "brazilian+international-draws",
        "english+white-starts+most-pieces+crown-at-end",
    ] {
        assert_eq!(parsed(text).to_string(), text);
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_position_that_spells_brazilian_out_reads_back() {
    use draughts_core::Brazilian;
    let json = r#"{"variant":"international+8x8+russian-draws+algebraic","fen":"W:WKa1:Bf6"}"#;
    let position: Position = serde_json::from_str(json).unwrap();
    assert_eq!(position.variant(), Variant::BRAZILIAN);
    let respelt = json.replace(
        "international+8x8+russian-draws",
        "russian+most-pieces+crown-at-end",
    );
    assert_eq!(
        serde_json::from_str::<Position>(&respelt).unwrap(),
        position
    );
    assert!(serde_json::from_str::<Position<Brazilian>>(&respelt).is_ok());
    assert!(
        serde_json::from_str::<Position<Brazilian>>(&json.replace("8x8+", "8x8+free-choice+"))
            .is_err()
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_position_opens_under_rules_that_would_now_be_refused() {
    let json = r#"{"variant":"international+mirrored","fen":"W:WK1:B12"}"#;
    let position: Position = serde_json::from_str(json).unwrap();
    assert_eq!(position.variant().geometry().size(), 8);
    let again = serde_json::to_string(&position).unwrap();
    assert_eq!(serde_json::from_str::<Position>(&again).unwrap(), position);
}

#[test]
fn switches_that_make_no_sense_together_are_refused_with_the_reason() {
    for (text, reason) in [
        ("frisian+orthogonal", "no such board of 10x10"),
        ("international+mirrored", "no such board of 10x10"),
        ("turkish+eight-ways", "`orthogonal` is not one"),
        ("frisian+forward-capture", "only forward"),
        ("russian+eight-ways", "both crown and not crown"),
        ("thai+short-kings", "needs `land-anywhere`"),
        ("english+halt-behind-king", "needs `land-anywhere`"),
    ] {
        let error = text.parse::<Variant>().unwrap_err().to_string();
        assert!(
            error.contains("make no sense") && error.contains(reason),
            "{text}: {error}"
        );
    }
    assert!("thai+short-kings+land-anywhere".parse::<Variant>().is_ok());
}

#[test]
fn from_a_setter_they_have_no_effect_and_are_not_lost() {
    let perft = |variant| {
        Position::from_fen(variant, "W:WK28,K33:BK19,K24,12,22")
            .unwrap()
            .perft(6)
    };
    let odd = Variant::KILLER.with_king_range(KingRange::Short);
    assert_eq!(perft(odd), perft(parsed("international+short-kings")));
    let forward = Variant::FRISIAN.with_man_captures(Variant::ENGLISH.man_captures());
    assert_eq!(
        perft(forward),
        perft(parsed("frisian+four-ways+forward-capture"))
    );
    #[cfg(feature = "serde")]
    assert_eq!(
        serde_json::from_value::<Variant>(serde_json::to_value(odd).unwrap()).unwrap(),
        odd
    );
}

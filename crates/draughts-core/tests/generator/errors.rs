//! Every refusal names its cause.

use draughts_core::{English, MoveErrorKind as Kind, Position, Variant};

#[test]
fn an_illegal_move_names_the_rule() {
    let start = "B:W21-32:B1-12";
    for (variant, fen, text, kind, message) in [
        (
            "english",
            "B:W18,30:B1,14",
            "1-5",
            Kind::CaptureCompulsory,
            "a capture is compulsory: 14x23",
        ),
        (
            "english",
            "B:W14,15,23:B9,10",
            "9x18",
            Kind::ChainUnfinished,
            "the chain must go on: 9x18x27",
        ),
        (
            "international",
            "W:W32,35:B17,27,K30",
            "35x24",
            Kind::LongerCapture,
            "a longer capture exists: 32x21x12",
        ),
        (
            "international",
            "W:WK4:B13,20,32,37",
            "4x15",
            Kind::Ambiguous,
            "4x27x38x15",
        ),
        (
            "international",
            "W:WK4:B13,20,32,37",
            "4x15",
            Kind::Ambiguous,
            "4x31x42x15",
        ),
        (
            "russian",
            "W:Wh6:Bg7,c5,d2",
            "h6:f8:a3",
            Kind::ChainUnfinished,
            "the chain must go on: h6:f8:b4:e1",
        ),
        (
            "english",
            "B:W10:B15",
            "15-11",
            Kind::Unreachable,
            "a man does not move backward",
        ),
        (
            "english",
            start,
            "1-5",
            Kind::Unreachable,
            "5 is occupied; the piece on 1 has no move",
        ),
        (
            "english",
            start,
            "9-18",
            Kind::Unreachable,
            "the piece on 9 cannot reach 18",
        ),
        (
            "english",
            start,
            "14-18",
            Kind::NoPiece,
            "there is no piece on 14",
        ),
        (
            "english",
            start,
            "22-18",
            Kind::NoPiece,
            "the piece on 22 is White's, and Black is to move",
        ),
        (
            "english",
            "B:W5,6,10:B1",
            "1-5",
            Kind::NoMoves,
            "Black has no move",
        ),
        (
            "english",
            start,
            "11-33",
            Kind::Unreadable,
            "`33` is not on the board",
        ),
        (
            "english",
            start,
            "11",
            Kind::Unreadable,
            "it needs a start and an end",
        ),
        (
            "english",
            start,
            "11/15",
            Kind::Unreadable,
            "`/` does not belong",
        ),
        (
            "russian",
            "W:Wc3:Bh8",
            "c3-c4",
            Kind::Unreadable,
            "`c4` is a light square",
        ),
        (
            "russian",
            "W:Wc3:Bh8",
            "ed4",
            Kind::NoPiece,
            "White has no piece on file e",
        ),
    ] {
        let position = Position::from_fen(variant.parse::<Variant>().unwrap(), fen).unwrap();
        let error = position.parse_move(text).unwrap_err();
        assert_eq!(error.kind(), kind, "{text}: {error}");
        assert!(error.to_string().contains(message), "{text}: {error}");
    }
}

#[test]
fn checked_play_names_the_rule_and_changes_nothing() {
    let quiet = Position::from_fen(English, "B:W30:B1,14")
        .unwrap()
        .parse_move("1-5")
        .unwrap();
    let before = Position::from_fen(English, "B:W18,30:B1,14").unwrap();
    let mut position = before;
    let error = position.play(quiet).unwrap_err();
    assert_eq!(error.to_string(), "a capture is compulsory: 14x23");
    assert_eq!(error.candidates(), &before.legal_moves()[..]);
    assert_eq!(position, before);
}

#[test]
fn a_bad_fen_names_the_square_or_character() {
    for (variant, fen, message) in [
        ("english", "W:WK4,WK5,55:B4", "`WK5` is not a square"),
        (
            "english",
            "W:WK4,K5,55:B4",
            "`55` is not on the board: squares run from 1 to 32",
        ),
        ("english", "W:WK4:B4", "square 4 is given twice"),
        ("russian", "W:Wc3,Kc3:B", "square c3 is given twice"),
        ("russian", "W:Wc4:B", "`c4` is a light square"),
        (
            "turkish",
            "W:Wi3:B",
            "`i3` is not on the board: squares run from a1 to h8",
        ),
        (
            "english",
            "W:W20-32:B1",
            "too many pieces: White has 13, and a side has at most 12",
        ),
        ("english", "W:W1 2:B", "`1 2` is not a square"),
        ("english", "W:W30-21:B", "`30-21`"),
        ("english", "W:W21:X1", "`X1`"),
        ("english", "W:W21", "Black's pieces once"),
        ("english", "W:W21:W22:B", "White's pieces once"),
        ("english", "W21:B1", "the side to move"),
        ("english", "", "but found nothing"),
        ("english", "W:W\u{1b}[2J:B", "`\\u{1b}[2J`"),
    ] {
        let error = Position::from_fen(variant.parse::<Variant>().unwrap(), fen).unwrap_err();
        assert!(error.to_string().contains(message), "{fen}: {error}");
    }
}

#[test]
fn a_bad_variant_lists_what_is_known() {
    for (text, message) in [
        (
            "canadian",
            "english, international, russian, turkish, giveaway",
        ),
        ("english+huff", "huffing"),
        ("english+limit=0", "from 1 to 65535"),
        (
            "english+huffing+optional-capture",
            "`huffing` and `optional-capture` contradict",
        ),
    ] {
        let error = text.parse::<Variant>().unwrap_err();
        assert!(error.to_string().contains(message), "{text}: {error}");
    }
}

#[test]
fn a_word_is_not_refused_for_one_of_its_letters() {
    let error = Position::new(Variant::RUSSIAN).parse_move("resgin");
    assert_eq!(
        error.unwrap_err().to_string(),
        "cannot read `resgin` as a move: it needs a start and an end"
    );
}

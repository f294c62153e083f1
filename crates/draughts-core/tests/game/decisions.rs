//! Endings on time, by forfeit and by adjudication.

use draughts_core::Color::{Black, White};
use draughts_core::{Game, Reason, Variant};

use crate::{act, ending, refusal};

#[test]
fn each_ends_the_game_says_so_and_can_be_undone() {
    for (word, written, winner, reason, code) in [
        (
            "time",
            "time:black",
            Some(White),
            Reason::Time(Black),
            "time",
        ),
        (
            "Time White",
            "time:white",
            Some(Black),
            Reason::Time(White),
            "time",
        ),
        (
            "forfeit",
            "forfeit:black",
            Some(White),
            Reason::Forfeit(Black),
            "forfeit",
        ),
        (
            "forfeit:white",
            "forfeit:white",
            Some(Black),
            Reason::Forfeit(White),
            "forfeit",
        ),
        (
            "adjudicate:white",
            "adjudicate:white",
            Some(White),
            Reason::Adjudication,
            "adjudication",
        ),
        (
            "adjudicate:DRAW",
            "adjudicate:draw",
            None,
            Reason::Adjudication,
            "adjudication",
        ),
    ] {
        // Giveaway turns the board's verdict round, and not the arbiter's.
        for variant in [Variant::ENGLISH, Variant::GIVEAWAY] {
            let mut game = Game::new(variant);
            game.apply(game.parse_action(word).unwrap()).unwrap();
            assert_eq!(ending(&game), Some((winner, reason)));
            assert_eq!(reason.code(), code);
            assert_eq!(game.history()[0].to_string(), written);
            assert!(refusal(&game, "time:white").starts_with("the game is over"));
            game.undo();
            act(&mut game, "11-15");
            assert_eq!(ending(&game), None);
        }
    }
}

#[test]
fn an_adjudication_must_name_its_result() {
    let game = Game::new(Variant::ENGLISH);
    for word in ["adjudicate", "adjudicate:red", "time:red"] {
        assert!(refusal(&game, word).starts_with("cannot read"), "{word}");
    }
}

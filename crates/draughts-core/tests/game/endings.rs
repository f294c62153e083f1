//! Wins, resignation, agreement, and the history.

use draughts_core::Color::{Black, White};
use draughts_core::{
    Action, English, Game, GameError, MoveErrorKind, Position, Reason, Russian, Variant,
};

use crate::{act, ending, game, played, refusal};

#[test]
fn no_piece_or_no_move_loses_and_in_giveaway_wins() {
    for (variant, winner) in [("english", White), ("giveaway", Black)] {
        let taken = played(variant, "W:W18:B14", "18x9");
        assert_eq!(
            ending(&taken),
            Some((Some(winner), Reason::NoPieces(Black)))
        );
        let blocked = game(variant, "B:W32:B28");
        assert_eq!(
            ending(&blocked),
            Some((Some(winner), Reason::NoMoves(Black)))
        );
    }
}

#[test]
fn either_side_may_resign_and_both_may_agree() {
    for (word, expected, text) in [
        (
            "resign",
            (Some(White), Reason::Resignation(Black)),
            "White wins: Black resigned",
        ),
        (
            "Resign:White",
            (Some(Black), Reason::Resignation(White)),
            "Black wins: White resigned",
        ),
        ("draw", (None, Reason::Agreement), "Draw: by agreement"),
    ] {
        let mut game = Game::new(Variant::ENGLISH);
        act(&mut game, word);
        assert_eq!(ending(&game), Some(expected));
        assert_eq!(game.outcome().unwrap().to_string(), text);
        game.undo();
        assert_eq!(game, Game::new(Variant::ENGLISH));
    }
}

#[test]
fn nothing_is_played_after_the_end() {
    let mut game = Game::new(Variant::ENGLISH);
    let mv = game.legal_moves()[0];
    game.agree_draw().unwrap();
    assert_eq!(game.play(mv), Err(GameError::Over(game.outcome().unwrap())));
    for word in ["11-15", "resign", "draw", "claim"] {
        assert_eq!(
            refusal(&game, word),
            "the game is over (Draw: by agreement)"
        );
    }
}

#[test]
fn a_move_from_elsewhere_is_refused() {
    let mut game = Game::new(English);
    let error = game
        .play(Position::new(Russian).legal_moves()[0])
        .unwrap_err();
    assert!(matches!(error, GameError::Move(error) if error.kind() == MoveErrorKind::NoPiece));
    assert_eq!(game, Game::new(English));
}

#[test]
fn a_new_action_forgets_what_was_undone_and_a_refused_one_does_not() {
    let mut game = Game::new(English);
    assert_eq!((game.undo(), game.redo()), (None, None));
    let first = game.play_text("11-15").unwrap();
    assert_eq!(game.undo(), Some(Action::Move(first)));
    game.play_text("11-12").unwrap_err();
    assert_eq!(game.redo(), Some(Action::Move(first)));
    game.undo();
    game.play_text("9-13").unwrap();
    assert_eq!(game.redo(), None);
}

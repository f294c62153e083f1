//! Huffs and draws.

use draughts_core::{Action, Color};
use draughts_engine::Limits;

use crate::{engine, game};

#[test]
fn it_huffs_the_last_piece_unless_that_loses() {
    for (rules, huffs) in [("english+huffing", true), ("giveaway+huffing", false)] {
        let mut game = game(rules, "B:W18,30:B14");
        game.play_text("14-17").unwrap();
        let action = engine(Limits::depth(1)).choose_action(&game).unwrap();
        assert_eq!(matches!(action, Action::Huff(_)), huffs, "{rules}");
        game.apply(action).unwrap();
    }
}

#[test]
fn only_the_side_that_is_behind_accepts_a_draw() {
    let (game, engine) = (game("english", "B:WK32:BK1,K2,K3"), engine(Limits::NONE));
    assert!(engine.accepts_draw(&game, Color::White));
    assert!(!engine.accepts_draw(&game, Color::Black));
}

#[test]
fn it_claims_a_draw_that_is_due() {
    let mut game = game("english+limit=1", "B:WK32:BK1,K2,K3").claim_only();
    game.play_text("1-5").unwrap();
    let action = engine(Limits::depth(1)).choose_action(&game);
    assert_eq!(action, Some(Action::ClaimDraw));
}

//! A game restored from where it stands goes on as the whole one does.

use std::collections::HashSet;

use draughts_core::{DrawClock, Game, GameError, Position, Reason, Variant};

use crate::{Dice, act, after, ending, game, played, position};

fn restored(game: &Game) -> Game {
    let stored = |at: &Position| Position::from_fen(game.variant(), &at.fen()).unwrap();
    let clock: DrawClock = game.draw_clock().to_string().parse().unwrap();
    assert_eq!(clock, game.draw_clock());
    let earlier = game.repeatable_positions().map(stored);
    Game::restore(stored(game.position()), clock, earlier).unwrap()
}

#[test]
fn restoring_at_any_ply_changes_no_ending() {
    let (mut dice, mut reasons) = (Dice::new(3), HashSet::new());
    for _ in 0..900 {
        let variant = dice.pick(Variant::PRESETS.iter().copied());
        let mut whole = Game::from_position(dice.position(variant, 3));
        let mut copy = whole.clone();
        while whole.outcome().is_none() && whole.plies() < 130 {
            let at = *whole.position();
            let mut moves = whole.legal_moves();
            moves.retain(|&mv| {
                at.kings(at.turn()).contains(mv.from()) && !after(&at, mv).can_capture()
            });
            let mv = dice.pick(if moves.is_empty() {
                whole.legal_moves()
            } else {
                moves
            });
            let left = whole.draw_clock().plies_left(&at);
            assert_ne!(left, Some(0));
            whole.play(mv).unwrap();
            copy.play(mv).unwrap();
            if dice.below(3) == 0 {
                copy = restored(&copy);
            }
            assert_eq!(
                (copy.outcome(), copy.draw_clock()),
                (whole.outcome(), whole.draw_clock())
            );
            assert!(copy.repeatable_positions().eq(whole.repeatable_positions()));
            if whole.draw_clock().draw().is_some() && !mv.is_capture() {
                assert_eq!(left, Some(1), "{whole:?}");
            }
        }
        reasons.extend(whole.outcome().map(|outcome| outcome.reason()));
    }
    for reason in [Reason::Repetition, Reason::MoveLimit, Reason::LoneKing] {
        assert!(reasons.contains(&reason), "{reason:?} never came up");
    }
}

#[test]
fn a_clock_has_a_text_a_key_and_plies_left() {
    let fresh = game("international", "W:WK47,K48,K49:BK5");
    let later = played("international", "W:WK47,K48,K49:BK5", "47-29 5-10 29-40");
    let facts = |game: &Game| {
        let clock = game.draw_clock();
        (
            clock.to_string(),
            clock.plies_left(game.position()),
            clock.key() == 0,
        )
    };
    assert_eq!(facts(&fresh), ("0".into(), Some(32), true));
    assert_eq!(facts(&later), ("3/3/0/0".into(), Some(29), false));
    assert_eq!(
        facts(&game("turkish", "W:WKa1,Kb1:BKh8")),
        ("0".into(), None, true)
    );
    assert_eq!(
        facts(&game("turkish", "W:WKa1:BKh8")),
        ("0 one-piece-each".into(), Some(0), true)
    );

    let texts = ["0", "1", "2", "1/1/0/0", "1/0/1/0", "1/0/0/1", "0/1/0/0"];
    let keys = texts.map(|text| text.parse::<DrawClock>().unwrap().key());
    assert_eq!(HashSet::from(keys).len(), texts.len());
    for text in [
        "",
        "-1",
        "1/2",
        "1/2/3/4/5",
        "1/256/0/0",
        "80 time",
        "4294967296",
    ] {
        let error = text.parse::<DrawClock>().unwrap_err().to_string();
        assert!(error.contains("is not a draw clock"), "{text}");
    }
}

#[test]
fn positions_that_cannot_have_come_before_are_refused() {
    let at = |fen| position("english", fen);
    let (now, before, first) = (at("W:WK27:BK6"), at("B:WK27:BK1"), at("W:WK32:BK1"));
    for (clock, earlier, wrong) in [
        ("2", vec![before, first], None),
        ("1", vec![before, first], Some(2)),
        ("2", vec![first, before], Some(1)),
        ("2", vec![at("B:WK27:B1")], Some(1)),
    ] {
        let number = match Game::restore(now, clock.parse().unwrap(), earlier) {
            Err(GameError::NotEarlier { number, .. }) => Some(number),
            other => other.map(|_| None).unwrap(),
        };
        assert_eq!(number, wrong);
    }
}

#[test]
fn a_restored_game_repeats_and_is_stored_with_its_counters() {
    let whole = played("english", "W:WK32:BK1", "32-27 1-6 27-32 6-1 32-27 1-6");
    let mut copy = restored(&whole);
    assert_ne!(copy, Game::from_position(*whole.position()));
    act(&mut copy, "27-32");
    #[cfg(feature = "serde")]
    {
        let stored = serde_json::to_string(&copy).unwrap();
        assert_eq!(serde_json::from_str::<Game>(&stored).unwrap(), copy);
    }
    act(&mut copy, "6-1");
    assert_eq!(ending(&copy), Some((None, Reason::Repetition)));
}

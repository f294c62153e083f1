//! The sixteen levels. The trainer's `levels` job measures each step.

use draughts_core::{Color, Game, Variant};
use draughts_engine::{Endgames, Engine, Limits, Match, RandomPlayer, Stop, Strength};

use crate::game;
use crate::series::table_of;

fn level(level: u8) -> Engine {
    Engine::with_strength(Strength::new(level).unwrap()).with_hash_megabytes(1)
}

#[test]
fn a_level_is_a_number_or_a_name() {
    let texts = Vec::from_iter(Strength::ALL.iter().map(ToString::to_string));
    assert_eq!(
        texts.join(" "),
        "1 2 3 4 5 beginner 7 8 easy 10 11 medium 13 14 hard expert"
    );
    for (number, strength) in (1..).zip(Strength::ALL) {
        assert_eq!(
            (strength.level(), format!(" {number}").parse()),
            (number, Ok(*strength))
        );
    }
    for text in ["0", "17", "-1", "2.5", "", "300"] {
        assert!(
            text.parse::<Strength>()
                .unwrap_err()
                .to_string()
                .contains("1 to 16"),
            "{text}"
        );
    }
}

#[test]
fn the_first_level_loses_to_random_play_and_every_third_beats_the_one_before() {
    for &rules in Variant::PRESETS {
        let score = |games| table_of(games).statistics().score().unwrap();
        let first = score(Match::new(rules, 100).play(|| level(1), || RandomPlayer::new(0)));
        assert!(first < 0.55, "{rules}: {first}");
        for upper in [4, 7, 10] {
            let player = |number| move || level(number).with_endgames(Endgames::Never);
            let step = score(Match::new(rules, 30).play(player(upper), player(upper - 3)));
            assert!(step > 0.6, "{rules} {upper}: {step}");
        }
    }
}

#[test]
fn from_the_middle_up_a_simple_won_ending_is_finished() {
    for (rules, fen) in [
        ("english", "W:WK29,K30:BK5"),
        ("english", "W:W29,30,31,32:BK1"),
        ("english", "W:WK29,K30,K31,K32:BK1,K5"),
        ("italian", "W:WK29,K30,K31:BK4"),
        ("russian", "W:WKa1,Kc1,Ke1:BKh6"),
        ("russian", "W:WKa1,Kc1,Ke1,Kg1:BKh6"),
        ("international", "W:WK46,K47,K48,K49,K50:BK15"),
        ("international", "W:W46,47,48,49:B3"),
        ("turkish", "W:WKa1,Kb1,Kc1:Bh6"),
    ] {
        for (number, seed) in [(8, 1), (8, 2), (11, 1)] {
            let (mut game, mut engine) = (game(rules, fen), level(number));
            let mut defender = Engine::new(Limits::nodes(3_000)).with_endgames(Endgames::Quick);
            engine.new_game(seed);
            while game.outcome().is_none() && game.plies() < 200 {
                let is_white = game.position().turn() == Color::White;
                let mover = if is_white { &mut engine } else { &mut defender };
                game.apply(mover.choose_action(&game).unwrap()).unwrap();
            }
            let winner = game.outcome().and_then(|outcome| outcome.winner());
            assert_eq!(winner, Some(Color::White), "{rules} {fen} {number} {seed}");
        }
    }
}

#[test]
fn a_weak_level_does_not_move_a_king_to_and_fro() {
    for number in 1..8 {
        let mut game: Game = game("english", "W:WK29,K30:BK3,K4");
        let (mut engine, mut seen) = (level(number), Vec::new());
        while game.outcome().is_none() && game.plies() < 24 {
            assert!(
                !seen.contains(game.position()),
                "{number}: {}",
                game.position().fen()
            );
            seen.push(*game.position());
            game.apply(engine.choose_action(&game).unwrap()).unwrap();
        }
    }
}

#[test]
fn a_limit_of_your_own_takes_the_place_of_the_levels() {
    let (start, mut engine) = (Game::new(Variant::TURKISH), level(13));
    let own = engine.search(&start).unwrap().nodes();
    engine.set_option("nodes", "50000").unwrap();
    assert!(
        own < 50_000 && engine.search(&start).unwrap().nodes() == 50_000,
        "{own}"
    );
}

#[test]
fn a_levels_limit_is_scaled_from_what_it_is_under_the_rules() {
    let (start, mut engine) = (Game::new(Variant::TURKISH), level(12));
    let own = engine.search(&start).unwrap().nodes();
    let scaled = engine.search_with(&start, engine.limits().scaled(2.0), &Stop::new(), |_| {});
    assert_eq!(scaled.unwrap().nodes(), 2 * own);
}

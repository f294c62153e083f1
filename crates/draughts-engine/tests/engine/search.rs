use std::time::Duration;

use draughts_core::{Color, English, Game, Variant, random_openings};
use draughts_engine::{
    Endgames, Engine, Evaluation, Limits, Player, RandomPlayer, Score, Solver, Stop, Strength, Turn,
};

use crate::{engine, game, variant};

/// In each, the move gives a man, the reply is forced, and two are taken back.
#[test]
fn finds_two_for_one_shots() {
    for (rules, fen, shot) in [
        ("english", "W:W22,25,29,30,31:B1,3,6,13,15", "22-17"),
        ("russian", "W:W21,23,24,28,29:B4,10,14,15,16", "g3-f4"),
        (
            "international",
            "W:W29,30,32,36,38,43:B1,4,7,17,21,22",
            "32-27",
        ),
        ("turkish", "W:Wb4,c4,c3,d4:Bd6,e5,a7,h7", "d4-d5"),
    ] {
        let mut game = game(rules, fen);
        let report = engine(Limits::depth(6)).search(&game).unwrap();
        assert_eq!(game.position().move_text(report.best_move()), shot, "{fen}");
        let taken = Vec::from_iter(report.line()[..3].iter().map(|mv| mv.victims().len()));
        assert_eq!(taken, [0, 1, 2], "{fen}");
        report.line().iter().for_each(|&mv| game.play(mv).unwrap());
    }
}

/// Shots of 7 to 11 plies, from the exercises of Jean-Pierre Dubois.
#[test]
fn finds_long_shots() {
    for (fen, shot) in [
        (
            "W:W32,34,37,38,39,41,44,47,48:B13,14,17,19,21,22,23,24,35",
            "44-40",
        ),
        (
            "B:W27,28,29,35,38,39,42,44:B3,4,9,11,12,16,19,20,26",
            "16-21",
        ),
        (
            "W:W25,27,30,32,35,36,37,38,40,42,45,47,48:B3,6,9,11,12,14,15,16,18,19,23,24,26",
            "37-31",
        ),
        (
            "W:W24,28,29,37,38,39,42,43,44,47,49:B3,6,8,12,13,14,15,16,18,25,36",
            "28-22",
        ),
        (
            "B:W16,25,28,30,33,35,38,39,40,41,47,48:B2,3,6,9,12,14,15,18,19,24,26,36",
            "14-20",
        ),
    ] {
        let report = engine(Limits::nodes(1_000_000)).search(&game("international", fen));
        assert_eq!(report.unwrap().best_move().to_string(), shot, "{fen}");
    }
}

#[test]
fn a_forced_move_is_played_with_a_score_that_sees_the_shot() {
    let fen = "B:W32,34,37,38,39,40,41,47,48:B13,14,17,19,21,22,23,24,35";
    let game = game("international", fen);
    assert_eq!(game.legal_moves().len(), 1);
    // With no limit of its own, it returns only because the move is forced.
    let reply = engine(Limits::nodes(u64::MAX)).act(&game, &Turn::new(Color::Black));
    assert!(reply.unwrap().score().unwrap().men() < -1.0);
}

#[test]
fn three_kings_beat_two() {
    let mut game = game("english", "W:WK18,K19,K20:BK27,K28");
    let mut engines = [(); 2].map(|()| Engine::new(Limits::nodes(100_000)));
    while let Some(mv) = engines[game.plies() % 2].choose(&game) {
        game.play(mv).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
}

#[test]
fn beats_random_play_in_every_rule_set() {
    for &rules in Variant::PRESETS {
        for (seed, color) in [(1, Color::White), (2, Color::Black)] {
            let mut engine = engine(Limits::nodes(2_000)).with_endgames(Endgames::Never);
            let (mut game, mut random) = (Game::new(rules), RandomPlayer::new(seed));
            while let Some(mv) = match game.position().turn() == color {
                true => engine.choose(&game),
                false => random.choose(&game),
            } {
                game.play(mv).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner(), Some(color), "{rules}");
        }
    }
}

#[test]
fn is_repeatable_and_keeps_to_its_limits() {
    for &rules in Variant::PRESETS {
        let game = Game::new(rules);
        let found = |engine: &mut Engine| {
            let report = engine.search(&game).unwrap();
            (
                report.line().to_vec(),
                report.score(),
                report.depth(),
                report.nodes(),
            )
        };
        let mut used = engine(Limits::nodes(20_000));
        let first = found(&mut used);
        assert_eq!(first.3, 20_000);
        used.new_game(0);
        assert_eq!(found(&mut used), first);

        let mut depths = Vec::new();
        engine(Limits::depth(5))
            .search_with(&game, Limits::depth(5), &Stop::new(), |report| {
                depths.push(report.depth())
            })
            .unwrap();
        assert_eq!(depths, [1, 2, 3, 4, 5]);
    }
}

#[test]
fn compiled_rules_search_as_run_time_ones_do() {
    let fixed = engine(Limits::depth(9))
        .search(&Game::new(English))
        .unwrap();
    let dynamic = engine(Limits::depth(9))
        .search(&Game::new(Variant::ENGLISH))
        .unwrap();
    assert_eq!(
        (fixed.line(), fixed.nodes()),
        (dynamic.line(), dynamic.nodes())
    );
}

#[test]
fn gives_a_legal_line_under_any_limit() {
    for rules in [
        "english+huffing",
        "russian+optional-capture",
        "turkish+giveaway",
        "english+10x10",
        "international",
    ] {
        for (game, nodes) in random_openings(variant(rules), 30, 1).zip([0, 1, 50, 500, 5_000]) {
            for limits in [
                Limits::nodes(nodes),
                Limits::depth(0),
                Limits::time(Duration::ZERO),
            ] {
                let mut game = game.clone();
                let report = engine(limits).search(&game).unwrap();
                report.line().iter().for_each(|&mv| game.play(mv).unwrap());
            }
        }
    }
}

#[test]
fn another_thread_can_stop_it() {
    let (stop, game) = (Stop::new(), Game::new(Variant::INTERNATIONAL));
    let (sender, started) = std::sync::mpsc::channel();
    let signal = stop.clone();
    std::thread::spawn(move || {
        started
            .iter()
            .filter(|&depth| depth >= 3)
            .for_each(|_| signal.stop())
    });
    let report = engine(Limits::NONE).search_with(&game, Limits::NONE, &stop, |report| {
        sender.send(report.depth()).unwrap()
    });
    assert!((3..100).contains(&report.unwrap().depth()));
}

#[test]
fn a_finished_game_has_no_move() {
    let error = engine(Limits::depth(3))
        .search(&game("english", "B:W21:B"))
        .unwrap_err();
    assert!(
        matches!(error, draughts_engine::SearchError::GameOver(_)),
        "{error}"
    );
}

#[test]
fn agrees_with_the_solver_on_short_wins() {
    for (rules, fen) in [
        ("english", "B:WK29:BK14,K15"),
        ("giveaway", "B:W22:B10,11"),
        ("russian", "W:WKa1,Kc1,e3:Bh6"),
    ] {
        let game = game(rules, fen);
        let exact = Solver::new().score(game.position()).unwrap();
        let report = engine(Limits::depth(24))
            .with_endgames(Endgames::Never)
            .search(&game)
            .unwrap();
        assert!(exact.plies().is_some(), "{fen}");
        assert_eq!(report.score(), exact, "{fen}");
    }
}

#[test]
fn kings_run_down_a_king_in_the_double_corner() {
    for (fen, most) in [("B:WK32:BK1,K2", 33), ("B:WK32:BK1,K2,K3", 29)] {
        let (mut game, mut engine) = (game("english", fen), engine(Limits::depth(1)));
        while let Some(mv) = engine.choose(&game) {
            game.play(mv).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(Color::Black));
        assert!(game.plies() <= most);
    }
}

#[test]
fn a_win_beyond_the_move_limit_is_a_draw() {
    let report = engine(Limits::depth(8)).search(&game("english+limit=6", "B:WK32:BK1,K2"));
    assert_eq!(report.unwrap().score(), Score::Draw);
}

/// Their captures have no end, so depth 1 has to cut corners.
#[test]
fn every_score_has_been_searched_whatever_the_limit() {
    for (rules, fen) in [
        ("international", "W:WK31-50:BK1-20"),
        ("frisian", "W:WK31-50:BK1-20"),
        (
            "turkish",
            "W:WKa1,Kc1,Ke1,Kg1,Kb2,Kd2,Kf2,Kh2,Ka3,Kc3:BKb8,Kd8,Kf8,Kh8,Ka7,Kc7,Ke7,Kg7,Kb6,Kd6",
        ),
    ] {
        let [whole, cut] = [Limits::depth(1), Limits::nodes(1)]
            .map(|limits| engine(limits).search(&game(rules, fen)).unwrap());
        assert_eq!((cut.depth(), cut.score()), (1, whole.score()), "{rules}");
        assert!(whole.nodes() < 100_000, "{rules}: {}", whole.nodes());
        assert!(
            whole.score().men().abs() < 50.0,
            "{rules}: {}",
            whole.score()
        );
    }
}

#[test]
fn the_loser_takes_a_third_repetition_and_the_winner_avoids_it() {
    let mut game = game("english", "B:WK32:BK1,K2,K3,K4");
    for text in "1-5 32-28 5-1 28-32 1-5 32-28 5-1".split(' ') {
        game.play_text(text).unwrap();
    }
    let report = engine(Limits::depth(4)).search(&game).unwrap();
    assert_eq!(
        (report.best_move().to_string(), report.score()),
        ("28-32".to_owned(), Score::Estimate(0))
    );

    game.undo();
    let mut engine = engine(Limits::depth(4)).with_evaluation(Evaluation::Material);
    let report = engine.search(&game).unwrap();
    assert_ne!(report.best_move().to_string(), "5-1");
    assert_eq!(report.score(), Score::Estimate(450));
}

#[test]
fn never_offers_a_huff_but_may_decline_an_optional_capture() {
    // Taking the man on 19 loses both of Black's.
    let fen = "B:W19,27,28,31,32:B7,15";
    let takes = |rules| {
        engine(Limits::depth(4))
            .choose(&game(rules, fen))
            .unwrap()
            .is_capture()
    };
    assert!(takes("english+huffing"));
    assert!(!takes("english+optional-capture"));
}

#[test]
fn a_weak_engine_varies_with_its_seed() {
    let mut engine = Engine::with_strength(Strength::Beginner).with_hash_megabytes(1);
    let first_move = |seed| {
        engine.new_game(seed);
        engine.choose(&Game::new(English)).unwrap()
    };
    assert!(std::collections::HashSet::<_>::from_iter((0..20).map(first_move)).len() > 3);
}

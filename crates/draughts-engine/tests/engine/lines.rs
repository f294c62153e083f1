//! Several best lines, and several threads.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::thread;

use draughts_core::{Game, Position, Variant, random_openings};
use draughts_engine::{Endgames, Evaluation, Limits, Report, Score, Solver, Stop};

use crate::forced::assert_line_shows;
use crate::{engine, game};

fn assert_sound(game: &Game, report: &Report, wanted: usize) {
    let lines = report.lines();
    let moves = HashSet::<_>::from_iter(lines.iter().map(|line| line.first_move()));
    assert_eq!(lines.len(), wanted.min(game.legal_moves().len()));
    assert_eq!(moves.len(), lines.len());
    assert!(
        lines.is_sorted_by_key(|line| -line.score().men()),
        "{report:?}"
    );
    assert_eq!(
        (lines[0].line(), lines[0].score()),
        (report.line(), report.score())
    );
    for line in lines {
        let mut played = game.clone();
        line.line().iter().for_each(|&mv| played.play(mv).unwrap());
        if line.score().plies().is_some() {
            assert_line_shows(game, line.score(), line.line());
        }
    }
}

#[test]
fn the_lines_are_legal_distinct_and_in_order_under_any_limit() {
    for &rules in Variant::PRESETS {
        let settings = [(1, 500), (2, 0), (3, 5_000), (1_000, 2_000)];
        for (game, (lines, nodes)) in random_openings(rules, 12, 1).zip(settings) {
            let mut engine = engine(Limits::nodes(nodes)).with_lines(lines);
            let check = |report: &Report| assert_sound(&game, report, lines);
            check(
                &engine
                    .search_with(&game, engine.limits(), &Stop::new(), check)
                    .unwrap(),
            );
        }
    }
}

#[test]
fn each_line_has_the_score_of_its_own_move() {
    // One move begins a shot, and wins a man.
    let game = game("english", "W:W22,25,29,30,31:B1,3,6,13,15");
    let counter = engine(Limits::depth(4)).with_evaluation(Evaluation::Material);
    let report = counter.with_lines(2).search(&game).unwrap();
    let scores = Vec::from_iter(report.lines().iter().map(|line| line.score()));
    assert_eq!(report.best_move().to_string(), "22-17");
    assert_eq!(scores, [100, 0].map(Score::Estimate));
}

#[test]
fn forced_results_of_other_moves_are_the_solvers() {
    let mut solver = Solver::new();
    for (rules, fen) in [
        ("english", "B:WK29:BK14,K15"),
        ("english", "W:WK25:BK14,K15"),
        ("english", "W:WK18:BK10"),
        ("giveaway", "B:W22:B10,11"),
    ] {
        let game = game(rules, fen);
        for endgames in [Endgames::Never, Endgames::Quick] {
            let mut engine = engine(Limits::depth(12))
                .with_endgames(endgames)
                .with_lines(99);
            let report = engine.search(&game).unwrap();
            assert_sound(&game, &report, 99);
            let mut forced = 0;
            for line in &report.lines()[1..] {
                let mut after = *game.position();
                after.play(line.first_move()).unwrap();
                match (
                    line.score(),
                    crate::solver::unlimited(&mut solver, &after).unwrap(),
                ) {
                    (Score::Win(n), Score::Loss(m)) | (Score::Loss(n), Score::Win(m)) if n > m => {
                        forced += 1;
                    }
                    (Score::Draw, Score::Draw) => {}
                    (Score::Estimate(_), _) if endgames == Endgames::Never => {}
                    scores => panic!("{fen}: {scores:?}"),
                }
            }
            assert!(forced > 0, "{fen} {endgames:?}");
        }
    }
}

#[test]
fn threads_share_the_node_limit_and_find_a_shot() {
    let fen = "W:W32,34,37,38,39,41,44,47,48:B13,14,17,19,21,22,23,24,35";
    let game = game("international", fen);
    let mut engine = engine(Limits::nodes(600_000)).with_threads(3).with_lines(2);
    let report = engine.search(&game).unwrap();
    assert_sound(&game, &report, 2);
    assert_eq!(
        (&*report.best_move().to_string(), report.nodes()),
        ("44-40", 600_000)
    );
}

#[test]
fn every_thread_searches_with_its_own_evaluator() {
    let (seen, stop) = (Arc::new(Mutex::new(HashSet::new())), Stop::new());
    let (list, signal, mut last) = (seen.clone(), stop.clone(), None);
    let spy = move |position: &Position| {
        let thread = thread::current().id();
        if last.replace(thread) != Some(thread) {
            let mut list = list.lock().unwrap();
            list.insert(thread);
            (list.len() >= 3).then(|| signal.stop());
        }
        (position.hash64() % 50) as i32
    };
    let mut engine = engine(Limits::nodes(50_000_000))
        .with_evaluator(spy)
        .with_threads(3);
    engine
        .search_with(
            &Game::new(Variant::INTERNATIONAL),
            engine.limits(),
            &stop,
            |_| {},
        )
        .unwrap();
    assert!(seen.lock().unwrap().len() >= 3);
}

#[test]
fn a_panic_in_an_evaluator_ends_a_search_on_several_threads() {
    let (first, mut calls) = (thread::current().id(), 0);
    let faulty = move |position: &Position| {
        calls += 1;
        assert!(calls < 20_000 || thread::current().id() != first);
        (position.hash64() % 50) as i32
    };
    let mut engine = engine(Limits::NONE).with_evaluator(faulty).with_threads(2);
    let search = AssertUnwindSafe(|| engine.search(&Game::new(Variant::INTERNATIONAL)));
    assert!(catch_unwind(search).is_err());
}

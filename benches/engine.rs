//! The speed of the search, in nodes a second on one thread, and of the solver.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use draughts_core::{English, Game, Position, Variant};
use draughts_engine::{Engine, Limits, Player, Solver};

const NODES: u64 = 250_000;

/// The positions at plies 0, 10, 20 and 30 of a game of the engine against itself.
fn positions(variant: Variant) -> Vec<Game> {
    let (mut game, mut engine) = (Game::new(variant), Engine::new(Limits::depth(8)));
    let mut positions = Vec::new();
    while let Some(mv) = engine.choose(&game).filter(|_| game.plies() <= 30) {
        if game.plies().is_multiple_of(10) {
            positions.push(game.clone());
        }
        game.play(mv).unwrap();
    }
    positions
}

/// Rules chosen at run time, the default hash size, and an empty table for each search.
fn search(c: &mut Criterion) {
    let mut group = c.benchmark_group("search");
    group.sampling_mode(SamplingMode::Flat);
    for &variant in Variant::PRESETS {
        let (games, mut engine) = (positions(variant), Engine::new(Limits::nodes(NODES)));
        let mut search_all = || -> u64 {
            let search = |game| {
                engine.new_game(0);
                engine.search(game).unwrap().nodes()
            };
            games.iter().map(search).sum()
        };
        group.throughput(Throughput::Elements(search_all()));
        group.bench_function(variant.to_string(), |b| b.iter(&mut search_all));
    }
}

fn solve(c: &mut Criterion) {
    let mut group = c.benchmark_group("solve");
    group.sampling_mode(SamplingMode::Flat);
    // Between them, these can reach every ending of up to four pieces.
    let endings =
        ["B:W29,30:B1,2", "B:W29:B1,2,3"].map(|fen| Position::from_fen(English, fen).unwrap());
    group.bench_function("english-four-pieces", |b| {
        b.iter(|| {
            let mut solver = Solver::new();
            endings.map(|position| solver.solve_ignoring_draw_rules(&position).unwrap().score())
        });
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(1500))
        .configure_from_args();
    search(&mut criterion);
    solve(&mut criterion);
    criterion.final_summary();
}

//! Perft, listing and playing, playouts and FEN, for each rule set.

mod common;

use std::hint::black_box;
use std::time::Duration;

use common::random_games;
use criterion::{Criterion, Throughput};
use draughts_core::{
    English, Giveaway, International, Playouts, Position, Rules, Russian, Turkish,
};
use draughts_kernels as _;

fn rule_set<R: Rules>(criterion: &mut Criterion, rules: R, depth: u32) {
    let start = Position::new(rules);
    let mut group = criterion.benchmark_group(start.variant().to_string());
    let works: [(&str, &dyn Fn() -> u64); 3] = [
        ("perft", &|| black_box(start).perft(depth).unwrap()),
        ("list_and_play", &|| random_games(rules, 2000)),
        ("playouts", &|| {
            Playouts::new(4000, 1)
                .play_ignoring_draw_rules(&black_box(start))
                .plies()
        }),
    ];
    for (name, work) in works {
        group.throughput(Throughput::Elements(work()));
        group.bench_function(name, |bencher| bencher.iter(work));
    }

    let fen = start.fen();
    group.throughput(Throughput::Elements(1));
    group.bench_function("read_fen", |bencher| {
        bencher.iter(|| Position::from_fen(rules, black_box(&fen)))
    });
    group.bench_function("write_fen", |bencher| {
        bencher.iter(|| black_box(start).fen())
    });
}

fn main() {
    let criterion = &mut Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    rule_set(criterion, English, 9);
    rule_set(criterion, International, 8);
    rule_set(criterion, Russian, 9);
    rule_set(criterion, Turkish, 7);
    rule_set(criterion, Giveaway(English), 9);
    criterion.final_summary();
}

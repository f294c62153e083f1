//! The speed of building English tables, of opening them, and of probes.
//!
//! The probes use the English tables in `DRAUGHTS_TABLEBASE`, or else some of four pieces.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use draughts_core::{English, Position};
use draughts_tablebase::{Build, Tablebase};

const POSITIONS: usize = 20_000;

fn build(folder: &Path) {
    let plan = Build::new(folder, English, 4).with_threads(1).plan();
    plan.unwrap().run().unwrap();
}

/// From each of many random games, the first position with exactly so many pieces. A capture is due in
/// some, and few share a block.
fn positions(pieces: usize) -> Vec<Position<English>> {
    let game = |seed: u64| {
        let (mut position, mut random) = (Position::new(English), seed);
        for _ in 0..300 {
            let turn = position.turn();
            if (position.pieces(turn) | position.pieces(!turn)).len() == pieces {
                return position.winner().is_none().then_some(position);
            }
            let moves = position.legal_moves();
            random = (random ^ position.hash64()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            position.play_unchecked(*moves.get((random >> 32) as usize % moves.len().max(1))?);
        }
        None
    };
    (0..).filter_map(game).take(POSITIONS).collect()
}

fn probe(tablebase: &Tablebase, positions: &[Position<English>]) {
    for position in positions {
        black_box(
            tablebase
                .probe_ignoring_draw_rules(position)
                .unwrap()
                .unwrap(),
        );
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(1500))
        .configure_from_args();
    let own = tempfile::tempdir().unwrap();
    let given = std::env::var_os("DRAUGHTS_TABLEBASE").map(PathBuf::from);
    let folder = given.unwrap_or_else(|| {
        build(own.path());
        own.path().into()
    });
    let tablebase = Tablebase::open(&folder).unwrap();
    assert!(tablebase.pieces(English) > 0, "there are no English tables");
    let positions = positions(tablebase.pieces(English));
    probe(&tablebase, &positions);

    let mut group = criterion.benchmark_group("tablebase");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("open", |b| b.iter(|| Tablebase::open(&folder).unwrap()));
    group.bench_function("build-four-pieces", |b| {
        b.iter(|| build(tempfile::tempdir().unwrap().path()));
    });
    group.throughput(Throughput::Elements(POSITIONS as u64));
    group.bench_function("probe-warm", |b| b.iter(|| probe(&tablebase, &positions)));
    group.throughput(Throughput::Elements(2 * POSITIONS as u64));
    group.bench_function("probe-warm-two-threads", |b| {
        b.iter(|| {
            std::thread::scope(|scope| {
                scope.spawn(|| probe(&tablebase, &positions));
                probe(&tablebase, &positions);
            });
        });
    });
    let uncached = Tablebase::open_with_cache(&folder, 0).unwrap();
    group.throughput(Throughput::Elements(500));
    group.bench_function("probe-without-cache", |b| {
        b.iter(|| probe(&uncached, &positions[..500]))
    });
    group.finish();
    criterion.final_summary();
}

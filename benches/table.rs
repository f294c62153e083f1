//! The match table: recording and reading must cost the same at any length.

// Criterion's macro makes a public function with no documentation.
#![allow(missing_docs)]

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use match_table::{GameResult, Seat, Sprt, Table};

fn table_of(games: usize) -> Table {
    let results = [Seat::One, Seat::Two]
        .map(GameResult::Win)
        .into_iter()
        .chain([GameResult::Draw]);
    let mut table = Table::builder("Alice", "Ben")
        .with_paired(true)
        .build()
        .unwrap();
    results
        .cycle()
        .take(games)
        .for_each(|result| table.record(result).unwrap());
    table
}

fn in_memory(c: &mut Criterion) {
    for games in [1_000, 1_000_000] {
        c.bench_function(&format!("table/record_all/{games}"), |b| {
            b.iter(|| table_of(black_box(games)))
        });
        let table = table_of(games);
        c.bench_function(&format!("table/standing/{games}"), |b| {
            b.iter(|| {
                let standing = black_box(&table).standing();
                (
                    standing.leader(),
                    standing.is_over(),
                    standing.next_game_can_decide(),
                )
            })
        });
        c.bench_function(&format!("table/elo/{games}"), |b| {
            b.iter(|| black_box(&table).statistics().elo())
        });
        let sprt = Sprt::new(0.0, 5.0).unwrap();
        c.bench_function(&format!("table/sprt/{games}"), |b| {
            b.iter(|| sprt.decide(&black_box(&table).statistics()))
        });
    }
}

/// What a save costs besides the disk: the whole text is read and written.
fn json(c: &mut Criterion) {
    for games in [1_000, 1_000_000] {
        let json = table_of(games).to_json();
        c.bench_function(&format!("table/json_round_trip/{games}"), |b| {
            b.iter(|| Table::from_json(black_box(&json)).unwrap().to_json())
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(600));
    targets = in_memory, json
}
criterion_main!(benches);

//! Reading, replaying, searching and writing PDN on one thread, in games a second.
//!
//! The archives are random games of a typical length with the usual tags. The case `guess` reads
//! them without their `GameType`, so the reader has to find the rules, which it does once for a file.

#![allow(missing_docs)]

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use draughts_core::{Game, Variant};
use draughts_pdn::{Explorer, Filter, PositionQuery, Reader, Record};

const GAMES: u64 = 1000;

fn random_game(variant: Variant, plies: usize, seed: u64) -> Option<Game> {
    let mut game = Game::new(variant).claim_only();
    for _ in 0..plies {
        let moves = game.position().legal_moves();
        let dice = (game.position().hash64() ^ seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let index = dice.checked_rem(moves.len() as u64)?;
        game.play(moves[index as usize]).ok()?;
    }
    Some(game)
}

fn archive(variant: Variant, plies: usize) -> String {
    let games = (0..).filter_map(|seed| random_game(variant, plies, seed));
    let write = |game: Game| {
        let record = Record::from_game(&game)
            .with_tag("Event", "Club championship")
            .with_tag("Site", "Amsterdam")
            .with_tag("Date", "2003.05.23")
            .with_tag("Round", "12")
            .with_tag("White", "Player, First")
            .with_tag("Black", "Player, Second");
        format!("{record}\n")
    };
    games.take(GAMES as usize).map(write).collect()
}

fn pdn(criterion: &mut Criterion) {
    let workloads = [
        (Variant::ENGLISH, 60),
        (Variant::RUSSIAN, 60),
        (Variant::INTERNATIONAL, 100),
    ];
    for (variant, plies) in workloads {
        let text = archive(variant, plies);
        let records = || Reader::new(black_box(text.as_bytes())).map(Result::unwrap);
        let mut group = criterion.benchmark_group(format!("pdn/{variant}"));
        group.throughput(Throughput::Elements(GAMES));
        group.bench_function("parse", |bencher| {
            bencher.iter(|| records().map(black_box).count());
        });
        group.bench_function("guess", |bencher| {
            let lines = text.split_inclusive('\n');
            let untagged = String::from_iter(lines.filter(|line| !line.starts_with("[GameType")));
            bencher.iter(|| Reader::new(untagged.as_bytes()).map(Result::unwrap).count());
        });
        group.bench_function("parse+replay", |bencher| {
            let replay = |record: Record| record.to_game().unwrap();
            bencher.iter(|| records().map(replay).map(black_box).count());
        });
        // A position that few games reach, so that nearly all are searched to their end.
        let position = *records().next().unwrap().to_game().unwrap().position();
        group.bench_function("search", |bencher| {
            let mut filter = Filter::new().with_position(position);
            let mut reaches = |record: &Record| filter.select(record, None).unwrap().is_some();
            bencher.iter(|| records().filter(&mut reaches).count());
        });
        group.bench_function("explore", |bencher| {
            bencher.iter(|| {
                let mut explorer = Explorer::new(PositionQuery::default());
                records().for_each(|record| explorer.add(&record.replay(None).unwrap()));
                explorer.finish().unwrap()
            });
        });
        group.bench_function("format", |bencher| {
            let format = |record: Record| record.replay(None).unwrap().to_strict().to_string();
            bencher.iter(|| records().map(format).map(black_box).count());
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = pdn
}
criterion_main!(benches);

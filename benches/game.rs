//! A refereed move must cost the same however long the game is.

// Criterion's macro makes a public function with no documentation.
#![allow(missing_docs)]

use std::collections::HashSet;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use draughts_core::{
    DrawClock, English, Game, Move, Position, Rules, Russian, Turkish, random_openings,
};

/// The moves timed at the end of each long game.
const TIMED: usize = 50;

/// The worst case for repetitions: kings' moves only, and never the same position twice.
fn kings_wandering(plies: usize) -> (Game<Turkish>, Vec<Move>) {
    let start = Position::from_fen(Turkish, "W:WKa1,Kb2:BKg7,Kh8").unwrap();
    let mut game = Game::from_position(start);
    let mut seen = HashSet::from([start]);
    let mut moves = Vec::new();
    while moves.len() < plies + TIMED {
        let mut choices = game.legal_moves();
        let offset = game.position().hash64() as usize % choices.len();
        choices.rotate_left(offset);
        let fresh = choices.into_iter().find(|&mv| {
            let mut next = *game.position();
            next.play_unchecked(mv);
            !next.can_capture() && seen.insert(next)
        });
        if let Some(mv) = fresh {
            game.play(mv).unwrap();
            moves.push(mv);
        } else {
            game.undo();
            moves.pop();
        }
    }
    for _ in 0..TIMED {
        game.undo();
    }
    (game, moves.split_off(plies))
}

fn by_length(c: &mut Criterion) {
    let mut group = c.benchmark_group("game/play_and_undo");
    group.throughput(Throughput::Elements(TIMED as u64));
    for plies in [100, 10_000] {
        let (mut game, moves) = kings_wandering(plies);
        group.bench_function(plies.to_string(), |b| {
            b.iter(|| {
                for &mv in &moves {
                    game.play(black_box(mv)).unwrap();
                }
                for _ in &moves {
                    game.undo();
                }
            })
        });
    }
}

/// Each move of a game, with the positions before and after it.
fn steps<R: Rules>(game: &Game<R>) -> Vec<(Position<R>, Move, Position<R>)> {
    let mut game = game.clone();
    let mut steps = Vec::new();
    while let Some((&before, mv)) = game.last_move() {
        steps.push((before, mv, *game.position()));
        game.undo();
    }
    steps.reverse();
    steps
}

fn ordinary(c: &mut Criterion) {
    const GAMES: usize = 100;
    const PLIES: usize = 50;
    let mut group = c.benchmark_group("game");
    group.throughput(Throughput::Elements((GAMES * PLIES) as u64));

    let games = Vec::from_iter(
        random_openings(English, PLIES, 1)
            .take(GAMES)
            .map(|game| steps(&game)),
    );
    group.bench_function("replay_english", |b| {
        b.iter(|| {
            for steps in &games {
                let mut game = Game::new(English);
                steps.iter().for_each(|&(_, mv, _)| game.play(mv).unwrap());
                black_box(game);
            }
        })
    });

    let games = Vec::from_iter(
        random_openings(Russian, PLIES, 1)
            .take(GAMES)
            .map(|game| steps(&game)),
    );
    group.bench_function("draw_clock_russian", |b| {
        b.iter(|| {
            for steps in &games {
                let mut clock = DrawClock::new(&steps[0].0);
                for (before, mv, after) in steps {
                    clock = black_box(clock.after(before, *mv, after));
                }
            }
        })
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = by_length, ordinary
}
criterion_main!(benches);

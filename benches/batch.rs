//! Batch steps with random actions, masks and planes, beside listing and playing moves.
//!
//! As in `compare`, the two take turns, and each figure is the median of the rounds.

mod common;

use std::hint::black_box;
use std::time::Instant;

use common::random_games;
use draughts_core::{
    Batch, Buffers, Color, English, Frisian, International, Italian, Rules, Russian, Turkish,
};
use draughts_kernels as _;

const ROUNDS: usize = 15;
const STEPS: usize = 1 << 18;

/// Millions a second of what `work` counts.
fn rate(work: impl FnOnce() -> u64) -> f64 {
    let started = Instant::now();
    black_box(work()) as f64 / started.elapsed().as_secs_f64() / 1e6
}

fn compare<R: Rules>(rules: R, games: usize) {
    let mut batch = Batch::new(rules, games, 1).unwrap();
    let mut planes = vec![0; games * batch.planes_len()];
    let mut masks = vec![0; games * batch.mask_len()];
    let (mut actions, mut rewards) = (vec![0; games], vec![0.0; games]);
    let (mut turns, mut endings) = (vec![Color::White; games], vec![None; games]);
    let mut steps = || {
        for _ in 0..STEPS / games {
            batch.random_actions(&mut actions).unwrap();
            let buffers = Buffers::new()
                .with_planes(&mut planes)
                .with_masks(&mut masks)
                .with_turns(&mut turns)
                .with_rewards(&mut rewards)
                .with_endings(&mut endings);
            batch.step(&actions, black_box(buffers)).unwrap();
        }
        STEPS as u64
    };
    let rounds = [(); ROUNDS].map(|()| (rate(&mut steps), rate(|| random_games(rules, 10_000))));
    let median = |figure: fn((f64, f64)) -> f64| {
        let mut figures = rounds.map(figure);
        figures.sort_by(f64::total_cmp);
        figures[ROUNDS / 2]
    };
    println!(
        "{:<14} {games:>5} games {:6.1} M steps/s {:5.2} x list-and-play, at {:.1} M/s",
        rules.variant().to_string(),
        median(|(steps, _)| steps),
        median(|(steps, plies)| steps / plies),
        median(|(_, plies)| plies),
    );
}

fn main() {
    // `cargo bench` passes `--bench`, and `cargo test --benches` does not.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    for games in [256, 4096] {
        compare(English, games);
        compare(International, games);
        compare(Russian, games);
        compare(Turkish, games);
        compare(Frisian, games);
        compare(Italian, games);
    }
}

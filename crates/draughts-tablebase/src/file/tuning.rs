//! Picks the neighbours that say most about the entries of one table.

use std::convert::Infallible;

use super::coder::{Chance, Counter};
use super::model::{MOST_NEIGHBOURS, Model};
use crate::board::Shape;
use crate::value::Code;
use crate::workers::in_parallel;

/// Each further neighbour must save this share of the size, since it slows every reader.
const LEAST_GAIN: f64 = 0.015;

/// The distances at which one piece stands on a square nearby, and the others as they do.
pub(super) fn candidates(shape: Shape, per_rank: u64, block: u64) -> Vec<u16> {
    let strides = (0..6)
        .filter(|&digit| shape.0[digit] > 1)
        .map(|digit| shape.stride(digit));
    let mut found = Vec::new();
    for stride in strides {
        let steps = [1, 2, per_rank - 1, per_rank, per_rank + 1, 2 * per_rank];
        found.extend(steps.map(|step| step * stride));
        found.extend([stride - 1, stride + 1, stride + per_rank]);
    }
    found.retain(|&back| (1..=block / 2).contains(&back));
    found.sort_unstable();
    found.dedup();
    found.into_iter().map(|back| back as u16).collect()
}

fn count(model: &Model, samples: &[Vec<Code>]) -> Counter {
    let mut counter = Counter::new(model.contexts());
    for sample in samples {
        model.code(&mut counter, &mut sample.clone());
    }
    counter
}

/// Adds one neighbour at a time, for as long as that pays. Each sample stands for `weight` blocks.
pub(super) fn tune(
    mut candidates: Vec<u16>,
    has_distances: bool,
    samples: &[Vec<Code>],
    weight: f64,
    threads: usize,
) -> Model {
    let cost =
        |model: &Model| count(model, samples).cost() * weight + 16.0 * model.contexts() as f64;
    let mut best = Model {
        neighbours: Vec::new(),
        has_distances,
    };
    let mut least = f64::MAX;
    while best.neighbours.len() < MOST_NEIGHBOURS {
        let mut trials = Vec::from_iter(candidates.iter().map(|&back| (0.0, back, best.clone())));
        let threads = threads.min(samples.len());
        let Ok(_) = in_parallel(threads, trials.iter_mut(), |(), (bits, back, model)| {
            model.neighbours.push(*back);
            *bits = cost(model);
            Ok::<_, Infallible>(())
        });
        trials.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Those that did worst are not tried again.
        let kept = trials.iter().take(1 + trials.len() * 2 / 3).skip(1);
        candidates = kept.map(|&(_, back, _)| back).collect();
        match trials.into_iter().next() {
            Some((cost, _, model)) if cost < least * (1.0 - LEAST_GAIN) => {
                (least, best) = (cost, model)
            }
            _ => break,
        }
    }
    best
}

/// The chances that each block starts with.
pub(super) fn chances(model: &Model, samples: &[Vec<Code>]) -> Vec<Chance> {
    count(model, samples).chances()
}

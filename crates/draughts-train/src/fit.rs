//! Fits weights to stored games, by gradient descent on the cross-entropy of their labels.

use std::fs;
use std::path::{Path, PathBuf};

use clap::value_parser;
use draughts_core::{Color, Goal, Variant};
use draughts_engine::Weights;
use draughts_engine::tuning::{MOST_BLOCKS, network, weights};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::model::{Layers, Model, USUAL_MAN};
use crate::pass::{GROUP, Pass};
use crate::samples::{self, Sample, logistic};
use crate::{Result, files, fraction, progress};

/// The samples for one step.
const BATCH: usize = 512;
/// Over this many steps the rate rises from nothing, while Adam's averages fill.
const WARM_UP: f32 = 100.0;
/// How hard each weight is pulled toward zero, as a part of the rate.
const DECAY: f32 = 0.03;
/// The usual part of a label that comes from later in the game.
pub(crate) const CARRY: f32 = 0.7;
/// No weight grows beyond this, so that the engine's whole numbers do not overflow.
const LARGEST: f32 = 3.9;

#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
pub(crate) struct Fit {
    /// How often to go through the positions
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..=1000))]
    pub(crate) epochs: u32,
    /// The learning rate at the start. It falls to nothing
    #[arg(long, value_name = "X", default_value_t = 0.003, value_parser = fraction)]
    pub(crate) rate: f32,
    /// How much of a label comes from later in the game: 0 is the search's score, and 1 the result
    #[arg(long, value_name = "X", default_value_t = CARRY, value_parser = fraction)]
    pub(crate) carry: f32,
    /// Widen the first layer to this many blocks of 64 neurons, if it has fewer
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MOST_BLOCKS as i64))]
    pub(crate) blocks: u8,
}

impl Fit {
    pub(crate) fn new(epochs: u32, rate: f32, blocks: u8) -> Self {
        Self {
            epochs,
            rate,
            carry: CARRY,
            blocks,
        }
    }

    /// Writes the weights to `out`, and says how well they fit. Each epoch starts from the file
    /// that the last one left, so an interruption changes nothing.
    pub(crate) fn run(
        &self,
        variant: Variant,
        start: &Weights,
        seed: u64,
        folders: &[PathBuf],
        out: &Path,
    ) -> Result<String> {
        files::WEIGHTS.check(out)?;
        let paths = folders.iter().map(|folder| files::games_in(folder));
        let paths = paths.collect::<Result<Vec<_>>>()?.concat();
        let samples = samples::read(&paths, variant, self.carry)?;
        // The last games are kept out of the fit, to measure it by.
        let (learnt, held) = samples.split_at(samples.len() - (samples.len() / 50).min(50_000));
        if held.is_empty() {
            return Err("there are too few positions to fit: `generate` makes them".into());
        }
        let job = files::fingerprint((self, variant, seed, &paths), &[start]);
        let checkpoint = |epoch: u32| out.with_extension(format!("{job:x}.epoch-{epoch}"));
        let done = (1..=self.epochs).rfind(|&epoch| checkpoint(epoch).exists());
        let mut fitted =
            done.map_or(Ok(start.clone()), |epoch| Weights::load(checkpoint(epoch)))?;
        for epoch in done.unwrap_or(0)..self.epochs {
            let mut model = Model::of(network(&fitted), variant);
            model.widen(self.blocks.into(), seed);
            self.epoch(&mut model, learnt, variant, seed, epoch);
            model.man = worth_of_a_man(&model, held, variant);
            fitted = weights(model.network());
            files::write_weights(&checkpoint(epoch + 1), &fitted)?;
            let _ = fs::remove_file(checkpoint(epoch));
        }
        files::write_weights(out, &fitted)?;
        let _ = fs::remove_file(checkpoint(self.epochs));
        let [before, after] = [start, &fitted].map(|weights| error(weights, held, variant));
        let count = learnt.len();
        Ok(format!(
            "{count} positions; squared error on others {before:.5} to {after:.5}"
        ))
    }

    fn epoch(
        &self,
        model: &mut Model,
        samples: &[Sample],
        variant: Variant,
        seed: u64,
        epoch: u32,
    ) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ u64::from(epoch + 1) << 40);
        let mut order = Vec::from_iter(0..samples.len());
        order.shuffle(&mut random);
        let bar = progress(format!("epoch {}", epoch + 1), samples.len() as u64);
        let (mut adam, steps) = (Adam::new(&model.layers), samples.len().div_ceil(BATCH));
        let mut pass = Pass::default();
        for (step, batch) in order.chunks(BATCH).enumerate() {
            // Gathered first, so that the reads from memory overlap.
            let mut batch = Vec::from_iter(batch.iter().map(|&place| samples[place]));
            for sample in &mut batch {
                if !variant.geometry().is_diagonal() && random.random() {
                    *sample = sample.mirrored();
                }
            }
            for group in batch.chunks(GROUP) {
                let slopes = misses(model, group, &mut pass);
                pass.backward(model, &slopes, &mut adam.gradient);
            }
            let left = 1.0 - (epoch as f32 + step as f32 / steps as f32) / self.epochs as f32;
            let warmth = ((step + 1) as f32 / WARM_UP).min(1.0);
            adam.step(&mut model.layers, self.rate * left * warmth);
            bar.inc(batch.len() as u64);
        }
    }
}

/// Kingma and Ba's optimiser, with weight decay apart from the gradient.
struct Adam {
    gradient: Layers,
    mean: Layers,
    mean_square: Layers,
}

impl Adam {
    fn new(layers: &Layers) -> Self {
        Self {
            gradient: layers.zeroed(),
            mean: layers.zeroed(),
            mean_square: layers.zeroed(),
        }
    }

    fn step(&mut self, layers: &mut Layers, rate: f32) {
        // It keeps the averages of unused weights from becoming subnormal, which is slow.
        const FLOOR: f32 = 1e-15;
        let averages = self.mean.slices().zip(self.mean_square.slices());
        let slices = layers.slices().zip(self.gradient.slices()).zip(averages);
        for ((weights, gradient), (means, squares)) in slices {
            let averages = means.iter_mut().zip(squares);
            for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(averages)
            {
                *mean = 0.9 * *mean + 0.1 * *slope + FLOOR;
                *square = 0.995 * *square + 0.005 * *slope * *slope + FLOOR;
                let change = *mean / (square.sqrt() + 0.003) + DECAY * *weight;
                (*weight, *slope) = ((*weight - rate * change).clamp(-LARGEST, LARGEST), 0.0);
            }
        }
    }
}

/// By how many points the model overrates each of a group of samples.
fn misses(model: &Model, group: &[Sample], pass: &mut Pass) -> Vec<f32> {
    let values = pass.forward(model, group.iter().map(|s| (s.pieces, s.turn)));
    Vec::from_iter((values.iter().zip(group)).map(|(&value, s)| logistic(value) - s.points))
}

/// The mean squared error of the expected points.
fn error(weights: &Weights, samples: &[Sample], variant: Variant) -> f32 {
    let (model, mut pass) = (Model::of(network(weights), variant), Pass::default());
    let misses = samples
        .chunks(GROUP)
        .flat_map(|group| misses(&model, group, &mut pass));
    misses.map(|miss| miss * miss).sum::<f32>() / samples.len() as f32
}

/// The log-odds that the side to move loses with one of its men, on average, in an even position.
fn worth_of_a_man(model: &Model, samples: &[Sample], variant: Variant) -> f32 {
    let (mut sum, mut count, mut pass) = (0.0, 0.0, Pass::default());
    for sample in samples
        .iter()
        .step_by(7)
        .filter(|s| (s.points - 0.5).abs() < 0.2)
    {
        let own = if sample.turn == Color::White { 0 } else { 2 };
        let whole = pass.log_odds(model, sample.pieces, sample.turn);
        for bit in (0..64).filter(|bit| sample.pieces[own] >> bit & 1 == 1) {
            let mut fewer = sample.pieces;
            fewer[own] ^= 1 << bit;
            sum += whole - pass.log_odds(model, fewer, sample.turn);
            count += 1.0;
        }
    }
    match variant.goal() == Goal::Giveaway || count == 0.0 {
        true => USUAL_MAN,
        false => f32::clamp(sum / count, 0.5, 8.0),
    }
}

//! From stored games to positions with labels.

use std::fs;
use std::path::PathBuf;

use draughts_core::{Color, Variant};
use draughts_engine::tuning::Scope;

use crate::{Result, files, record};

/// A quiet position.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) pieces: [u64; 4],
    pub(crate) turn: Color,
    /// The points that the side to move can expect.
    pub(crate) points: f32,
}

impl Sample {
    /// With left and right swapped. That is a position only where every square of 8x8 is in play.
    pub(crate) fn mirrored(self) -> Self {
        Self {
            pieces: self.pieces.map(|word| word.reverse_bits().swap_bytes()),
            ..self
        }
    }
}

pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// A label is a blend of the searches' scores from that position on, and at last the result, each
/// counting `carry` times the one before (temporal differences). Results alone are too noisy.
pub(crate) fn read(paths: &[PathBuf], variant: Variant, carry: f32) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for path in paths {
        let bytes = fs::read(path).map_err(|error| files::at(path, error))?;
        let (played, steps) = record::from_bytes(&bytes).map_err(|error| files::at(path, error))?;
        if played.geometry() != variant.geometry() || Scope::of(played) != Scope::of(variant) {
            let cause =
                format!("its games are {played}, with another board or goal than {variant}");
            return Err(files::at(path, cause));
        }
        let mut for_white = 0.5;
        for step in steps.iter().rev() {
            let carry = if step.is_last { 0.0 } else { carry };
            for_white = carry * for_white + (1.0 - carry) * logistic(step.log_odds);
            let (pieces, turn) = (step.pieces(), step.turn);
            let points = if turn == Color::White {
                for_white
            } else {
                1.0 - for_white
            };
            samples.extend(step.is_quiet.then_some(Sample {
                pieces,
                turn,
                points,
            }));
        }
    }
    Ok(samples)
}

//! The whole way from no knowledge to a file that the engine can ship.

use std::io::Write;
use std::path::PathBuf;

use clap::value_parser;
use draughts_core::Variant;
use draughts_engine::Weights;

use crate::fit::Fit;
use crate::generate::Generate;
use crate::rounds::Course;
use crate::{Result, files};

/// Young weights change quickly, so their rounds are this many times shorter.
const SHORTER: u64 = 10;

#[derive(Debug, clap::Args)]
pub(crate) struct Recipe {
    /// Gets the games, the weights of each round, and at last `final.weights`
    folder: PathBuf,
    /// The rounds of each of the two stages
    #[arg(long, value_name = "N", default_value_t = 14, value_parser = value_parser!(u32).range(2..=1000))]
    rounds: u32,
    /// The positions of each round in the second stage
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1_000..=1 << 30))]
    positions: u64,
    /// How many games are played at once. It does not change the weights
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
}

impl Recipe {
    /// Short rounds teach a narrow network the game, and long ones a wide network. The last fit goes
    /// over all the long rounds but the first, whose games the narrow network played.
    pub(crate) fn run(&self, variant: Variant, seed: u64, output: &mut impl Write) -> Result {
        let mut weights = files::read_weights("new".as_ref(), variant, seed)?;
        let stages = [
            self.stage("short", self.positions / SHORTER, 6, 1),
            self.stage("long", self.positions, 3, 3),
        ];
        for (stage, seed) in stages.iter().zip([seed, !seed]) {
            let _alone = stage.begin(&weights)?;
            for round in 1..=self.rounds {
                stage.round(variant, seed, round, output)?;
            }
            weights = Weights::load(stage.fitted(self.rounds))?;
        }
        let games = Vec::from_iter((2..=self.rounds).map(|round| stages[1].games(round)));
        let (fit, out) = (fit(5, 0.004, 3), self.folder.join("final.weights"));
        let summary = fit.run(variant, &weights, seed, &games, &out)?;
        Ok(writeln!(output, "{}: {summary}", out.display())?)
    }

    fn stage(&self, name: &str, positions: u64, window: u32, blocks: u8) -> Course {
        Course {
            folder: self.folder.join(name),
            window,
            generate: Generate {
                positions,
                nodes: 60,
                explore: 0.06,
                tablebase: None,
                threads: self.threads,
            },
            fit: fit(1, 0.003, blocks),
        }
    }
}

fn fit(epochs: u32, rate: f32, blocks: u8) -> Fit {
    Fit {
        epochs,
        rate,
        carry: 0.7,
        blocks,
    }
}

//! Fills a folder with games of self-play.

use std::path::{Path, PathBuf};
use std::thread;

use clap::value_parser;
use draughts_core::Variant;
use draughts_engine::{Tablebase, Weights};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::selfplay::Student;
use crate::{Result, files, fraction, progress, record};

/// A file has this many positions, and the rest of its last game.
const FILE_POSITIONS: u64 = 25_000;
/// The usual chance that a move is random.
pub(crate) const EXPLORE: f32 = 0.06;
/// The most that unpacked blocks of the tables may take.
const TABLES_MEGABYTES: usize = 512;

#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
pub(crate) struct Generate {
    /// How many positions to store
    #[arg(long, value_name = "N", default_value_t = 250_000, value_parser = value_parser!(u64).range(1..=1 << 36))]
    pub(crate) positions: u64,
    /// A search for a move begins no depth after this many nodes
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub(crate) nodes: u64,
    /// The chance that a move is random. A search meets many positions that good play avoids
    #[arg(long, value_name = "X", default_value_t = EXPLORE, value_parser = fraction)]
    pub(crate) explore: f32,
    /// Endgame tables, whose results then correct the scores
    #[arg(long, value_name = "DIR")]
    pub(crate) tablebase: Option<PathBuf>,
    /// How many games are played at once. It does not change them
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub(crate) threads: u16,
}

impl Generate {
    /// Each file follows from the seed and its own number, and one that is there already is kept.
    pub(crate) fn run(
        &self,
        variant: Variant,
        weights: &Weights,
        seed: u64,
        folder: &Path,
    ) -> Result {
        let open = |folder| Tablebase::open_with_cache(folder, TABLES_MEGABYTES);
        let tables = self.tablebase.as_ref().map(open).transpose()?;
        tables
            .iter()
            .try_for_each(|tables| tables.require(variant))?;
        files::create_folder(folder)?;
        let bar = progress("positions", self.positions);
        let work = |first: u16| -> Result {
            let mut student = Student::new(weights, self.nodes, self.explore, tables.as_ref());
            let numbers = first.into()..self.positions.div_ceil(FILE_POSITIONS);
            for number in numbers.step_by(self.threads.into()) {
                let wanted = FILE_POSITIONS.min(self.positions - number * FILE_POSITIONS);
                let path = folder.join(format!("{seed}-{number:06}.games"));
                if !path.exists() {
                    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ number << 40);
                    let mut steps = Vec::new();
                    while (steps.len() as u64) < wanted {
                        student.play(variant, &mut random, &mut steps)?;
                    }
                    files::write(&path, &record::to_bytes(variant, &steps))?;
                }
                bar.inc(wanted);
            }
            Ok(())
        };
        thread::scope(|scope| {
            let threads = Vec::from_iter((0..self.threads).map(|n| scope.spawn(move || work(n))));
            let mut results = threads.into_iter().map(|thread| thread.join());
            results.try_for_each(|result| result.map_err(|_| "a thread has panicked")?)
        })
    }
}

//! Tries many changes to the search's constants at once.
//!
//! For each pair of games, every change goes to one side or the other by lot. So all the games
//! count for each change, and the others only add a little noise.

use std::fmt::Write;
use std::path::PathBuf;

use draughts_core::Variant;
use draughts_engine::training::{Pruning, with_pruning};
use draughts_engine::{Weights, openings};
use match_table::Statistics;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::changes::Changes;
use crate::duel::play_pair;
use crate::selfplay::engine;
use crate::trial::BATCH;
use crate::{Result, files, progress};

#[derive(Debug, clap::Args)]
pub(crate) struct Screen {
    /// Each is `NAME=N`, or several that go together: `NAME=N,NAME=N`
    #[arg(required = true, value_name = "CHANGE")]
    changes: Vec<Changes>,
    /// Changes that both sides have
    #[arg(long, value_name = "LIST")]
    search: Option<Changes>,
    /// How many openings to play, each from both sides
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    pairs: usize,
    /// Nodes for each move
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    match_nodes: u64,
    /// Keeps the results, to go on from
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
}

impl Screen {
    /// A line for each change, with what it gains.
    pub(crate) fn run(&self, variant: Variant, weights: &Weights, seed: u64) -> Result<String> {
        let settings = (&self.changes, &self.search, self.match_nodes, variant, seed);
        let job = files::fingerprint(settings, &[weights]);
        let path = self.results.as_deref();
        // The half points of the first side in each pair.
        let mut results = path.map_or(Ok(Vec::new()), |path| files::read_results(path, job))?;
        let common = Changes::apply(&self.search, Pruning::DEFAULT);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut tallies = vec![[0; 5]; self.changes.len()];
        let bar = progress("pairs", self.pairs as u64);
        let wanted = self.pairs.max(results.len());
        for (pair, opening) in bar
            .wrap_iter(openings(variant, seed).take(wanted))
            .enumerate()
        {
            let owners = Vec::from_iter(self.changes.iter().map(|_| random.random_range(0..2)));
            if pair == results.len() {
                let mut engines = [0, 1].map(|side| {
                    let own = self
                        .changes
                        .iter()
                        .zip(&owners)
                        .filter(|(_, o)| **o == side);
                    let pruning = Changes::apply(own.map(|(change, _)| change), common);
                    with_pruning(engine(weights, self.match_nodes), pruning)
                });
                results.push(play_pair(&opening, &mut engines).iter().sum::<usize>() as u64);
                if results.len().is_multiple_of(BATCH as usize) || results.len() == wanted {
                    path.map_or(Ok(()), |path| files::write_results(path, job, &results))?;
                }
            }
            let points = results[pair].min(4) as usize;
            for (tally, owner) in tallies.iter_mut().zip(owners) {
                tally[[points, 4 - points][owner]] += 1;
            }
        }
        let mut summary = String::new();
        for (change, tally) in self.changes.iter().zip(tallies) {
            writeln!(summary, "{change}: {}", Statistics::from_pairs(tally))?;
        }
        Ok(summary)
    }
}

//! A match between two engines, which a sequential test (SPRT) may end early.

use std::path::Path;

use draughts_core::Variant;
use draughts_engine::{Engine, openings};
use match_table::{Decision, Sprt, Statistics};

use crate::duel::play_pair;
use crate::{Result, files, progress};

/// The results are saved, and the test is asked, after this many pairs.
pub(crate) const BATCH: u64 = 20;

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct Trial {
    /// The most openings to play, each from both sides
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    pub(crate) pairs: u64,
    /// Nodes for each move of the match
    #[arg(long, value_name = "N", default_value_t = 2_000)]
    pub(crate) match_nodes: u64,
    /// The gain that the test tells from none. With 0, every pair is played
    #[arg(long, value_name = "ELO", default_value_t = 15)]
    pub(crate) elo: u16,
}

impl Trial {
    /// The results of the first engine. They are kept in `state`, if there is one, and a match with
    /// the same `job` goes on from them.
    pub(crate) fn run(
        &self,
        (variant, seed): (Variant, u64),
        mut engines: [Engine; 2],
        (state, job): (Option<&Path>, u64),
    ) -> Result<(Decision, String)> {
        let sprt = (self.elo > 0).then(|| Sprt::new(0.0, self.elo.into()));
        let sprt = sprt.transpose()?;
        let job = files::fingerprint((job, variant, seed, self.match_nodes), &[]);
        let mut tally = state.map_or(Ok(Tally::default()), |path| Tally::read(path, job))?;
        let decide = |tally: &Tally| {
            sprt.map_or(Decision::Continue, |sprt| sprt.decide(&tally.statistics()))
        };
        let bar = progress("pairs", self.pairs);
        let mut openings = openings(variant, seed)
            .skip(tally.played() as usize)
            .peekable();
        while decide(&tally) == Decision::Continue
            && tally.played() < self.pairs
            && openings.peek().is_some()
        {
            let batch = BATCH.min(self.pairs - tally.played());
            for opening in openings.by_ref().take(batch as usize) {
                tally.add(play_pair(&opening, &mut engines));
            }
            state.map_or(Ok(()), |path| tally.write(path, job))?;
            bar.set_position(tally.played());
        }
        let (decision, [lost, drawn, won]) = (decide(&tally), tally.games);
        let verdict = match decision {
            Decision::Accept => "accepted: ",
            Decision::Reject => "rejected: ",
            Decision::Continue if sprt.is_some() => "undecided: ",
            Decision::Continue => "",
        };
        let statistics = tally.statistics();
        Ok((
            decision,
            format!("{verdict}+{won} ={drawn} -{lost}, {statistics}"),
        ))
    }
}

/// How many pairs and how many games gave each number of half points.
#[derive(Default)]
struct Tally {
    pairs: [u64; 5],
    games: [u64; 3],
}

impl Tally {
    fn add(&mut self, [first, second]: [usize; 2]) {
        self.pairs[first + second] += 1;
        self.games[first] += 1;
        self.games[second] += 1;
    }

    fn played(&self) -> u64 {
        self.pairs.iter().sum()
    }

    fn statistics(&self) -> Statistics {
        Statistics::from_pairs(self.pairs)
    }

    fn read(path: &Path, job: u64) -> Result<Self> {
        match files::read_results(path, job)?[..] {
            [] => Ok(Self::default()),
            [a, b, c, d, e, lost, drawn, won] => Ok(Self {
                pairs: [a, b, c, d, e],
                games: [lost, drawn, won],
            }),
            _ => Err(files::at(path, files::OTHER_MATCH)),
        }
    }

    fn write(&self, path: &Path, job: u64) -> Result {
        files::write_results(path, job, &[&self.pairs[..], &self.games].concat())
    }
}

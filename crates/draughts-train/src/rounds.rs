//! The three jobs in a loop: each round plays by the weights that the last one fitted.

use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_save::Claim;
use clap::value_parser;
use draughts_core::Variant;
use draughts_engine::Weights;
use draughts_engine::tuning::Pruning;
use match_table::Decision;

use crate::fit::Fit;
use crate::generate::Generate;
use crate::matches::Terms;
use crate::trial::Trial;
use crate::{Result, files};

#[derive(Debug, clap::Args)]
pub(crate) struct Rounds {
    /// Gets each round's games and weights, and `best.weights`
    folder: PathBuf,
    /// The last round. Raise it to go on from where a run ended
    #[arg(long, value_name = "N", default_value_t = 10)]
    rounds: u32,
    /// A fit learns from the games of this many rounds
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..))]
    window: u32,
    /// Test against the best so far after this many rounds, and after the last
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    test_every: u32,
    #[command(flatten)]
    generate: Generate,
    #[command(flatten)]
    fit: Fit,
    #[command(flatten)]
    trial: Trial,
}

impl Rounds {
    pub(crate) fn run(
        &self,
        variant: Variant,
        start: &Weights,
        seed: u64,
        output: &mut impl Write,
    ) -> Result {
        files::create_folder(&self.folder)?;
        let best = self.folder.join("best.weights");
        let _alone = Claim::take(&best)?;
        let games = |round: u32| self.folder.join(format!("{round:04}"));
        let fitted = |round: u32| games(round).with_extension("weights");
        for path in [fitted(0), best.clone()]
            .iter()
            .filter(|path| !path.exists())
        {
            files::write_weights(path, start)?;
        }
        for round in 1..=self.rounds {
            let seed = seed.wrapping_mul(10_000).wrapping_add(round.into());
            if !fitted(round).exists() {
                let last = files::read_weights(&fitted(round - 1), variant, seed)?;
                self.generate.run(variant, &last, seed, &games(round))?;
                let window =
                    Vec::from_iter((round.saturating_sub(self.window) + 1..=round).map(games));
                let summary = self
                    .fit
                    .run(variant, &last, seed, &window, &fitted(round))?;
                writeln!(output, "round {round}: {summary}")?;
            }
            let is_due = round.is_multiple_of(self.test_every) || round == self.rounds;
            // Once a later round has begun, this one's test is over.
            if is_due && self.trial.pairs > 0 && !games(round + 1).exists() {
                let summary = self.challenge(variant, seed, &fitted(round), &best)?;
                writeln!(output, "round {round} against the best: {summary}")?;
            }
        }
        Ok(())
    }

    /// The challenger becomes the best if the test accepts it.
    fn challenge(
        &self,
        variant: Variant,
        seed: u64,
        challenger: &Path,
        best: &Path,
    ) -> Result<String> {
        let (new, old) = (
            files::read_weights(challenger, variant, seed)?,
            Weights::load(best)?,
        );
        if new == old {
            return Ok("it is the best".to_owned());
        }
        let job = files::fingerprint(self.trial.match_nodes, &[&new, &old]);
        let state = challenger.with_extension(format!("{job:x}.results"));
        let terms = Terms {
            variant,
            seed,
            job,
            results: Some(&state),
        };
        let (decision, summary) = self.trial.run(terms, [&new, &old], Pruning::default())?;
        if decision == Decision::Accept {
            files::write_weights(best, &new)?;
        }
        Ok(summary)
    }
}

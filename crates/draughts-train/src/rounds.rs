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

/// Rounds of games and fits, in a folder of their own.
#[derive(Debug, clap::Args)]
pub(crate) struct Course {
    /// Gets each round's games and weights, and `best.weights`
    pub(crate) folder: PathBuf,
    /// A fit learns from the games of this many rounds
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..))]
    pub(crate) window: u32,
    #[command(flatten)]
    pub(crate) generate: Generate,
    #[command(flatten)]
    pub(crate) fit: Fit,
}

impl Course {
    pub(crate) fn games(&self, round: u32) -> PathBuf {
        self.folder.join(format!("{round:04}"))
    }

    pub(crate) fn fitted(&self, round: u32) -> PathBuf {
        self.games(round).with_extension("weights")
    }

    fn best(&self) -> PathBuf {
        self.folder.join("best.weights")
    }

    /// Makes the folder, and keeps other runs out of it for as long as the claim is held.
    pub(crate) fn begin(&self, start: &Weights) -> Result<Claim> {
        files::create_folder(&self.folder)?;
        let claim = Claim::take(self.best())?;
        if !self.fitted(0).exists() {
            files::write_weights(&self.fitted(0), start)?;
        }
        Ok(claim)
    }

    /// Plays and fits one round, unless its weights are there.
    pub(crate) fn round(
        &self,
        variant: Variant,
        seed: u64,
        round: u32,
        output: &mut impl Write,
    ) -> Result {
        let out = self.fitted(round);
        if out.exists() {
            return Ok(());
        }
        let seed = round_seed(seed, round);
        let last = files::read_weights(&self.fitted(round - 1), variant, seed)?;
        (self.generate).run(variant, &last, seed, &self.games(round))?;
        let window = round.saturating_sub(self.window) + 1..=round;
        let window = Vec::from_iter(window.map(|round| self.games(round)));
        let summary = self.fit.run(variant, &last, seed, &window, &out)?;
        Ok(writeln!(output, "round {round}: {summary}")?)
    }
}

pub(crate) fn round_seed(seed: u64, round: u32) -> u64 {
    seed.wrapping_mul(10_000).wrapping_add(round.into())
}

#[derive(Debug, clap::Args)]
pub(crate) struct Rounds {
    /// The last round. Raise it to go on from where a run ended
    #[arg(long, value_name = "N", default_value_t = 10)]
    rounds: u32,
    /// Test against the best so far after this many rounds, and after the last
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    test_every: u32,
    #[command(flatten)]
    course: Course,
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
        let (course, best) = (&self.course, self.course.best());
        let _alone = course.begin(start)?;
        if !best.exists() {
            files::write_weights(&best, start)?;
        }
        for round in 1..=self.rounds {
            course.round(variant, seed, round, output)?;
            let is_due = round.is_multiple_of(self.test_every) || round == self.rounds;
            // Once a later round has begun, this one's test is over.
            if is_due && self.trial.pairs > 0 && !course.games(round + 1).exists() {
                let (seed, fitted) = (round_seed(seed, round), course.fitted(round));
                let summary = self.challenge(variant, seed, &fitted, &best)?;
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
        let job = files::fingerprint(self.trial.effort, &[&new, &old]);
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

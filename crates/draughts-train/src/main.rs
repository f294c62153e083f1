//! Makes the weights of the engine's evaluation from its own games. `docs/engine.md` has the recipe.

mod changes;
mod files;
mod fit;
mod generate;
mod levels;
mod matches;
mod model;
mod pass;
mod plans;
mod recipe;
mod record;
mod rounds;
mod samples;
mod screen;
mod selfplay;
#[cfg(test)]
mod tests;
mod trial;

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use changes::Changes;
use clap::{Parser, Subcommand};
use draughts_core::Variant;
use draughts_engine::tuning::Pruning;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use match_table::Decision;

type Error = Box<dyn std::error::Error + Send + Sync>;
type Result<T = ()> = std::result::Result<T, Error>;

/// Makes the weights of the engine's evaluation from its own games.
///
/// The same arguments give the same files. After an interruption, give the same command again.
#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    job: Job,
    /// The rules
    #[arg(long, global = true, default_value = "english")]
    variant: Variant,
    /// The weights to play by, start from or test: a file, `built-in`, or `new` for ones that know
    /// only material
    #[arg(long, global = true, value_name = "FILE", default_value = "built-in")]
    weights: PathBuf,
    /// Chooses the openings, the random moves and the order of a fit
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Subcommand)]
enum Job {
    /// Plays games, and stores their positions and scores
    Generate {
        /// Gets the games. Those of other seeds may share it
        folder: PathBuf,
        #[command(flatten)]
        generate: generate::Generate,
    },
    /// Fits weights to stored games
    Fit {
        /// Where the games are
        #[arg(required = true)]
        folders: Vec<PathBuf>,
        /// Gets the weights
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        fit: fit::Fit,
    },
    /// Plays the weights against others. Exits with 1 if the test does not accept them
    Test {
        /// The opponent's weights
        #[arg(long, value_name = "FILE", default_value = "built-in")]
        against: PathBuf,
        /// Changes constants of the search, for the side under test: `NAME=N,NAME=N`
        #[arg(long, value_name = "LIST")]
        search: Option<Changes>,
        /// Keeps the results, to go on from
        #[arg(long, value_name = "FILE")]
        results: Option<PathBuf>,
        #[command(flatten)]
        trial: trial::Trial,
    },
    /// Measures many changes to the search's constants in one match
    Screen(screen::Screen),
    /// Generates, fits and tests, round after round
    Loop(rounds::Rounds),
    /// Makes weights from nothing, whatever `--weights` says
    Recipe(recipe::Recipe),
    /// Plays each level against the one below
    Levels(levels::Levels),
}

fn main() -> ExitCode {
    match run(&Args::parse(), &mut io::stdout()) {
        Ok(is_good) => ExitCode::from(u8::from(!is_good)),
        Err(error) => {
            let cause = error.source().map(|cause| format!(": {cause}"));
            let _ = writeln!(io::stderr(), "error: {error}{}", cause.unwrap_or_default());
            ExitCode::from(2)
        }
    }
}

/// False if a test did not accept.
fn run(args: &Args, output: &mut impl Write) -> Result<bool> {
    let (variant, seed) = (args.variant, args.seed);
    let weights = files::read_weights(&args.weights, variant, seed)?;
    match &args.job {
        Job::Generate { folder, generate } => generate.run(variant, &weights, seed, folder)?,
        Job::Fit { folders, out, fit } => {
            writeln!(
                output,
                "{}",
                fit.run(variant, &weights, seed, folders, out)?
            )?;
        }
        Job::Test {
            against,
            search,
            results,
            trial,
        } => {
            let old = files::read_weights(against, variant, seed)?;
            let job = files::fingerprint(search, &[&weights, &old]);
            let terms = matches::Terms {
                variant,
                seed,
                job,
                results: results.as_deref(),
            };
            let pruning = Changes::apply(search, Pruning::default());
            let (decision, summary) = trial.run(terms, [&weights, &old], pruning)?;
            writeln!(output, "{summary}")?;
            return Ok(decision == Decision::Accept || trial.elo == 0);
        }
        Job::Screen(screen) => write!(output, "{}", screen.run(variant, &weights, seed)?)?,
        Job::Loop(rounds) => rounds.run(variant, &weights, seed, output)?,
        Job::Levels(levels) => levels.run(variant, seed, output)?,
        Job::Recipe(recipe) => recipe.run(variant, seed, output)?,
    }
    Ok(true)
}

fn fraction(text: &str) -> std::result::Result<f32, &'static str> {
    let number = text.parse().ok().filter(|x| (0.0..=1.0).contains(x));
    number.ok_or("expected a number from 0 to 1")
}

/// A bar on standard error, if that is a terminal.
fn progress(what: impl Into<Cow<'static, str>>, total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}, {eta} left");
    ProgressBar::new(total)
        .with_style(style.expect("the template is right"))
        .with_message(what)
        .with_finish(ProgressFinish::AndClear)
}

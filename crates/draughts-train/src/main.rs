//! Makes the weights of the engine's evaluation from its own games. `docs/engine.md` has the recipe.

mod fit;
mod games;
mod rows;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand, value_parser};
use draughts_core::Variant;
use draughts_engine::training::Term;

use games::Games;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Makes the weights of the engine's evaluation. The same arguments give the same output.
#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    job: Job,
    /// The rules
    #[arg(long, global = true, default_value = "english")]
    variant: Variant,
    /// A file of rows, as `fit` prints them [default: the weights that are compiled in]
    #[arg(long, global = true, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The terms to work on, separated by commas, or `all` [default: those that have a weight]
    #[arg(long, global = true, value_name = "LIST")]
    terms: Option<String>,
    /// Games for a fit, or for each score
    #[arg(long, global = true, default_value_t = 2_000, value_parser = value_parser!(u32).range(2..))]
    games: u32,
    /// Positions searched for each move
    #[arg(long, global = true, default_value_t = 500)]
    nodes: u64,
    /// Chooses the openings. Scores are measured on others than `fit` learns from
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
}

#[derive(Subcommand)]
enum Job {
    /// Fits weights to the games that the present ones play, and prints them as rows
    Fit,
    /// Prints the score of the weights against the same without each term in turn
    Trial,
    /// Prints the score of the weights against others
    Challenge {
        /// A file of rows [default: the weights that are compiled in]
        #[arg(long, value_name = "FILE")]
        rival: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    match run(&Args::parse(), &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(args: &Args, output: &mut impl Write) -> Result {
    let weights = rows::load(args.weights.as_deref(), args.variant)?;
    let terms: Vec<Term> = match args.terms.as_deref() {
        None => weights.terms().collect(),
        Some("all") => Term::ALL.to_vec(),
        Some(names) => names.split(',').map(rows::term).collect::<Result<_>>()?,
    };
    let games = Games {
        variant: args.variant,
        count: args.games as usize,
        nodes: args.nodes,
        seed: args.seed,
    };
    match &args.job {
        Job::Fit => {
            let fitted = fit::fit(&games, &weights, &terms)?;
            write!(output, "{}", rows::text(&fitted, &terms))?;
        }
        Job::Trial => {
            for term in terms {
                let mut fewer = weights;
                (fewer.early[term as usize], fewer.late[term as usize]) = (0, 0);
                writeln!(output, "{term:?}: {}", games.score(weights, fewer)?)?;
            }
        }
        Job::Challenge { rival } => {
            let rival = rows::load(rival.as_deref(), args.variant)?;
            writeln!(output, "{}", games.score(weights, rival)?)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn output(args: &str) -> Result<String> {
        let (args, mut output) = (format!("train {args}"), Vec::new());
        run(&Args::try_parse_from(args.split(' '))?, &mut output)?;
        Ok(String::from_utf8(output)?)
    }

    #[test]
    fn a_fit_follows_its_seed_and_values_a_king_above_a_man() {
        let fit = |seed| output(&format!("fit --games 60 --nodes 100 --seed {seed}")).unwrap();
        let text = fit(1);
        assert_eq!(text, fit(1));
        assert_ne!(text, fit(2));
        let weights = rows::parse(&text, Variant::ENGLISH).unwrap();
        let [man, king] = [Term::Man, Term::King].map(|term| weights.early[term as usize]);
        assert!(0 < man && man < king, "{text}");
    }

    #[test]
    fn a_trial_shows_that_men_count() {
        let text = output("trial --terms Man --games 10 --nodes 100").unwrap();
        let score: f64 = text["Man: ".len()..text.find('%').unwrap()]
            .parse()
            .unwrap();
        assert!(score >= 80.0, "{text}");
    }

    #[test]
    fn bad_input_is_refused_with_its_cause() {
        let error = |args| output(args).unwrap_err().to_string();
        assert!(error("fit --terms Man,Queen").starts_with("`Queen` is not a term"));
        assert!(error("challenge --rival no-such-file").starts_with("no-such-file: "));
        for rows in ["(Man, 1)", "(Man, 1, x)", "(Man, 1, 99999)"] {
            assert!(rows::parse(rows, Variant::ENGLISH).is_err(), "{rows}");
        }
    }
}

//! `draughts tablebase`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::value_parser;
use draughts_core::Variant;
use draughts_tablebase::{Build, Ending, Progress, Side, Tablebase};
use indicatif::{DecimalBytes, HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Build every ending of up to some number of pieces, or go on building
    Build(BuildArgs),
    /// Verify every checksum, and every value against the position's moves
    Check {
        /// The folder of the tables
        dir: PathBuf,
        /// Work on this many threads [default: one for each core]
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
        threads: Option<u16>,
    },
    /// Say which endings a folder has, and how they come out
    List {
        /// The folder of the tables
        dir: PathBuf,
    },
}

#[derive(Debug, clap::Args)]
struct BuildArgs {
    /// The folder of the tables. It may hold those of other rules too
    dir: PathBuf,
    /// The rules, with any house rules
    #[arg(long, default_value = "english")]
    variant: Variant,
    /// The most pieces, of both sides together
    #[arg(long, value_name = "N")]
    pieces: usize,
    /// Also store the plies to the end of the game, which takes much more memory and disk
    #[arg(long)]
    distances: bool,
    /// Work on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Only say what it would need
    #[arg(long)]
    dry_run: bool,
}

impl Args {
    pub fn run(self) -> Result {
        match self.command {
            Command::Build(args) => args.run(self.json),
            Command::Check { dir, threads } => check(&dir, threads.unwrap_or(0).into(), self.json),
            Command::List { dir } => list(&Tablebase::open(dir)?, self.json),
        }
    }
}

impl BuildArgs {
    fn run(self, as_json: bool) -> Result {
        let (build, started) = (
            Build::new(&self.dir, self.variant, self.pieces),
            Instant::now(),
        );
        let build = build.with_distances(self.distances);
        let plan = build
            .with_threads(self.threads.unwrap_or(0).into())
            .plan()?;
        let (left, finished) = (plan.endings(), plan.finished());
        let mut document = json!({
            "endings": left + finished,
            "finished": finished,
            "memory": plan.memory(),
            "disk": plan.disk(),
        });
        let needs = match left {
            0 => format!("All {finished} endings are there already."),
            _ => format!(
                "{left} of {} endings to build. That needs about {} of memory and {} of disk.",
                left + finished,
                DecimalBytes(plan.memory()),
                DecimalBytes(plan.disk())
            ),
        };
        // A closed stream is no reason not to build.
        let _ = match as_json {
            true => writeln!(io::stderr(), "{needs}"),
            false => writeln!(io::stdout(), "{needs}"),
        };
        if self.dry_run {
            return if as_json {
                output::json(&document)
            } else {
                Ok(())
            };
        }
        plan.run_with(progress_bar())?;

        let (tablebase, seconds) = (Tablebase::open(&self.dir)?, started.elapsed().as_secs_f64());
        let bytes = tablebase.bytes();
        if as_json {
            (document["bytes"], document["seconds"]) = (bytes.into(), seconds.into());
            return output::json(&document);
        }
        let size = DecimalBytes(bytes);
        output::line(format!(
            "Done in {seconds:.1} s. The folder's tables take {size}."
        ))
    }
}

/// It is drawn only on a terminal, and cleared when dropped.
fn progress_bar() -> impl FnMut(&Progress) -> ControlFlow<()> + Send {
    let style = ProgressStyle::with_template("{msg:9} {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    move |progress| {
        if !bar.is_hidden() {
            if bar.message() != progress.material() {
                bar.set_length(progress.total());
                bar.set_message(progress.material());
            }
            bar.set_position(progress.done());
        }
        ControlFlow::Continue(())
    }
}

fn check(folder: &Path, threads: usize, as_json: bool) -> Result {
    let tablebase = Tablebase::open(folder)?;
    let files = tablebase.endings().count();
    if files == 0 {
        return Err(Failure::wrong(format!(
            "{} has no tables",
            folder.display()
        )));
    }
    let positions = tablebase.check_with(threads, progress_bar())?;
    if as_json {
        return output::json(&json!({"files": files, "positions": positions}));
    }
    let (positions, unit) = (
        HumanCount(positions),
        if files == 1 { "file" } else { "files" },
    );
    output::line(format!(
        "{positions} positions in {files} {unit} agree with their moves."
    ))
}

fn list(tablebase: &Tablebase, as_json: bool) -> Result {
    let endings = Vec::from_iter(tablebase.endings());
    let sets = endings.chunk_by(|a, b| a.rules() == b.rules());
    if as_json {
        let sets = Vec::from_iter(sets.map(|set| set_as_json(tablebase, set)));
        return output::json(&json!({"tablebases": sets}));
    }
    if endings.is_empty() {
        return output::line("There are no tables.");
    }
    for set in sets {
        let (rules, bytes) = (set[0].rules(), set.iter().map(|each| each.bytes()).sum());
        let distances = match set.iter().filter(|each| each.has_distances()).count() {
            0 => "no distances".to_owned(),
            count if count == set.len() => "with distances".to_owned(),
            count => format!("{count} with distances"),
        };
        let (files, size) = (set.len(), DecimalBytes(bytes));
        output::line(format!(
            "{rules}: {}; files: {files}, {size}, {distances}",
            extent(tablebase.pieces(rules))
        ))?;
        for (rules, pieces) in draw_rules(tablebase, rules) {
            output::line(format!(
                "  With the draw rules of {rules}: {}",
                extent(pieces)
            ))?;
        }
        let row = |[material, wins, draws, losses, win, loss]: [&str; 6]| {
            let row =
                format!("  {material:<11}{wins:>15}{draws:>15}{losses:>15}{win:>13}{loss:>14}");
            output::line(row.trim_end())
        };
        let [win, loss] = match set[0].has_distances() {
            true => ["longest win", "longest loss"],
            false => [""; 2],
        };
        row(["mover-other", "wins", "draws", "losses", win, loss])?;
        for side in set.iter().flat_map(|ending| ending.sides()) {
            let counts = [side.wins(), side.draws(), side.losses()];
            let [wins, draws, losses] = counts.map(|count| HumanCount(count).to_string());
            let longest = [side.longest_win(), side.longest_loss()];
            let [win, loss] = longest.map(|plies| plies.map_or(String::new(), |n| n.to_string()));
            row([&side.material(), &wins, &draws, &losses, &win, &loss])?;
        }
    }
    Ok(())
}

fn extent(pieces: usize) -> String {
    match pieces {
        0 => "incomplete".to_owned(),
        pieces => format!("complete up to {pieces} pieces"),
    }
}

/// The draw rules that the tables of a rule set know, each with the pieces up to which they do.
fn draw_rules(tablebase: &Tablebase, rules: Variant) -> impl Iterator<Item = (Variant, usize)> {
    let own = tablebase
        .draw_rules()
        .filter(move |own| own.plays_like(rules));
    own.map(|own| (own, tablebase.pieces_under_draw_rules(own)))
}

fn set_as_json(tablebase: &Tablebase, set: &[&Ending]) -> Value {
    let side = |side: &Side| {
        json!({
            "material": side.material(),
            "positions": side.positions(),
            "wins": side.wins(),
            "draws": side.draws(),
            "losses": side.losses(),
            "longest_win": side.longest_win(),
            "longest_loss": side.longest_loss(),
        })
    };
    let file = |ending: &&Ending| {
        json!({
            "file": ending.path().file_name().map(|name| name.to_string_lossy()),
            "pieces": ending.pieces(),
            "distances": ending.has_distances(),
            "bytes": ending.bytes(),
            "sides": Vec::from_iter(ending.sides().iter().map(side)),
        })
    };
    let limits = draw_rules(tablebase, set[0].rules());
    let limits =
        limits.map(|(rules, pieces)| json!({"variant": rules.to_string(), "pieces": pieces}));
    json!({
        "draw_rules": Vec::from_iter(limits),
        "variant": set[0].rules().to_string(),
        "pieces": tablebase.pieces(set[0].rules()),
        "files": Vec::from_iter(set.iter().map(file)),
    })
}

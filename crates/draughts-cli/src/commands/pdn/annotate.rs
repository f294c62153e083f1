//! `draughts pdn annotate`.

use std::io::{self, IsTerminal};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use draughts_core::Game;
use draughts_engine::{Engine, Limits, Score};
use draughts_pdn::{Analysis, Annotated, Eval, Replay, ScoreGraph};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::filters::Filters;
use super::input::Options;
use super::report::Report;
use super::rewrite::OutputArgs;
use crate::engine_args::seconds;
use crate::failure::{Result, after_printing};
use crate::files;

const DEFAULT_NODES: u64 = 200_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file to annotate; - is standard input
    file: PathBuf,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: OutputArgs,
    /// Seconds for each position
    #[arg(long, value_name = "S", value_parser = seconds, conflicts_with = "nodes")]
    time: Option<Duration>,
    /// Nodes for each position, which makes the notes repeatable [default: 200000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Draw the scores in this file, with a panel for each game
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    filters: Filters,
}

impl Args {
    pub fn run(self) -> Result {
        let mut input = self.options.open(&self.file)?;
        // A picture that cannot be written is refused before the hours of work, not after.
        self.svg
            .iter()
            .try_for_each(|path| files::SVG.check(path))?;
        let mut out = self.output.open(&self.file)?;
        // In place, the games that are not picked stay as they are.
        let keeps_all = out.is_in_place() || !self.filters.picks_games();
        let bar = self.progress_bar()?;
        input.show_progress_on(bar.clone());

        let mut engines = self.engines();
        let (mut filter, mut graph) = (self.filters.filter(), ScoreGraph::new());
        let mut report = Report::new(false, self.options.quiet);
        let printed = report.read_with_errors(input, |report, game| {
            let record = match game {
                Ok(record) => record,
                Err(error) if keeps_all => return out.keep_unreadable(error),
                Err(_) => return Ok(()),
            };
            let failures = report.failures;
            out.watch(record);
            let Some(replay) = report.select(&mut filter, record, self.options.variant)? else {
                return match report.failures > failures {
                    true => out.keep_illegal(record),
                    false if out.is_in_place() => out.write(record),
                    false => Ok(()),
                };
            };
            let annotated = annotate(&replay, &mut engines, &bar);
            report.warn(record, annotated.record().warnings())?;
            if self.svg.is_some() {
                graph.add(&annotated);
            }
            bar.suspend(|| out.write(annotated.record()).and_then(|()| out.flush()))
        });
        report.check_position(&filter);
        let printed = printed.and_then(|()| out.finish());
        if let Some(path) = &self.svg {
            files::SVG.save(path, |out| write!(out, "{graph}"))?;
        }
        after_printing(printed, report.verdict())
    }

    fn engines(&self) -> Vec<Engine> {
        let nodes = self.nodes.map_or(DEFAULT_NODES, u64::from);
        // The table is cleared for each position, so a short search gets a small one.
        let (limits, megabytes) = match self.time {
            Some(time) => (Limits::time(time), time.as_millis() as u64 / 20),
            None => (Limits::nodes(nodes), nodes / 50_000),
        };
        let engine = || Engine::new(limits).with_hash_megabytes(megabytes.clamp(1, 64) as usize);
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or_else(cores, usize::from);
        std::iter::repeat_with(engine).take(threads).collect()
    }

    /// A bar over the plies, which a first pass counts if the file can be read twice.
    fn progress_bar(&self) -> Result<ProgressBar> {
        if !io::stderr().is_terminal() {
            return Ok(ProgressBar::hidden());
        }
        let (bar, template) = if self.file.as_os_str() != "-" && self.file.is_file() {
            let mut filter = self.filters.filter();
            let records = self.options.open(&self.file)?.games.flatten();
            let plies = records.filter_map(|record| {
                let replay = filter.select(&record, self.options.variant).ok()??;
                Some(replay.plies() as u64)
            });
            let template = "{wide_bar} {pos} of {len} plies, {eta} left";
            (ProgressBar::new(plies.sum()), template)
        } else {
            (ProgressBar::no_length(), "{spinner} {pos} plies")
        };
        let style = ProgressStyle::with_template(template);
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Ok(bar.with_finish(ProgressFinish::AndClear))
    }
}

fn annotate(replay: &Replay<'_>, engines: &mut [Engine], bar: &ProgressBar) -> Annotated {
    // Forced moves need no search and mistakes need two, so the bar is set right after each game.
    let end = bar.position() + replay.plies() as u64;
    let analysts = engines.iter_mut().map(|engine| {
        move |game: &Game| {
            bar.inc(u64::from(bar.position() < end));
            analyse(engine, game)
        }
    });
    let annotated = replay.annotate(&mut Vec::from_iter(analysts));
    bar.set_position(end);
    annotated
}

fn analyse(engine: &mut Engine, game: &Game) -> Option<Analysis> {
    // The notes must not depend on which thread had which positions.
    engine.new_game(0);
    let (report, mover) = (engine.search(game)?, game.position().turn());
    let eval = match report.score() {
        Score::Win(plies) => Eval::Win(mover, plies),
        Score::Loss(plies) => Eval::Win(!mover, plies),
        score => Eval::advantage(mover, (100.0 * score.men()).round() as i32),
    };
    Some(Analysis::new(eval, report.line()))
}

//! `draughts pdn annotate`.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use draughts_arena::analyse;
use draughts_core::Game;
use draughts_engine::{Engine, Limits, Stop, Tablebase};
use draughts_pdn::{Annotated, Replay, ScoreGraph};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::filters::Filters;
use super::input::Options;
use super::report::Report;
use super::rewrite::OutputArgs;
use crate::engine_args::EngineArgs;
use crate::failure::{Failure, Result, after_printing};
use crate::tablebase_args::TablebaseArgs;
use crate::{files, output};

const USUAL_LIMITS: Limits = Limits::nodes(200_000);

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The limits are for each position. By default they are 200,000 nodes, which makes the \
    notes repeatable. The threads take different positions, and by default there is one for each core."
)]
pub struct Args {
    /// The file to annotate; - is standard input
    file: PathBuf,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: OutputArgs,
    /// Draw the scores in this file, with a panel for each game
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    tablebase: TablebaseArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    pub fn run(self) -> Result {
        let (mut input, mut engines) = (self.options.open(&self.file)?, self.engines()?);
        // A picture that cannot be written is refused before the hours of work, not after.
        self.svg
            .iter()
            .try_for_each(|path| files::SVG.check(path))?;
        let mut out = self.output.open(&self.file)?;
        // In place, the games that are not picked stay as they are.
        let keeps_all = out.is_in_place() || !self.filters.picks_games();
        let bar = self.progress_bar()?;
        input.show_progress_on(bar.clone());

        let (mut filter, mut graph) = (self.filters.filter(), ScoreGraph::new());
        let mut report = Report::new(false, self.options.quiet);
        let mut rules_without_tables = HashSet::new();
        let printed = report.read_with_errors(input, |report, game, games| {
            let record = match game {
                Ok(record) => record,
                Err(error) if keeps_all => return out.keep_unreadable(error),
                Err(_) => return Ok(()),
            };
            let failures = report.failures;
            out.watch(record);
            let Some(replay) = report.select(&mut filter, record, self.options.variant)? else {
                return match report.failures > failures {
                    true => out.keep_illegal(record, games),
                    false if out.is_in_place() => out.write(record),
                    false => Ok(()),
                };
            };
            let weights = engines[0]
                .options()
                .get("weights")
                .map(|_| engines[0].options().check(replay.variant()));
            weights.transpose().map_err(Failure::unusable)?;
            let tablebase = engines[0].tablebase().filter(|_| self.tablebase.is_named());
            if let Some(Err(error)) = tablebase.map(|tables| tables.require(replay.variant()))
                && rules_without_tables.insert(replay.variant())
            {
                bar.suspend(|| output::warning(error));
            }
            let annotated = annotate(&replay, &mut engines, &bar);
            if let Some(fault) = engines[0].tablebase().and_then(Tablebase::fault) {
                return Err(fault.clone().into());
            }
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

    fn engines(&self) -> Result<Vec<Engine>> {
        let cores = std::thread::available_parallelism()
            .map_or(1, NonZeroUsize::get)
            .min(Engine::MOST_THREADS);
        let options = self
            .engine
            .options(&[("threads", &cores.to_string())])?
            .or_limits(USUAL_LIMITS);
        let threads = options
            .get("threads")
            .and_then(|threads| threads.parse().ok());
        let engine = Engine::from(options).with_threads(1);
        let engine = self
            .tablebase
            .open()?
            .into_iter()
            .fold(engine, Engine::with_tablebase);
        Ok(vec![engine; threads.unwrap_or(1)])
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
            analyse(engine, game, &Stop::new())
        }
    });
    let annotated = replay.annotate(&mut Vec::from_iter(analysts));
    bar.set_position(end);
    annotated
}

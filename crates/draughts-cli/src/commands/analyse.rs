//! `draughts analyse`.

use std::time::Duration;

use clap::value_parser;
use draughts_engine::{Limits, Report, Score, Stop, Tablebase, Variation, line_text};
use serde_json::json;

use crate::engine_args::{EngineArgs, seconds};
use crate::failure::{Failure, Result};
use crate::output;
use crate::position_args::PositionArgs;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Stop at this depth, in plies
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after this many positions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Stop after this long [default: 1, if no other limit is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// The most that the transposition table may take
    #[arg(long, value_name = "MB", default_value_t = 16)]
    hash: usize,
    /// Give this many of the best moves, each with its score and line
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    lines: Option<u32>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Print JSON, with the score in men
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let game = self.position.game_in_play()?;
        if let Some(reason) = game.claimable_draw() {
            output::warning(format!("a draw may be claimed here: {reason}"));
        }
        if !game.huffable().is_empty() {
            output::warning("a capture has just been overlooked: the analysis lets that stand");
        }
        let text = |variation: &Variation| line_text(game.position(), variation.line());
        let rows = |report: &Report| {
            let (depth, nodes) = (report.depth(), report.nodes());
            let row = |variation: &Variation| {
                let (score, line) = (variation.score(), text(variation).join(" "));
                format!("depth {depth:>2}  {score:>6}  {nodes:>10} nodes  {line}")
            };
            Vec::from_iter(report.lines().iter().map(row)).join("\n")
        };
        let (stop, mut printed) = (Stop::new(), Ok(()));
        let engine = self.engine.engine(self.limits(), game.variant())?;
        let engine = engine.with_lines(self.lines.unwrap_or(1) as usize);
        let engine = engine.try_with_hash_megabytes(self.hash);
        let mut engine = engine.map_err(|error| Failure::unusable(format!("--hash: {error}")))?;
        let report = engine.search_with(&game, &stop, |report| {
            if !self.json {
                printed = output::line(rows(report)).inspect_err(|_| stop.stop());
            }
        });
        if let Some(fault) = engine.tablebase().and_then(Tablebase::fault) {
            return Err(fault.clone().into());
        }
        printed?;
        let Some(report) = report else {
            let outcome = game.outcome().map(|outcome| outcome.to_string());
            return Err(Failure::wrong(format!(
                "the game is over. {}",
                outcome.unwrap_or_default()
            )));
        };
        let (line, score) = (text(&report.lines()[0]), report.score());
        let favourite = report.lines()[0].winner_ignoring_draw_rules();
        if !self.json {
            let aside = favourite.map_or(String::new(), |side| {
                format!(" (ignoring the draw rules, the tables give {side} a win)")
            });
            return output::line(format!(
                "{} plays {}: {score}{aside}",
                game.position().turn(),
                line[0]
            ));
        }
        let mut found = json!({
            "move": line[0],
            "score": score.men(),
            "result": match score {
                Score::Win(_) => Some("win"),
                Score::Loss(_) => Some("loss"),
                Score::Draw => Some("draw"),
                _ => None,
            },
            "plies": score.plies(),
            "depth": report.depth(),
            "pv": line,
            "nodes": report.nodes(),
            "seconds": report.time().as_secs_f64(),
        });
        if let Some(side) = favourite {
            found["winner_ignoring_draw_rules"] = side.to_string().to_lowercase().into();
        }
        if self.lines.is_some() {
            let entry = |variation: &Variation| {
                let line = text(variation);
                json!({"move": line[0], "score": variation.score().men(), "pv": line})
            };
            found["lines"] = report.lines().iter().map(entry).collect();
        }
        output::json(&found)
    }

    fn limits(&self) -> Limits {
        let limits = self.depth.map_or(Limits::NONE, Limits::depth);
        let limits = self.nodes.map_or(limits, |nodes| limits.with_nodes(nodes));
        match self.time {
            Some(time) => limits.with_time(time),
            None if limits == Limits::NONE => Limits::time(Duration::from_secs(1)),
            None => limits,
        }
    }
}

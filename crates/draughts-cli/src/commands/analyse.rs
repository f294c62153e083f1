//! `draughts analyse`.

use std::time::Duration;

use draughts_engine::{Limits, Report, Stop, Tablebase, Variation, line_text};
use serde_json::json;

use crate::engine_args::EngineArgs;
use crate::failure::{Failure, Result};
use crate::output;
use crate::position_args::PositionArgs;
use crate::tablebase_args::TablebaseArgs;

const USUAL_LIMITS: Limits = Limits::time(Duration::from_secs(1));

#[derive(Debug, clap::Args)]
#[command(after_help = "With no limit and no strength, the engine searches for a second.")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    tablebase: TablebaseArgs,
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
        let tablebase = self.tablebase.open_for(game.variant())?;
        let mut engine = self
            .engine
            .engine(USUAL_LIMITS, game.variant(), tablebase)?;
        let report = engine.search_with(&game, engine.limits(), &stop, |report| {
            if !self.json {
                printed = output::line(rows(report)).inspect_err(|_| stop.stop());
            }
        });
        if let Some(fault) = engine.tablebase().and_then(Tablebase::fault) {
            return Err(fault.clone().into());
        }
        printed?;
        let report = report.map_err(Failure::wrong)?;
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
            "result": score.result(),
            "plies": score.plies(),
            "depth": report.depth(),
            "pv": line,
            "nodes": report.nodes(),
            "seconds": report.time().as_secs_f64(),
        });
        if let Some(side) = favourite {
            found["winner_ignoring_draw_rules"] = side.to_string().to_lowercase().into();
        }
        if self.engine.has("lines") {
            let entry = |variation: &Variation| {
                let line = text(variation);
                json!({"move": line[0], "score": variation.score().men(), "pv": line})
            };
            found["lines"] = report.lines().iter().map(entry).collect();
        }
        output::json(&found)
    }
}

//! `draughts analyse`.

use std::time::Duration;

use clap::value_parser;
use draughts_engine::{Engine, Limits, Report, Score, Stop, line_text};
use serde_json::json;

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
    /// Print JSON, with the score in men
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|time| Duration::try_from_secs_f64(time).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above 0")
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
        let text = |report: &Report| line_text(game.position(), report.line());
        let row = |report: &Report| {
            let (depth, score, nodes) = (report.depth(), report.score(), report.nodes());
            let line = text(report).join(" ");
            format!("depth {depth:>2}  {score:>6}  {nodes:>10} nodes  {line}")
        };
        let (stop, mut printed) = (Stop::new(), Ok(()));
        let engine = Engine::new(self.limits()).try_with_hash_megabytes(self.hash);
        let mut engine = engine.map_err(|error| Failure::unusable(format!("--hash: {error}")))?;
        let report = engine.search_with(&game, &stop, |report| {
            if !self.json {
                printed = output::line(row(report)).inspect_err(|_| stop.stop());
            }
        });
        printed?;
        let Some(report) = report else {
            let outcome = game.outcome().map(|outcome| outcome.to_string());
            return Err(Failure::wrong(format!(
                "the game is over. {}",
                outcome.unwrap_or_default()
            )));
        };
        let (line, score) = (text(&report), report.score());
        if !self.json {
            return output::line(format!(
                "{} plays {}: {score}",
                game.position().turn(),
                line[0]
            ));
        }
        output::json(&json!({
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
        }))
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

//! `draughts solve`.

use draughts_engine::{Score, Solver, line_text};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::output;
use crate::position_args::PositionArgs;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let position = self.position.position()?;
        let mut solver = Solver::new();
        let score = solver.score(&position).map_err(Failure::wrong)?;
        let line = line_text(&position, &solver.line(&position).map_err(Failure::wrong)?);
        if self.json {
            let result = match score {
                Score::Win(_) => "win",
                Score::Loss(_) => "loss",
                _ => "draw",
            };
            return output::json(
                &json!({"result": result, "plies": score.plies(), "move": line.first(), "pv": line}),
            );
        }
        output::line(format!("{} to move: {score}", position.turn()))?;
        if line.is_empty() {
            return Ok(());
        }
        output::line(line.join(" "))
    }
}

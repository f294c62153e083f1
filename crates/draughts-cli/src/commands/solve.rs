//! `draughts solve`.

use draughts_core::{Move, Position};
use draughts_engine::{Score, SolveError, Solver, line_text};
use serde_json::{Value, json};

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
        let (game, mut solver) = (self.position.game_in_play()?, Solver::new());
        let position = game.position();
        if !game.huffable().is_empty() {
            return Err(Failure::wrong(SolveError::Oversight));
        }
        let score = solver.score(position).map_err(Failure::wrong)?;
        let line = solver.line(position).map_err(Failure::wrong)?;
        let refereed = solver.solve(&game);
        if self.json {
            let mut all = result(position, score, &line);
            all["with_draw_rules"] = refereed.map_or(Value::Null, |solution| {
                result(position, solution.score(), solution.line())
            });
            return output::json(&all);
        }
        let turn = position.turn();
        let line = match &refereed {
            Ok(solution) if solution.score() == score => {
                output::line(format!("{turn} to move: {score}"))?;
                solution.line()
            }
            Ok(solution) => {
                let refereed = solution.score();
                output::line(format!("{turn} to move: {refereed} under the draw rules"))?;
                output::line(format!("With those aside: {score}"))?;
                solution.line()
            }
            Err(error) => {
                output::line(format!("{turn} to move, draw rules aside: {score}"))?;
                output::line(format!("Under them it is not known: {error}"))?;
                &line
            }
        };
        if line.is_empty() {
            return Ok(());
        }
        output::line(line_text(position, line).join(" "))
    }
}

fn result(position: &Position, score: Score, line: &[Move]) -> Value {
    let result = match score {
        Score::Win(_) => "win",
        Score::Loss(_) => "loss",
        _ => "draw",
    };
    let line = line_text(position, line);
    json!({"result": result, "plies": score.plies(), "move": line.first(), "pv": line})
}

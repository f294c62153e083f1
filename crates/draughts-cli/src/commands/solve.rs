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
    /// Give the result as a tablebase does, as if no draw rule could end the game
    #[arg(long)]
    no_draw_rules: bool,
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
        let unlimited = solver.score(position).map_err(Failure::wrong)?;
        if self.no_draw_rules {
            let line = solver.line(position).map_err(Failure::wrong)?;
            return self.print(position, [unlimited; 2], &line);
        }
        let solution = solver.solve(&game).map_err(|error| {
            Failure::wrong(format!("{error}. With --no-draw-rules: {unlimited}"))
        })?;
        self.print(position, [solution.score(), unlimited], solution.line())
    }

    fn print(&self, position: &Position, [score, unlimited]: [Score; 2], line: &[Move]) -> Result {
        let line = line_text(position, line);
        if self.json {
            let mut all = result(score);
            (all["move"], all["pv"]) = (json!(line.first()), json!(line));
            all["without_draw_rules"] = result(unlimited);
            return output::json(&all);
        }
        let turn = position.turn();
        output::line(match score == unlimited {
            true => format!("{turn} to move: {score}"),
            false => format!("{turn} to move: {score}, because of the draw rules"),
        })?;
        if line.is_empty() {
            return Ok(());
        }
        output::line(line.join(" "))
    }
}

fn result(score: Score) -> Value {
    let result = match score {
        Score::Win(_) => "win",
        Score::Loss(_) => "loss",
        _ => "draw",
    };
    json!({"result": result, "plies": score.plies()})
}

//! `draughts solve`.

use draughts_core::{Game, Move};
use draughts_engine::{Score, SolveError, Solver, Tablebase, line_text};
use draughts_tablebase::Value;
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::output;
use crate::position_args::PositionArgs;
use crate::tablebase_args::TablebaseArgs;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    tablebase: TablebaseArgs,
    /// Give the result as if no draw rule ever ended a game
    #[arg(long)]
    ignore_draw_rules: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let game = self.position.game_in_play()?;
        let (position, tablebase) = (game.position(), self.tablebase.open_for(game.variant())?);
        if !game.huffable().is_empty() {
            return Err(Failure::wrong(SolveError::Oversight));
        }
        let (value, line, doubt) = match self.solve(&game, tablebase.as_ref())? {
            Answer::Known(value, line) => (Some(value), line_text(position, &line), None),
            Answer::Unknown(cause, unlimited) => (None, Vec::new(), Some((cause, unlimited))),
        };
        if self.json {
            let plies = value.and_then(Value::plies);
            let mut document = json!({"result": value.map(Value::code), "plies": plies, "move": line.first(), "pv": line});
            if let Some((_, unlimited)) = doubt {
                document["result_ignoring_draw_rules"] = unlimited.code().into();
            }
            return output::json(&document);
        }
        let turn = position.turn();
        if let Some((cause, unlimited)) = doubt {
            output::line(format!("{turn} to move: not known, as {cause}"))?;
            output::line(format!("Ignoring the draw rules: {unlimited}"))?;
        }
        if let Some(value) = value {
            let aside = if self.ignore_draw_rules {
                ", ignoring the draw rules"
            } else {
                ""
            };
            output::line(format!("{turn} to move{aside}: {value}"))?;
        }
        if line.is_empty() {
            return Ok(());
        }
        output::line(line.join(" "))
    }

    fn solve(&self, game: &Game, tablebase: Option<&Tablebase>) -> Result<Answer> {
        let position = game.position();
        let mut solver = tablebase
            .cloned()
            .into_iter()
            .fold(Solver::new(), Solver::with_tablebase);
        let solved = match self.ignore_draw_rules {
            true => solver.solve_ignoring_draw_rules(position),
            false => solver.solve(game),
        };
        let cause = match solved {
            Ok(solution) => {
                return Ok(Answer::Known(
                    to_value(solution.score()),
                    solution.line().to_vec(),
                ));
            }
            Err(SolveError::Tablebase(error)) => return Err(error.into()),
            Err(cause) => cause,
        };
        if let (SolveError::NoDistances | SolveError::DrawRules, Some(tables)) = (&cause, tablebase)
            && let unlimited @ Some(_) = tables.probe_ignoring_draw_rules(position)?
        {
            let found = match self.ignore_draw_rules {
                true => unlimited.zip(tables.line_ignoring_draw_rules(position)?),
                false => {
                    (tables.probe_game(game)?).zip(tables.line_of_game(game)?.or(Some(Vec::new())))
                }
            };
            let known = found.map(|(value, line)| Answer::Known(value, line));
            let unknown = unlimited.map(|value| Answer::Unknown(cause.clone(), value));
            return known.or(unknown).ok_or_else(|| failure(cause));
        }
        let unlimited = solver
            .solve_ignoring_draw_rules(position)
            .map_err(failure)?;
        Ok(Answer::Unknown(cause, to_value(unlimited.score())))
    }
}

enum Answer {
    /// The result, and best play.
    Known(Value, Vec<Move>),
    /// Why the result is not known, and what it would be without the draw rules.
    Unknown(SolveError, Value),
}

fn failure(error: SolveError) -> Failure {
    match error {
        SolveError::Tablebase(error) => error.into(),
        SolveError::TooManyPieces { .. } | SolveError::KingRuns => Failure::wrong(format!(
            "{error}. `draughts tablebase build` makes larger tables"
        )),
        _ => Failure::wrong(error),
    }
}

fn to_value(score: Score) -> Value {
    match score {
        Score::Win(plies) => Value::Win(Some(plies)),
        Score::Loss(plies) => Value::Loss(Some(plies)),
        _ => Value::Draw,
    }
}

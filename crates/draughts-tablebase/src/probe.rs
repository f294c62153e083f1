//! Results under the draw rules. The files know nothing of those, so a win is checked against them.

use std::sync::PoisonError;

use draughts_core::{Game, Move, Position, Rules};

use crate::solver::node::{Node, ends_in_time};
use crate::solver::{Solution, SolveError};
use crate::{Error, Tablebase, Value};

impl Tablebase {
    /// The result of a game that starts from a position, as [`probe_game`](Self::probe_game) gives it.
    ///
    /// ```
    /// use draughts_core::{Position, Variant};
    /// use draughts_tablebase::{Build, Tablebase, Value};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let rules: Variant = "english+limit=4".parse()?;
    /// Build::new(&folder, rules, 2).with_distances(true).plan()?.run()?;
    /// let (tables, position) = (Tablebase::open(&folder)?, Position::from_fen(rules, "W:WK29:BK4")?);
    /// assert_eq!(tables.probe(&position)?, Some(Value::Draw));
    /// assert_ne!(tables.probe_ignoring_draw_rules(&position)?, Some(Value::Draw));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn probe<R: Rules>(&self, position: &Position<R>) -> Result<Option<Value>, Error> {
        self.probe_game(&Game::from_position(position.to_dynamic()))
    }

    /// The result of a game under its draw rules, with its counters and history as they stand.
    ///
    /// A draw, and a win that no limit could cut short, are answered at once. Any other win is played
    /// out against every defence, which takes from microseconds to some seconds. `None` means that
    /// the result is not known: a table is not there, or that work is too great. Beyond four pieces it
    /// needs distances.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn probe_game(&self, game: &Game) -> Result<Option<Value>, Error> {
        match self.probe_ignoring_draw_rules(game.position())? {
            Some(value) if stands(game, value) => Ok(Some(value)),
            Some(_) => Ok(self.solve(game)?.map(|solution| solution.value)),
            None => Ok(None),
        }
    }

    /// Best play in a game, where [`probe_game`](Self::probe_game) knows its result. With a distance
    /// it goes to the end of the game, and otherwise it is one move that keeps the result.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn line_of_game(&self, game: &Game) -> Result<Option<Vec<Move>>, Error> {
        match self.probe_ignoring_draw_rules(game.position())? {
            Some(value) if stands(game, value) => self.line_ignoring_draw_rules(game.position()),
            Some(_) => Ok(self.solve(game)?.map(|solution| solution.line)),
            None => Ok(None),
        }
    }

    /// As [`line_of_game`](Self::line_of_game), for a game that starts from a position.
    ///
    /// # Errors
    /// If a file cannot be read, or is damaged.
    pub fn line<R: Rules>(&self, position: &Position<R>) -> Result<Option<Vec<Move>>, Error> {
        self.line_of_game(&Game::from_position(position.to_dynamic()))
    }

    fn solve(&self, game: &Game) -> Result<Option<Solution>, Error> {
        let mut solver = self.solver().lock().unwrap_or_else(PoisonError::into_inner);
        // The tables own the solver, so it has them only on loan.
        solver.set_tablebase(Some(self.clone()));
        let solution = solver.solve(game);
        solver.set_tablebase(None);
        match solution {
            Err(SolveError::Tablebase(error)) => Err(error),
            solution => Ok(solution.ok()),
        }
    }
}

/// Whether a file's value is the game's result as it is.
fn stands(game: &Game, value: Value) -> bool {
    let is_open = game.outcome().is_none() && game.huffable().is_empty();
    let is_fresh = game.claimable_draw().is_none() && game.repeatable_positions().next().is_none();
    is_open && (value == Value::Draw || is_fresh && ends_in_time(&Node::root(game), value.plies()))
}

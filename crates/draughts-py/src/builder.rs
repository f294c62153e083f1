//! A move, taken click by click.

use draughts_core::MoveBuilder;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::convert::{self, Object};
use crate::errors::OrRaise;
use crate::game::as_game;
use crate::moves::PyMove;

/// Builds a move of a `Game` or a `Position` square by square, as a click interface does: first the
/// piece, then each square that it lands on.
#[pyclass(name = "MoveBuilder", module = "draughts_rs")]
pub(crate) struct PyMoveBuilder {
    game: draughts_core::Game,
    builder: MoveBuilder,
}

#[pymethods]
impl PyMoveBuilder {
    #[new]
    fn new(game: &Object<'_>) -> PyResult<Self> {
        let game = as_game(game)?;
        let builder = game.move_builder();
        Ok(Self { game, builder })
    }

    /// The squares chosen so far.
    #[getter]
    fn squares(&self) -> Vec<String> {
        convert::square_names(self.game.variant(), self.builder.squares().iter().copied())
    }

    /// The pieces jumped so far, in order.
    #[getter]
    fn victims(&self) -> Vec<String> {
        convert::square_names(self.game.variant(), self.builder.victims().iter().copied())
    }

    /// What may be chosen next. Each leads on to a legal move.
    fn choices(&self) -> Vec<String> {
        convert::square_names(self.game.variant(), self.builder.choices().iter())
    }

    /// Chooses a square, and returns the move if that finishes it.
    fn push(&mut self, square: &Object<'_>) -> PyResult<Option<PyMove>> {
        let finished = self
            .builder
            .push(convert::square(self.game.variant(), square)?)
            .or_raise()?;
        Ok(finished.map(|mv| PyMove::new(self.game.position(), mv)))
    }

    /// Steps back, and returns the square that was chosen last, if any was.
    fn pop(&mut self) -> Option<String> {
        convert::square_names(self.game.variant(), self.builder.pop()).pop()
    }

    fn __repr__(&self) -> String {
        format!("<MoveBuilder at [{}]>", self.squares().join(" "))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game == other.game && self.builder.squares() == other.builder.squares()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (crate::game::PyGame,), Vec<String>) {
        (
            py.get_type::<Self>(),
            (crate::game::PyGame(self.game.clone()),),
            self.squares(),
        )
    }

    fn __setstate__(&mut self, squares: Vec<Object<'_>>) -> PyResult<()> {
        squares
            .iter()
            .try_for_each(|square| self.push(square).map(drop))
    }
}

//! An opening book, made from the games of an archive.

use draughts_core::{Move, Position};
use draughts_engine::Book;
use draughts_pdn::{Filter, OpeningTree};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::archive::each_record;
use crate::convert;
use crate::convert::{Object, Reduced, whole};
use crate::errors::OrRaise;
use crate::game::as_game;
use crate::moves::PyMove;
use crate::record::warn_of_guesses;

/// An opening book: the first plies of those records that have these rules. Give it to an `Engine`.
#[pyclass(name = "Book", module = "draughts_rs", frozen)]
pub(crate) struct PyBook {
    pub(crate) book: Book,
    pub(crate) entries: Vec<(Position, Move, u64)>,
}

impl From<Vec<(Position, Move, u64)>> for PyBook {
    fn from(mut entries: Vec<(Position, Move, u64)>) -> Self {
        entries.sort_by_key(|(position, ..)| position.pack());
        Self {
            book: entries.iter().copied().collect(),
            entries,
        }
    }
}

#[pymethods]
impl PyBook {
    #[new]
    #[pyo3(signature = (records, variant, plies = 12))]
    fn new(records: &Object<'_>, variant: &str, plies: i128) -> PyResult<Self> {
        let mut tree = OpeningTree::new(convert::variant(variant)?, whole("plies", plies, 0)?);
        let mut filter = Filter::new().with_rules(convert::variant(variant)?);
        each_record(records, |record| {
            let Some(replay) = filter.select(&record.0, None).or_raise()? else {
                return Ok(());
            };
            tree.add(&replay);
            warn_of_guesses(replay.warnings())
        })?;
        Ok(Vec::from_iter(tree.weighted_moves()).into())
    }

    /// A move for a game, drawn by lot, or None if the book has none there.
    #[pyo3(signature = (game, seed = 0))]
    fn choose(&self, game: &Object<'_>, seed: i128) -> PyResult<Option<PyMove>> {
        let game = as_game(game)?;
        let chosen = self.book.choose(&game, whole("seed", seed, 0)?);
        Ok(chosen.map(|mv| PyMove::new(game.position(), mv)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.entries == other.entries
    }

    fn __hash__(&self) -> u64 {
        self.entries.iter().fold(0, |hash, (position, ..)| {
            hash.rotate_left(1) ^ position.hash64()
        })
    }

    fn __repr__(&self) -> String {
        format!("<Book of {} moves>", self.entries.len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let state = serde_json::to_string(&self.entries).or_raise()?;
        Ok((
            py.get_type::<Self>().getattr("_restore")?,
            (state,).into_pyobject(py)?,
        ))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &str) -> PyResult<Self> {
        Ok(serde_json::from_str::<Vec<_>>(state).or_raise()?.into())
    }
}

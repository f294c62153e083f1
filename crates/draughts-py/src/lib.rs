//! The native module of the Python package `draughts_rs`. It converts values and calls the libraries.
//!
//! Classes that a Python loop calls on every move are here whole. Plain results are dataclasses of
//! `python/draughts_rs/values.py`, and a name with a leading underscore has a wrapper in Python.

mod annotate;
mod archive;
mod arrays;
mod batch;
mod book;
mod builder;
mod contest;
mod convert;
mod counting;
mod engine;
mod errors;
mod evaluator;
mod function;
mod game;
mod live;
mod long_calls;
mod moves;
mod position;
mod puzzles;
mod record;
mod search;
mod serving;
mod table;
mod tablebase;
mod tournament;

use pyo3::prelude::*;

/// The compiled part of draughts_rs. Import its names from the package.
#[pymodule]
mod _native {
    use draughts_core::{Batch, Ending, Variant};
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::{
        annotate::annotate,
        archive::{PyFilter, PyReader, explore, save},
        arrays::{PyTrainingData, encode},
        batch::{PyActionSpace, PyBatch},
        book::PyBook,
        builder::PyMoveBuilder,
        contest::PyContest,
        counting::{divide, perft, playouts, random_openings, three_move_openings},
        engine::{PyEngine, PySolver},
        function::PyTurn,
        game::PyGame,
        live::PyLiveGame,
        moves::PyMove,
        position::PyPosition,
        puzzles::{PyPuzzleFinder, check_problem, worksheet},
        record::PyRecord,
        search::{PyAgent, PyTreeSearch},
        serving::{serve_dxp, serve_hub},
        table::PyMatchTable,
        tablebase::{PyBuild, PyTablebase},
        tournament::{PyTournament, read_ratings},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let names = Variant::PRESETS.iter().map(Variant::to_string);
        module.add("VARIANTS", PyTuple::new(module.py(), names)?)?;
        module.add("ENDINGS", PyTuple::new(module.py(), Ending::CODES)?)?;
        module.add("PLANES", Batch::PLANES)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}

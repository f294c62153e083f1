//! `Tablebase`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use draughts_tablebase::{Build, Ending, Error, Part, Progress, Side, Tablebase, Value};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::convert::{self, Object, Reduced, whole};
use crate::errors::OrRaise;
use crate::game::{as_game, as_games};
use crate::long_calls::{abandonable, stoppable};
use crate::moves::PyMove;

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

type OnProgress<'a> = &'a mut (dyn FnMut(&Progress) -> ControlFlow<()> + Send);

/// Runs a build or a check, and tells `progress` what is done of how much.
fn long<T: Send>(
    py: Python<'_>,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(OnProgress<'_>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (stop, progress, mut told) = (AtomicBool::new(false), progress.map(Arc::new), None);
    let done = stoppable(
        py,
        || stop.store(true, Ordering::Relaxed),
        |caller| {
            work(&mut |now| {
                let (done, total) = (now.done(), now.total());
                let is_due = done == total
                    || told.is_none_or(|told: Instant| told.elapsed() >= BETWEEN_REPORTS);
                let mut goes_on = !stop.load(Ordering::Relaxed);
                if let Some(progress) = progress.clone().filter(|_| is_due) {
                    goes_on = caller
                        .ask(move |py| progress.call1(py, (done, total)).map(drop))
                        .is_some();
                    told = Some(Instant::now());
                }
                if goes_on {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })
        },
    );
    done?.or_raise()
}

/// A build that `draughts_rs.dask` runs part by part.
#[pyclass(name = "_TablebaseBuild", module = "draughts_rs", frozen)]
pub(crate) struct PyBuild(Build);

/// An ending's name, the names of those that it needs, its entries and its bytes of memory.
type PartFields = (String, Vec<String>, u64, u64);

#[pymethods]
impl PyBuild {
    #[new]
    fn new(
        folder: PathBuf,
        variant: &str,
        pieces: i128,
        distances: bool,
        threads: i128,
    ) -> PyResult<Self> {
        let build = Build::new(
            folder,
            convert::variant(variant)?,
            whole("pieces", pieces, 0)?,
        );
        Ok(Self(
            build
                .with_distances(distances)
                .with_threads(whole("threads", threads, 0)?),
        ))
    }

    fn parts(&self, py: Python<'_>) -> PyResult<Vec<PartFields>> {
        let parts = py.detach(|| self.0.parts()).or_raise()?;
        let fields = |part: &Part| {
            (
                part.name(),
                part.needs().collect(),
                part.entries(),
                part.memory(),
            )
        };
        Ok(parts.iter().map(fields).collect())
    }

    fn run(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        long(py, None, |on_progress| self.0.run_part(name, on_progress))
    }
}

/// The endgame tables in a folder, of one rule set or of many.
///
/// Give it to an `Engine` or a `Solver`. It compares and pickles as its folder.
#[pyclass(name = "Tablebase", module = "draughts_rs", frozen)]
pub(crate) struct PyTablebase {
    pub(crate) tablebase: Tablebase,
    cache_mb: usize,
}

#[pymethods]
impl PyTablebase {
    #[new]
    #[pyo3(signature = (folder, cache_mb = 256))]
    fn new(py: Python<'_>, folder: PathBuf, cache_mb: i128) -> PyResult<Self> {
        let (folder, cache_mb) = (
            std::path::absolute(folder)?,
            whole("cache_mb", cache_mb, 0)?,
        );
        let tablebase = py
            .detach(|| Tablebase::open_with_cache(folder, cache_mb))
            .or_raise()?;
        Ok(Self {
            tablebase,
            cache_mb,
        })
    }

    /// Builds every ending of up to so many pieces that the folder lacks, and opens it.
    ///
    /// `distances` adds the plies to the end of the game. `threads=0` is one for each core.
    /// `progress` is called with the work that is done and its total. Ctrl-C keeps the finished files.
    #[classmethod]
    #[pyo3(signature = (folder, variant, pieces, *, distances = false, threads = 0, progress = None))]
    fn build(
        class: &Bound<'_, PyType>,
        folder: PathBuf,
        variant: &str,
        pieces: i128,
        distances: bool,
        threads: i128,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let PyBuild(build) = PyBuild::new(folder.clone(), variant, pieces, distances, threads)?;
        long(class.py(), progress, |on_progress| {
            build.plan()?.run_with(on_progress)
        })?;
        Self::new(class.py(), folder, 256)
    }

    /// The folder.
    #[getter]
    fn folder(&self) -> PathBuf {
        self.tablebase.folder().into()
    }

    /// Under these rules, it has every ending of up to so many pieces.
    fn pieces(&self, variant: &str) -> PyResult<usize> {
        Ok(self.tablebase.pieces(convert::variant(variant)?))
    }

    /// Each ending that it has, with each side to move.
    fn endings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let row = |ending: &Ending, it: &Side| {
            let rules = ending.rules().to_string();
            convert::value(
                py,
                "Ending",
                (
                    rules,
                    it.material(),
                    it.wins(),
                    it.draws(),
                    it.losses(),
                    it.longest_win(),
                    ending.path(),
                ),
            )
        };
        let rows = self
            .tablebase
            .endings()
            .flat_map(|ending| ending.sides().iter().map(move |side| row(ending, side)));
        rows.collect()
    }

    /// The result for the side to move, or None if the tables cannot tell. A game's draw rules and
    /// counters apply, unless `draw_rules` is false, which is always quick.
    #[pyo3(signature = (position, *, draw_rules = true))]
    fn probe<'py>(
        &self,
        position: &Object<'py>,
        draw_rules: bool,
    ) -> PyResult<Option<Object<'py>>> {
        let (py, game) = (position.py(), as_game(position)?);
        let value = match draw_rules {
            true => py.detach(|| self.tablebase.probe_game(&game)),
            false => self.tablebase.probe_ignoring_draw_rules(game.position()),
        };
        let wrap = |value: Value| convert::value(py, "Probe", (value.code(), value.plies()));
        value.or_raise()?.map(wrap).transpose()
    }

    /// `probe` for many positions, as arrays. `threads=0` is one for each core. No answer depends on
    /// the other positions or on their order.
    #[pyo3(signature = (positions, *, draw_rules = true, threads = 0))]
    fn probe_many<'py>(
        &self,
        positions: &Object<'py>,
        draw_rules: bool,
        threads: i128,
    ) -> PyResult<Object<'py>> {
        let (py, games, tablebase) = (positions.py(), as_games(positions)?, self.tablebase.clone());
        let threads = whole("threads", threads, 0)?;
        let values = abandonable(py, move |_| match draw_rules {
            true => tablebase.probe_games(&games, threads),
            false => {
                let positions = Vec::from_iter(games.iter().map(|game| *game.position()));
                tablebase.probe_all_ignoring_draw_rules(&positions, threads)
            }
        });
        let numbers = |value: Option<Value>| {
            let result = value.map_or(f32::NAN, |value| value.rank().signum() as f32);
            (result, value.and_then(Value::plies).map_or(-1, i64::from))
        };
        let (results, plies): (Vec<_>, Vec<_>) =
            values?.or_raise()?.into_iter().map(numbers).unzip();
        convert::value(
            py,
            "Probes",
            (results.into_pyarray(py), plies.into_pyarray(py)),
        )
    }

    /// Best play for the result of `probe`: to the end of the game if its distance is known, and
    /// otherwise one move that keeps it.
    #[pyo3(signature = (position, *, draw_rules = true))]
    fn line(&self, position: &Object<'_>, draw_rules: bool) -> PyResult<Option<Vec<PyMove>>> {
        let (py, game, tablebase) = (position.py(), as_game(position)?, self.tablebase.clone());
        let position = *game.position();
        let line = abandonable(py, move |_| match draw_rules {
            true => tablebase.line_of_game(&game),
            false => tablebase.line_ignoring_draw_rules(&position),
        });
        let line = line?.or_raise()?;
        Ok(line.map(|line| PyMove::line(position, &line)))
    }

    /// Verifies every checksum and every value, and returns the number of positions.
    #[pyo3(signature = (*, threads = 0, progress = None))]
    fn check(&self, py: Python<'_>, threads: i128, progress: Option<Py<PyAny>>) -> PyResult<u64> {
        let threads = whole("threads", threads, 0)?;
        long(py, progress, |on_progress| {
            self.tablebase.check_with(threads, on_progress)
        })
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.folder() == other.folder()
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.folder().into_pyobject(py)?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "Tablebase({})",
            self.folder().into_os_string().into_pyobject(py)?.repr()?
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let arguments: Bound<'py, PyTuple> = (self.folder(), self.cache_mb).into_pyobject(py)?;
        Ok((py.get_type::<Self>().into_any(), arguments))
    }
}

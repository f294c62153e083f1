//! The search under `Engine`, and `Solver`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use draughts_core::{Action, Color, Game, Move, Position, Variant};
use draughts_engine::{
    Book, BookPlayer, Endgames, Engine, Evaluation, Limits, Player, Report, Score, Solver, Stop,
    Turn, Weights,
};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

use crate::archive::PyBook;
use crate::convert::{self, Object, Reduced, whole};
use crate::errors::{DraughtsError, OrRaise};
use crate::evaluator::Function;
use crate::game::as_game;
use crate::long_calls::{Caller, abandonable, stoppable};
use crate::moves::PyMove;
use crate::tablebase::PyTablebase;

/// As the command's `engine` player has it.
const DEFAULT_LIMITS: Limits = Limits::nodes(100_000);

/// `None` if no limit is given.
fn limits(depth: Option<i128>, nodes: Option<i128>, time: Option<f64>) -> PyResult<Option<Limits>> {
    let mut limits = Limits::NONE;
    if let Some(depth) = depth {
        limits = limits.with_depth(whole("depth", depth, 1)?);
    }
    if let Some(nodes) = nodes {
        limits = limits.with_nodes(whole("nodes", nodes, 1)?);
    }
    if let Some(time) = time {
        limits = limits.with_time(convert::seconds("time", time)?);
    }
    Ok((depth.is_some() || nodes.is_some() || time.is_some()).then_some(limits))
}

fn line<'py>(
    py: Python<'py>,
    position: Position,
    score: Score,
    moves: &[Move],
    favourite: Option<Color>,
) -> PyResult<Object<'py>> {
    let result = match score {
        Score::Win(_) => Some("win"),
        Score::Loss(_) => Some("loss"),
        Score::Draw => Some("draw"),
        _ => None,
    };
    let score = convert::value(
        py,
        "Score",
        (score.men(), result, score.plies(), score.to_string()),
    )?;
    convert::value(
        py,
        "Line",
        (
            score,
            PyTuple::new(py, PyMove::line(position, moves))?,
            favourite.map(convert::color_name),
        ),
    )
}

fn report<'py>(py: Python<'py>, position: Position, report: &Report) -> PyResult<Object<'py>> {
    let lines = report.lines().iter().map(|it| {
        line(
            py,
            position,
            it.score(),
            it.line(),
            it.winner_ignoring_draw_rules(),
        )
    });
    let lines = lines.collect::<PyResult<Vec<_>>>()?;
    let fields = (
        PyTuple::new(py, lines)?,
        report.depth(),
        report.nodes(),
        report.time().as_secs_f64(),
    );
    convert::value(py, "Report", fields)
}

#[pyclass(name = "_Engine", module = "draughts_rs._native")]
#[derive(Clone)]
pub(crate) struct PyEngine {
    engine: Engine,
    book: Book,
    weights: Option<Weights>,
    evaluator: Option<Function>,
    seed: u64,
    has_own_limits: bool,
}

impl PyEngine {
    /// Refuses rules under which the engine would pass over its weights or its tables, and tables
    /// that it has found damaged.
    pub(crate) fn check(&self, variant: Variant) -> PyResult<()> {
        if let Some(tablebase) = self.engine.tablebase() {
            tablebase.require(variant).or_raise()?;
            tablebase.fault().cloned().map_or(Ok(()), Err).or_raise()?;
        }
        self.weights
            .iter()
            .try_for_each(|weights| weights.check(variant))
            .or_raise()
    }

    /// The engine, for work that is done for this caller.
    pub(crate) fn working_for(&mut self, caller: &Caller) -> &mut Engine {
        if let Some(evaluator) = &self.evaluator {
            evaluator.report_to(caller);
        }
        &mut self.engine
    }

    /// Under a clock, an engine that was given no limit has none but the clock.
    pub(crate) fn into_player(mut self, caller: &Caller, has_clock: bool) -> BookPlayer<Engine> {
        self.working_for(caller);
        if has_clock && !self.has_own_limits {
            self.engine.set_limits(Limits::NONE);
        }
        BookPlayer::new(self.book, self.engine)
    }
}

#[pymethods]
impl PyEngine {
    /// `settings` has the attributes of `Engine`.
    #[new]
    fn new(settings: &Object<'_>) -> PyResult<Self> {
        let get = |name: &str| settings.getattr(name);
        let strength: Option<String> = get("strength")?.extract()?;
        let mut engine = match &strength {
            Some(strength) => Engine::with_strength(strength.parse().or_raise()?),
            None => Engine::new(DEFAULT_LIMITS),
        };
        let own = limits(
            get("depth")?.extract()?,
            get("nodes")?.extract()?,
            get("time")?.extract()?,
        )?;
        engine.set_limits(own.unwrap_or(engine.limits()));
        engine = engine
            .try_with_hash_megabytes(whole("hash_mb", get("hash_mb")?.extract()?, 1)?)
            .or_raise()?;
        let threads = whole("threads", get("threads")?.extract()?, 1)?;
        if threads > Engine::MOST_THREADS {
            return Err(DraughtsError::new_err(format!(
                "threads must be at most {}, not {threads}",
                Engine::MOST_THREADS
            )));
        }
        engine =
            engine
                .with_threads(threads)
                .with_lines(whole("lines", get("lines")?.extract()?, 1)?);
        let evaluation = get("evaluation")?;
        let evaluator = evaluation
            .is_callable()
            .then(|| Function::new(evaluation.clone().unbind()));
        let evaluations = [
            ("standard", Evaluation::Standard),
            ("material", Evaluation::Material),
        ];
        engine = match evaluator.clone() {
            Some(evaluator) => engine.with_evaluator(evaluator),
            None => engine.with_evaluation(convert::choice(
                "evaluation",
                evaluation.extract()?,
                &evaluations,
            )?),
        };
        let weights = get("weights")?
            .extract::<Option<PathBuf>>()?
            .map(Weights::load)
            .transpose()
            .or_raise()?;
        if weights.is_some() && evaluation.ne("standard")? {
            return Err(DraughtsError::new_err(
                "give weights or another evaluation, not both",
            ));
        }
        engine = weights.iter().cloned().fold(engine, Engine::with_weights);
        if let Some(word) = get("endgames")?.extract()? {
            let choices = [
                ("never", Endgames::Never),
                ("quick", Endgames::Quick),
                ("all", Endgames::All),
            ];
            engine = engine.with_endgames(convert::choice("endgames", word, &choices)?);
        }
        if let Some(tables) = get("tablebase")?.extract::<Option<Bound<'_, PyTablebase>>>()? {
            engine = engine.with_tablebase(tables.get().tablebase.clone());
        }
        let book = get("book")?.extract::<Option<Bound<'_, PyBook>>>()?;
        let mut made = Self {
            engine,
            book: book.map_or_else(Book::default, |book| book.get().book.clone()),
            weights,
            evaluator,
            seed: 0,
            has_own_limits: own.is_some() || strength.is_some(),
        };
        made.new_game(get("seed")?.extract()?)?;
        Ok(made)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.evaluator
            .iter()
            .try_for_each(|function| function.traverse(&visit))
    }

    fn new_game(&mut self, seed: i128) -> PyResult<()> {
        self.seed = whole("seed", seed, 0)?;
        self.engine.new_game(self.seed);
        Ok(())
    }

    fn search<'py>(
        &mut self,
        game: &Object<'py>,
        depth: Option<i128>,
        nodes: Option<i128>,
        time: Option<f64>,
        on_report: Option<Py<PyAny>>,
    ) -> PyResult<Option<Object<'py>>> {
        let (py, game, stop, own) = (game.py(), as_game(game)?, Stop::new(), self.engine.limits());
        self.check(game.variant())?;
        game.position().check_captures().or_raise()?;
        let (position, on_report) = (*game.position(), on_report.map(Arc::new));
        self.engine
            .set_limits(limits(depth, nodes, time)?.unwrap_or(own));
        let found = stoppable(
            py,
            || stop.stop(),
            |caller| {
                self.working_for(caller).search_with(&game, &stop, |found| {
                    let Some((on_report, found)) = on_report.clone().map(|it| (it, found.clone()))
                    else {
                        return;
                    };
                    let tell = move |py: Python<'_>| {
                        on_report
                            .bind(py)
                            .call1((report(py, position, &found)?,))?
                            .is_truthy()
                    };
                    if caller.ask(tell) != Some(false) {
                        stop.stop();
                    }
                })
            },
        );
        self.engine.set_limits(own);
        let found = found?;
        self.check(game.variant())?;
        found.map(|found| report(py, position, &found)).transpose()
    }

    fn choose<'py>(&mut self, game: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        let (py, game) = (game.py(), as_game(game)?);
        self.check(game.variant())?;
        game.position().check_captures().or_raise()?;
        let turn = Turn::new(game.position().turn());
        let known = self
            .book
            .choose(&game, self.seed)
            .filter(|_| game.huffable().is_empty());
        let think = || {
            stoppable(
                py,
                || turn.stop().stop(),
                |caller| self.working_for(caller).act(&game, &turn).ok()?.action(),
            )
        };
        let answer = |action| match action {
            Action::Move(mv) => PyMove::new(game.position(), mv).into_bound_py_any(py),
            other => convert::value(py, "Decision", (word(game.clone(), other)?,)),
        };
        let action = known.map(Action::Move).map(Some).map_or_else(think, Ok)?;
        self.check(game.variant())?;
        action.map(answer).transpose()
    }

    fn accepts_draw(&self, game: &Object<'_>, color: &str) -> PyResult<bool> {
        let (py, game, color) = (game.py(), as_game(game)?, convert::color(color)?);
        Ok(py.detach(|| self.engine.accepts_draw(&game, color)))
    }
}

/// An action as a game's history writes it.
fn word(mut game: Game, action: Action) -> PyResult<Option<String>> {
    game.apply(action).or_raise()?;
    Ok(game.history().last().map(ToString::to_string))
}

/// Solves endings of up to four pieces in memory, or three on the Turkish board, and those that a
/// `tablebase` has.
///
/// It keeps what it has worked out, so only the first question about some material takes time.
#[pyclass(name = "Solver", module = "draughts_rs", frozen)]
pub(crate) struct PySolver(Arc<Mutex<Solver>>, Option<Py<PyTablebase>>);

impl PySolver {
    fn folder(&self) -> Option<&Path> {
        self.1
            .as_ref()
            .map(|tables| tables.get().tablebase.folder())
    }
}

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(signature = (tablebase = None))]
    fn new(tablebase: Option<Py<PyTablebase>>) -> Self {
        let tables = tablebase
            .iter()
            .map(|tables| tables.get().tablebase.clone());
        let solver = tables.fold(Solver::new(), Solver::with_tablebase);
        Self(Arc::new(Mutex::new(solver)), tablebase)
    }

    /// The exact result for the side to move, and best play. A game's draw rules and counters apply,
    /// unless `draw_rules` is false.
    #[pyo3(signature = (game, *, draw_rules = true))]
    fn solve<'py>(&self, game: &Object<'py>, draw_rules: bool) -> PyResult<Object<'py>> {
        let (py, game, solver) = (game.py(), as_game(game)?, self.0.clone());
        let position = *game.position();
        let solved = abandonable(py, move |_| {
            let mut solver = solver.lock().unwrap_or_else(PoisonError::into_inner);
            match draw_rules {
                true => solver.solve(&game),
                false => solver.solve_ignoring_draw_rules(&position),
            }
        })?;
        let solution = solved.or_raise()?;
        line(py, position, solution.score(), solution.line(), None)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.folder() == other.folder()
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.folder())
    }

    fn __repr__(&self) -> String {
        format!(
            "Solver({})",
            self.1.as_ref().map_or(String::new(), Py::to_string)
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        Ok((
            py.get_type::<Self>().into_any(),
            (&self.1,).into_pyobject(py)?,
        ))
    }
}

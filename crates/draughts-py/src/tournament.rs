//! `Tournament`.

use std::path::PathBuf;

use match_table::{Format, GameReport, GameResult, Pairing, Placing, Seat, Tournament};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::convert::{self, Object, Reduced, whole};
use crate::errors::OrRaise;
use crate::long_calls::abandonable;

pub(crate) fn format(gauntlet: bool) -> Format {
    if gauntlet {
        Format::Gauntlet
    } else {
        Format::RoundRobin
    }
}

/// A round robin between named players, or a `gauntlet` of the first against the rest. It prints as
/// a cross table.
#[pyclass(name = "Tournament", module = "draughts_rs", eq)]
#[derive(PartialEq)]
pub(crate) struct PyTournament(pub(crate) Tournament);

impl PyTournament {
    fn close(&mut self, game: u64, result: GameResult, ending: Option<&str>) -> PyResult<()> {
        let report = ending
            .into_iter()
            .fold(GameReport::new(result), GameReport::with_ending);
        self.0.record(game, report).or_raise()
    }
}

#[pymethods]
impl PyTournament {
    #[new]
    #[pyo3(signature = (names, games_per_pair = 2, *, gauntlet = false))]
    fn new(names: Vec<String>, games_per_pair: i128, gauntlet: bool) -> PyResult<Self> {
        let games = whole("games_per_pair", games_per_pair, 1)?;
        Tournament::new(names, format(gauntlet), games)
            .or_raise()
            .map(Self)
    }

    /// Reads a tournament file.
    #[classmethod]
    fn load(class: &Bound<'_, PyType>, path: PathBuf) -> PyResult<Self> {
        abandonable(class.py(), |_| Tournament::load(path))?
            .or_raise()
            .map(Self)
    }

    /// Reads what `to_json` wrote.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, json: &str) -> PyResult<Self> {
        Tournament::from_json(json).or_raise().map(Self)
    }

    /// Writes it to a file, atomically. Without `overwrite`, the file must be new.
    #[pyo3(signature = (path, *, overwrite = true))]
    fn save(&self, py: Python<'_>, path: PathBuf, overwrite: bool) -> PyResult<()> {
        crate::table::check_not_updating(&path)?;
        let table = self.0.clone();
        abandonable(py, move |_| {
            if overwrite {
                table.save(path)
            } else {
                table.create(path)
            }
        })?
        .or_raise()
    }

    /// The contents of a tournament file.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// The players' names, in the order that they were given.
    #[getter]
    fn names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.names())
    }

    /// The conditions that its games are played under, such as the rules.
    #[getter]
    fn terms<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        crate::table::terms(py, self.0.terms())
    }

    /// Whether every game has its result.
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Records a win in the first open game between two players. An `ending` such as "forfeit" or
    /// "walkover" gives the point and no rating.
    #[pyo3(signature = (winner, loser, ending = None))]
    fn win(&mut self, winner: &str, loser: &str, ending: Option<&str>) -> PyResult<()> {
        let game = self.0.next_between(winner, loser).or_raise()?;
        let seat = game.seat(self.0.player(winner).or_raise()?);
        self.close(
            game.number(),
            seat.map_or(GameResult::Draw, GameResult::Win),
            ending,
        )
    }

    /// Records a draw in the first open game between two players.
    #[pyo3(signature = (one, two, ending = None))]
    fn draw(&mut self, one: &str, two: &str, ending: Option<&str>) -> PyResult<()> {
        let game = self.0.next_between(one, two).or_raise()?.number();
        self.close(game, GameResult::Draw, ending)
    }

    /// Takes back the result that was recorded last.
    fn undo(&mut self) -> PyResult<()> {
        self.0.undo().or_raise().map(drop)
    }

    /// Every game, played or not, round by round.
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let row = |game: Pairing<'_>| {
            py.check_signals()?;
            let players = (game.name(Seat::One), game.name(Seat::Two));
            let winner = game
                .result()
                .and_then(GameResult::winner)
                .map(|seat| game.name(seat));
            let is_played = game.result().is_some();
            convert::value(
                py,
                "Row",
                (
                    game.number(),
                    players,
                    is_played,
                    winner,
                    game.opening(),
                    game.ending(),
                    game.reason(),
                ),
            )
        };
        self.0.pairings().map(row).collect()
    }

    /// The players, best first.
    fn standings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let placing = |it: &Placing| {
            let name = self.0.name(it.player());
            convert::value(
                py,
                "Placing",
                (
                    it.rank(),
                    name,
                    it.points(),
                    it.wins(),
                    it.draws(),
                    it.losses(),
                    it.elo(),
                    it.margin(),
                ),
            )
        };
        self.0.standings().iter().map(placing).collect()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let (players, played, games) = (self.0.names().len(), self.0.played(), self.0.games());
        format!("<Tournament of {players} players, {played} of {games} games played>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        Ok((
            py.get_type::<Self>().getattr("from_json")?,
            (self.to_json(),).into_pyobject(py)?,
        ))
    }
}

//! `Position`.

use draughts_core::{Color, Piece, Position, Setup, Square, Svg, Variant};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyType};

use crate::convert::{self, Object, Reduced};
use crate::errors::{OrRaise, warn};
use crate::moves::PyMove;

const PIECES: [(&str, Piece); 4] = [
    ("w", Piece::man(Color::White)),
    ("W", Piece::king(Color::White)),
    ("b", Piece::man(Color::Black)),
    ("B", Piece::king(Color::Black)),
];

fn letter(piece: Piece) -> &'static str {
    PIECES
        .iter()
        .find(|&&(_, known)| known == piece)
        .map_or("", |&(letter, _)| letter)
}

pub(crate) fn read(variant: &str, fen: Option<&str>) -> PyResult<Position> {
    let variant = convert::variant(variant)?;
    let Some(fen) = fen else {
        return Ok(Position::new(variant));
    };
    let (position, crowned) = Position::from_fen_crowning(variant, fen).or_raise()?;
    for square in convert::square_names(variant, crowned) {
        warn(&format!(
            "the man on {square} is on its crowning rank: read as a king"
        ))?;
    }
    Ok(position)
}

/// A position exactly as a pickle spells it. Play can reach positions that no set-up may have.
fn stored(variant: &str, fen: &str) -> Option<Position> {
    let position = Position::from_stored_fen(Variant::from_stored(variant).ok()?, fen).ok()?;
    (position.fen() == fen).then_some(position)
}

fn action_numbers(actions: Vec<i128>) -> PyResult<Vec<u16>> {
    actions
        .into_iter()
        .map(|action| convert::whole("an action", action, 0))
        .collect()
}

/// The pieces and the side to move, under a rule set. It never changes, so it can be a key.
///
/// Without a FEN it is the opening position. A piece is "w" or "b" for a man, and "W" or "B" for a
/// king. A square is given as its number or its name, such as 22 or "c3".
#[pyclass(
    name = "Position",
    module = "draughts_rs",
    frozen,
    eq,
    hash,
    from_py_object
)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PyPosition(pub(crate) Position);

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (variant = "english", fen = None))]
    fn new(variant: &str, fen: Option<&str>) -> PyResult<Self> {
        let read = read(variant, fen)
            .or_else(|error| fen.and_then(|fen| stored(variant, fen)).ok_or(error));
        read.map(Self)
    }

    /// A position from a piece for each square. By default the rule set's first mover is to move.
    #[classmethod]
    #[pyo3(signature = (variant, pieces, turn = None))]
    fn from_pieces(
        _class: &Bound<'_, PyType>,
        variant: &str,
        pieces: &Bound<'_, PyDict>,
        turn: Option<&str>,
    ) -> PyResult<Self> {
        let (variant, mut setup) = (convert::variant(variant)?, Setup::new());
        for (square, piece) in pieces.copy()? {
            let piece = convert::choice("a piece", piece.extract()?, &PIECES)?;
            setup.set(convert::square(variant, &square)?, Some(piece));
        }
        if let Some(turn) = turn {
            setup.set_turn(convert::color(turn)?);
        }
        Position::from_setup(variant, &setup).or_raise().map(Self)
    }

    /// Reads what `pack` wrote under the same rules.
    #[classmethod]
    fn unpack(_class: &Bound<'_, PyType>, variant: &str, data: Vec<u8>) -> PyResult<Self> {
        Position::unpack(Variant::from_stored(variant).or_raise()?, &data)
            .or_raise()
            .map(Self)
    }

    /// The rules, with any house rules, in a text that loses nothing.
    #[getter]
    fn variant(&self) -> String {
        self.0.variant().to_string()
    }

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        convert::color_name(self.0.turn())
    }

    /// The FEN, in the rule set's own notation.
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// The position in 11 to 19 bytes, without its rules. The format is permanent.
    fn pack<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.pack())
    }

    /// The piece on each square that has one.
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (pieces, variant) = (PyDict::new(py), self.0.variant());
        for square in (self.0.pieces(Color::White) | self.0.pieces(Color::Black)).iter() {
            pieces.set_item(
                variant.square_name(square).to_string(),
                self.0.piece_at(square).map(letter),
            )?;
        }
        Ok(pieces)
    }

    /// What stands on a square.
    fn piece_at(&self, square: &Object<'_>) -> PyResult<Option<&'static str>> {
        Ok(self
            .0
            .piece_at(convert::square(self.0.variant(), square)?)
            .map(letter))
    }

    /// The names of the squares, row by row from Black's side, with None for one that is not in play.
    fn grid(&self) -> Vec<Vec<Option<String>>> {
        let (variant, size) = (self.0.variant(), self.0.variant().geometry().size());
        let name = |file, rank| {
            let square =
                Square::new(file, rank).filter(|&it| variant.geometry().squares().contains(it));
            square.map(|square| variant.square_name(square).to_string())
        };
        (0..size)
            .rev()
            .map(|rank| (0..size).map(|file| name(file, rank)).collect())
            .collect()
    }

    /// The squares of one kind of piece, with square number n as bit n - 1.
    fn bitboard(&self, piece: &str) -> PyResult<u64> {
        Ok(self.0.bitboard(convert::choice("a piece", piece, &PIECES)?))
    }

    /// The king with which a side has made its last moves, and how many, where the rules count them.
    fn king_run(&self, color: &str) -> PyResult<Option<(String, u8)>> {
        let run = self.0.king_run(convert::color(color)?);
        Ok(run.map(|(king, count)| (self.0.variant().square_name(king).to_string(), count)))
    }

    /// Every legal move, each once.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyMove::list(py, &self.0, &self.0.legal_moves())
    }

    /// The legal move that a text means.
    fn parse_move(&self, text: &str) -> PyResult<PyMove> {
        Ok(PyMove::new(&self.0, self.0.parse_move(text).or_raise()?))
    }

    /// The position after a legal move.
    #[pyo3(signature = (r#move))]
    fn after(&self, r#move: &Object<'_>) -> PyResult<Self> {
        let mut after = self.0;
        after.play(PyMove::read(&self.0, r#move)?).or_raise()?;
        Ok(Self(after))
    }

    /// Every way of making a move: its start, then each square that the piece lands on.
    #[pyo3(signature = (r#move))]
    fn paths(&self, r#move: &Object<'_>) -> PyResult<Vec<Vec<String>>> {
        self.after(r#move)?;
        let paths = self.0.paths(PyMove::read(&self.0, r#move)?);
        let names = |path: &draughts_core::Path| {
            convert::square_names(self.0.variant(), path.squares().iter().copied())
        };
        Ok(paths.iter().map(names).collect())
    }

    /// The positions from which a quiet move leads here.
    fn predecessors(&self) -> Vec<Self> {
        self.0.predecessors().map(Self).collect()
    }

    /// Whether the side to move has a capture.
    fn can_capture(&self) -> bool {
        self.0.can_capture()
    }

    /// Whether the opponent would have a capture, if it were its turn.
    fn is_threatened(&self) -> bool {
        self.0.is_threatened()
    }

    /// Who has won on the board, if anyone has. Draws need a `Game`.
    fn winner(&self) -> Option<&'static str> {
        self.0.winner().map(convert::color_name)
    }

    /// The other side's view: the board turned half way round, with the colours and the turn exchanged.
    fn flipped(&self) -> Self {
        Self(self.0.flipped())
    }

    /// The actions that make a move: one for a quiet move, or one for each victim.
    #[pyo3(signature = (r#move))]
    fn move_to_actions(&self, r#move: &Object<'_>) -> PyResult<Vec<u16>> {
        self.0
            .move_to_actions(PyMove::read(&self.0, r#move)?)
            .or_raise()
    }

    /// The move that some actions make.
    fn move_from_actions(&self, actions: Vec<i128>) -> PyResult<PyMove> {
        let mv = self
            .0
            .move_from_actions(&action_numbers(actions)?)
            .or_raise()?;
        Ok(PyMove::new(&self.0, mv))
    }

    /// The actions that begin a move, or go on with one that has `begun`. After its last there are none.
    #[pyo3(signature = (begun = Vec::new()), text_signature = "($self, begun=())")]
    fn legal_actions(&self, begun: Vec<i128>) -> PyResult<Vec<u16>> {
        self.0.legal_actions(&action_numbers(begun)?).or_raise()
    }

    /// A picture, with the viewer's side at the bottom.
    #[pyo3(signature = (viewer = "white"))]
    fn svg(&self, viewer: &str) -> PyResult<String> {
        Ok(Svg::new(&self.0)
            .with_viewer(convert::color(viewer)?)
            .to_string())
    }

    fn _repr_svg_(&self) -> String {
        Svg::new(&self.0).to_string()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', '{}')", self.0.variant(), self.0.fen())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        Ok((
            py.get_type::<Self>().into_any(),
            (self.variant(), self.fen()).into_pyobject(py)?,
        ))
    }
}

//! `Move` and `MoveBuilder`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

use draughts_core::{Move, Position, Variant};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyType};

use crate::convert::{self, Object, Reduced};
use crate::errors::OrRaise;

/// A start, an end and a set of victims. `str` gives a text that `Game.play` reads.
///
/// Get one from `legal_moves` or `parse_move`. Squares are named as the rule set writes them.
#[pyclass(name = "Move", module = "draughts_rs", frozen)]
pub(crate) struct PyMove {
    pub(crate) mv: Move,
    variant: Variant,
    /// Its whole path, if another legal move has the same ends.
    text: Option<Box<str>>,
}

impl PyMove {
    pub(crate) fn new(position: &Position, mv: Move) -> Self {
        Self {
            mv,
            variant: position.variant(),
            text: mv.is_capture().then(|| position.move_text(mv).into()),
        }
    }

    /// Some moves, each played after the last.
    pub(crate) fn line(mut position: Position, line: &[Move]) -> Vec<Self> {
        let moves = line.iter().map(|&mv| {
            let wrapped = Self::new(&position, mv);
            position.play_unchecked(mv);
            wrapped
        });
        moves.collect()
    }

    /// The legal moves of a position. Making the objects would take most of a Python loop's time,
    /// so those that were made lately are used again.
    pub(crate) fn list<'py>(
        py: Python<'py>,
        position: &Position,
        moves: &[Move],
    ) -> PyResult<Bound<'py, PyList>> {
        static MADE: Mutex<[Option<Py<PyMove>>; 4096]> = Mutex::new([const { None }; _]);
        let has_twins = moves.iter().enumerate().any(|(index, mv)| {
            mv.is_capture()
                && moves[..index]
                    .iter()
                    .any(|other| (other.from(), other.to()) == (mv.from(), mv.to()))
        });
        // Making an object can start the garbage collector, and so any Python code, which may come here.
        let Some(mut made) = MADE.try_lock().ok().filter(|_| !has_twins) else {
            let texts = position
                .move_texts()
                .into_iter()
                .filter(|(mv, _)| moves.contains(mv));
            let variant = position.variant();
            let wrap = |(mv, text): (Move, String)| Self {
                mv,
                variant,
                text: Some(text.into()),
            };
            return PyList::new(py, Vec::from_iter(texts.map(wrap)));
        };
        let (variant, list) = (position.variant(), PyList::empty(py));
        for &mv in moves {
            let mut hasher = Quick(0);
            mv.hash(&mut hasher);
            match &mut made[(hasher.finish() >> 52) as usize] {
                Some(old) if old.get().mv == mv && old.get().variant == variant => {
                    list.append(&*old)?
                }
                place => list.append(&*place.insert(Py::new(
                    py,
                    Self {
                        mv,
                        variant,
                        text: None,
                    },
                )?))?,
            }
        }
        Ok(list)
    }

    /// The move that an object or a text stands for.
    pub(crate) fn read(position: &Position, mv: &Object<'_>) -> PyResult<Move> {
        if let Ok(mv) = mv.cast::<Self>() {
            Ok(mv.get().mv)
        } else if let Ok(text) = mv.cast::<PyString>() {
            position.parse_move(text.to_str()?).or_raise()
        } else {
            Err(convert::wrong_type("a Move or its text", mv))
        }
    }
}

/// A multiplicative hash, whose high bits are the good ones.
struct Quick(u64);

impl Hasher for Quick {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[pymethods]
impl PyMove {
    /// The square that the piece starts from.
    #[getter]
    #[expect(clippy::wrong_self_convention, reason = "it is Python's name")]
    fn from_square(&self) -> String {
        self.variant.square_name(self.mv.from()).to_string()
    }

    /// The square that it ends on.
    #[getter]
    fn to_square(&self) -> String {
        self.variant.square_name(self.mv.to()).to_string()
    }

    /// The squares of the pieces that it takes.
    #[getter]
    fn victims(&self) -> Vec<String> {
        convert::square_names(self.variant, self.mv.victims().iter())
    }

    /// Whether it takes anything.
    #[getter]
    fn is_capture(&self) -> bool {
        self.mv.is_capture()
    }

    /// Whether it makes a man a king.
    #[getter]
    fn crowns(&self) -> bool {
        self.mv.crowns()
    }

    fn __str__(&self) -> String {
        self.text
            .as_deref()
            .map_or_else(|| self.mv.to_string(), String::from)
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.__str__())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.mv == other.mv
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.mv.hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let state = serde_json::to_string(&(self.mv, self.variant, &self.text)).or_raise()?;
        Ok((
            py.get_type::<Self>().getattr("_restore")?,
            (state,).into_pyobject(py)?,
        ))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &str) -> PyResult<Self> {
        let (mv, variant, text) = serde_json::from_str(state).or_raise()?;
        Ok(Self { mv, variant, text })
    }
}

//! A Python function as the engine's evaluation.

use std::sync::{Arc, Mutex, PoisonError};

use draughts_core::Position;
use draughts_engine::Evaluator;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::errors::DraughtsError;
use crate::long_calls::Caller;
use crate::position::PyPosition;

/// It runs on the search's threads, as the way to the caller's would take longer than most calls.
#[derive(Clone)]
pub(crate) struct Function {
    function: Arc<Py<PyAny>>,
    /// Who gets an exception, and so stops the search.
    caller: Arc<Mutex<Option<Caller>>>,
}

impl Function {
    pub(crate) fn new(function: Py<PyAny>) -> Self {
        let (function, caller) = (function.into(), Arc::default());
        Self { function, caller }
    }

    /// Shows the garbage collector the function, which all the clones share one reference to.
    pub(crate) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&*self.function)
    }

    pub(crate) fn report_to(&self, caller: &Caller) {
        *self.caller.lock().unwrap_or_else(PoisonError::into_inner) = Some(caller.clone());
    }
}

impl Evaluator for Function {
    fn evaluate(&mut self, position: &Position) -> i32 {
        let Some(caller) = self
            .caller
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
        else {
            return 0;
        };
        let value = Python::attach(|py| {
            let men: f64 = self
                .function
                .call1(py, (PyPosition(*position),))?
                .extract(py)?;
            if men.is_nan() {
                return Err(DraughtsError::new_err(format!(
                    "the evaluation of {} is NaN",
                    position.fen()
                )));
            }
            Ok((100.0 * men).round() as i32)
        });
        value.unwrap_or_else(|error| {
            self.caller
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take();
            caller.ask(|_| Err::<(), _>(error));
            0
        })
    }
}

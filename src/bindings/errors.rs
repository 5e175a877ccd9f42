//! From faults to the exceptions that `sudoku_dlx._errors` defines.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::faults::{Fault, Layout, Refusal};
use super::package::Callback;
use super::wording::names::Named;
use super::wording::{self, Audience};
use crate::grid::{Grid, Shape};
use crate::text::{self, ReadError};
use crate::validate::{self, Conflict, DeadEnd};

/// The exception to raise: the one that was made, or the one that interrupted its making.
pub fn raised(made: PyResult<PyErr>) -> PyErr {
    made.unwrap_or_else(|interruption| interruption)
}

pub fn board_error(py: Python, message: &str) -> PyResult<PyErr> {
    Callback::BoardError.exception(py, (message,))
}

pub fn read_error(py: Python, error: ReadError, audience: Audience) -> PyResult<PyErr> {
    match *error.fault {
        text::Fault::Io(failure) => Err(failure.into()),
        _ => board_error(py, &wording::text::read_error(&error, audience)),
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        let message = wording::puzzles::fault(&fault);
        if fault.is_about_type() {
            return PyTypeError::new_err(message);
        }
        // Faults are raised only by threads that are attached already.
        Python::attach(|py| raised(board_error(py, &message)))
    }
}

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Fault(fault) => fault.into(),
            Refusal::Raised(error) => error,
        }
    }
}

pub fn multiple_solutions(py: Python) -> PyResult<PyErr> {
    Callback::MultipleSolutionsError.exception(py, (wording::puzzles::MULTIPLE_SOLUTIONS,))
}

/// The arguments of Python's `Conflict`.
pub type RawConflict = (u8, &'static str, usize, Vec<(usize, usize)>);

pub fn raw_conflicts(conflicts: &[Conflict], shape: Shape) -> Vec<RawConflict> {
    let raw = |Conflict { digit, unit, cells }: &Conflict| {
        let positions = cells.iter().map(|&cell| shape.position(cell)).collect();
        (*digit, unit.kind.name(), unit.index(), positions)
    };
    conflicts.iter().map(raw).collect()
}

/// The error for a grid known to have no solution.
pub fn no_solution(py: Python, grid: &Grid, layout: Layout) -> PyResult<PyErr> {
    let dead_end = validate::dead_end(grid);
    let message = wording::puzzles::no_solution(dead_end.as_ref(), grid.shape(), layout);
    match dead_end {
        Some(DeadEnd::Clash(conflicts)) => Callback::ConflictError
            .exception(py, (message, raw_conflicts(&conflicts, grid.shape()))),
        _ => Callback::UnsolvableError.exception(py, (message,)),
    }
}

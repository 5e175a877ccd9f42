//! From faults to the exceptions that `sudoku_dlx._core.errors` defines.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use reader::ReadError;
use sudoku::puzzle::{GroupKind, Pattern, Puzzle};
use sudoku::validate::{self, Breach, Conflict, DeadEnd};

use crate::faults::{BoardFault, Notation, Refusal};
use crate::runtime::package::Callback;
use crate::wording::names::{Named, group_kind};
use crate::wording::{self, Audience};

/// The exception to raise: the one that was made, or the one that interrupted its making.
pub fn raised(made: PyResult<PyErr>) -> PyErr {
    made.unwrap_or_else(|interruption| interruption)
}

pub fn board_error(py: Python, message: &str) -> PyResult<PyErr> {
    Callback::BoardError.exception(py, (message,))
}

pub fn read_error(py: Python, error: ReadError, audience: Audience) -> PyResult<PyErr> {
    match error.into_io() {
        Ok(failure) => Err(failure.into()),
        Err(error) => board_error(py, &wording::text::read_error(&error, audience)),
    }
}

pub fn fault_error(fault: &BoardFault, message: String) -> PyErr {
    if fault.is_about_type() {
        return PyTypeError::new_err(message);
    }
    // Faults are raised only by threads that are attached already.
    Python::attach(|py| raised(board_error(py, &message)))
}

impl From<BoardFault> for PyErr {
    fn from(fault: BoardFault) -> Self {
        fault_error(&fault, wording::puzzles::fault(&fault))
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

pub fn raw_conflicts(conflicts: &[Conflict], puzzle: &Puzzle) -> Vec<RawConflict> {
    let raw = |Conflict { breach, cells }: &Conflict| {
        let positions = cells.iter().map(|&cell| puzzle.shape().position(cell)).collect();
        match *breach {
            Breach::Repeat(group, digit) => (digit, group_kind(group.kind), group.index, positions),
            Breach::Total(index) => (0, group_kind(GroupKind::Cage), index, positions),
            Breach::Clue(index) => (0, puzzle.clues()[index].name(), index, positions),
            Breach::Ban(ban) => (0, Pattern::Ban(ban).name(), cells[0], positions),
            Breach::NotAllowed(digit) => (digit, "candidates", cells[0], positions),
        }
    };
    conflicts.iter().map(raw).collect()
}

/// The error for a puzzle known to have no solution.
pub fn no_solution(py: Python, puzzle: impl Into<Puzzle>, notation: Notation) -> PyResult<PyErr> {
    let puzzle = puzzle.into();
    let dead_end = validate::dead_end(&puzzle);
    let message = wording::puzzles::no_solution(dead_end.as_ref(), &puzzle, notation);
    match dead_end {
        Some(DeadEnd::Clash(conflicts)) => {
            Callback::ConflictError.exception(py, (message, raw_conflicts(&conflicts, &puzzle)))
        }
        _ => Callback::UnsolvableError.exception(py, (message,)),
    }
}

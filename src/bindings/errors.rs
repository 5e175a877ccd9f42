//! Raising the exceptions that `sudoku_dlx._errors` defines.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use crate::grid::{Grid, Shape};
use crate::text::{Fault, ReadError};
use crate::validate::{self, DeadEnd};

/// How the caller wrote a puzzle, and so how messages point at its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// `board[2][4]`
    Nested,
    /// `board[22]`
    Flat,
    /// `r3c5`
    Drawn,
}

impl Layout {
    pub fn name_cell(self, cell: usize, shape: Shape) -> String {
        let (row, col) = (cell / shape.size(), cell % shape.size());
        match self {
            Self::Nested => format!("board[{row}][{col}]"),
            Self::Flat => format!("board[{cell}]"),
            Self::Drawn => format!("r{}c{}", row + 1, col + 1),
        }
    }
}

fn build<'py>(py: Python<'py>, class: &str, arguments: impl PyCallArgs<'py>) -> PyErr {
    let error =
        py.import("sudoku_dlx._errors").and_then(|module| module.call_method1(class, arguments));
    error.map_or_else(|failure| failure, PyErr::from_value)
}

pub fn board_error(py: Python, message: impl Into<String>) -> PyErr {
    build(py, "BoardError", (message.into(),))
}

pub fn is_board_error(py: Python, error: &PyErr) -> PyResult<bool> {
    Ok(error.is_instance(py, &py.import("sudoku_dlx._errors")?.getattr("BoardError")?))
}

pub fn read_error(py: Python, error: ReadError) -> PyErr {
    match *error.fault {
        Fault::Io(failure) => failure.into(),
        _ => board_error(py, error.to_string()),
    }
}

pub fn multiple_solutions(py: Python) -> PyErr {
    build(py, "MultipleSolutionsError", ("the puzzle has more than one solution",))
}

/// The arguments of `Conflict` for each conflict in a grid.
pub type RawConflict = (u8, &'static str, usize, Vec<(usize, usize)>);

pub fn raw_conflicts(grid: &Grid) -> Vec<RawConflict> {
    let size = grid.shape().size();
    let conflicts = validate::conflicts(grid.shape(), grid.cells()).into_iter();
    conflicts
        .map(|conflict| {
            let cells = conflict.cells.iter().map(|cell| (cell / size, cell % size)).collect();
            (conflict.digit, conflict.unit.kind.name(), conflict.unit.index, cells)
        })
        .collect()
}

/// The error for a grid known to have no solution.
pub fn no_solution(py: Python, grid: &Grid, layout: Layout) -> PyErr {
    let shape = grid.shape();
    let name = |cell| layout.name_cell(cell, shape);
    let reason = match validate::dead_end(shape, grid.cells()) {
        None => {
            let conflicts = validate::conflicts(shape, grid.cells());
            let first = &conflicts[0];
            let places: Vec<_> = first.cells.iter().map(|&cell| name(cell)).collect();
            let mut message = format!(
                "the givens clash: {} is in one {} at {}",
                first.digit,
                first.unit.kind.name(),
                places.join(" and ")
            );
            if conflicts.len() > 1 {
                message += &format!(" (the first of {} conflicts)", conflicts.len());
            }
            return build(py, "conflict_error", (message, raw_conflicts(grid)));
        }
        Some(DeadEnd::NoDigit(cell)) => format!("no digit fits at {}", name(cell)),
        Some(DeadEnd::NoPlace(unit, digit)) => {
            let cells: Vec<_> = shape.cells_of(unit).collect();
            let (first, last) = (name(cells[0]), name(cells[shape.size() - 1]));
            format!("{digit} fits nowhere in the {} from {first} to {last}", unit.kind.name())
        }
        Some(DeadEnd::EveryGuess(cell)) => {
            format!("every digit that fits at {} leads to a dead end", name(cell))
        }
    };
    build(py, "UnsolvableError", (format!("the puzzle has no solution: {reason}"),))
}

pub fn type_name(value: &Bound<PyAny>) -> String {
    value.get_type().name().map_or_else(|_| "object".into(), |name| name.to_string())
}

/// A value's `repr`, cut short for a message.
pub fn describe(value: &Bound<PyAny>) -> String {
    match value.repr().map(|text| text.to_string()) {
        Ok(text) if text.chars().count() <= 40 => text,
        _ => format!("a value of type {}", type_name(value)),
    }
}

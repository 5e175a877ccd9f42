//! Making puzzles.

use pyo3::prelude::*;

use super::arguments;
use super::grid::PyGrid;
use crate::generate;

/// Return an equivalent puzzle, with its digits relabelled and its rows and columns moved.
///
/// One seed maps a puzzle and its solution alike. With no seed, each call differs.
#[pyfunction]
#[pyo3(signature = (puzzle, *, seed = None))]
pub fn shuffle(puzzle: &Bound<PyAny>, seed: Option<&Bound<PyAny>>) -> PyResult<PyGrid> {
    let random = arguments::random(puzzle.py(), seed)?;
    Ok(PyGrid::new(puzzle, None)?.map(|grid| generate::shuffle(grid, random.clone())))
}

//! Making puzzles.

use std::sync::atomic::Ordering;

use pyo3::prelude::*;

use crate::bindings::convert::arguments;
use crate::bindings::convert::classes::{PyGrid, PyVariant};
use crate::bindings::convert::recipe::RecipeArguments;
use crate::bindings::runtime::interrupt;
use crate::generate::{self, Progress};
use crate::simd;

/// Return the first puzzles of a seed's sequence. `progress` is given (made, refused).
#[pyfunction]
pub fn generate_grids(
    count: &Bound<PyAny>,
    seed: Option<&Bound<PyAny>>,
    request: RecipeArguments,
    threads: Option<&Bound<PyAny>>,
    timeout: Option<f64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<PyGrid>> {
    let (py, recipe) = (count.py(), request.to_recipe()?);
    let count = arguments::amount("count", count, 0)?;
    let (random, threads) = (arguments::random(py, seed)?, arguments::threads(threads)?);
    let (timeout, tally) = (arguments::timeout(timeout)?, Progress::default());
    let done = || (tally.made.load(Ordering::Relaxed), tally.refused.load(Ordering::Relaxed));
    let grids = interrupt::detached_reporting(py, timeout, progress, done, |stop| {
        generate::generate_many(recipe, &random, count, threads, simd::level(), &tally, stop)
    })?;
    Ok(grids.into_iter().map(PyGrid::from).collect())
}

/// Return an equivalent puzzle, with its digits relabelled and its rows and columns moved.
///
/// One seed maps a puzzle and its solution alike. With no seed, each call differs.
#[pyfunction]
#[pyo3(signature = (puzzle, *, seed = None))]
pub fn shuffle(puzzle: &Bound<PyAny>, seed: Option<&Bound<PyAny>>) -> PyResult<PyGrid> {
    PyVariant::refuse(puzzle, "shuffle")?;
    let random = arguments::random(puzzle.py(), seed)?;
    Ok(PyGrid::new(puzzle, None)?.map(|grid| generate::shuffle(grid, random.clone())))
}

//! Making puzzles.

use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::grid::PyGrid;
use super::{arguments, interrupt};
use crate::generate::{self, Recipe};
use crate::grid::Shape;
use crate::simd;

/// The largest size that can be generated in seconds.
const MAX_SIZE: usize = 16;

/// Return the first puzzles of a seed's sequence. `kind` is (size, symmetry, difficulty).
#[pyfunction]
pub fn generate_grids(
    count: &Bound<PyAny>,
    seed: Option<&Bound<PyAny>>,
    kind: (Bound<PyAny>, Option<String>, Option<String>),
    threads: Option<&Bound<PyAny>>,
    timeout: Option<f64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<PyGrid>> {
    let (py, recipe) = (count.py(), recipe(&kind.0, kind.1.as_deref(), kind.2.as_deref())?);
    let count = arguments::amount("count", count, 0)?;
    let (random, threads) = (arguments::random(py, seed)?, arguments::threads(threads)?);
    let (timeout, made) = (arguments::timeout(timeout)?, AtomicUsize::new(0));
    let done = || made.load(Ordering::Relaxed);
    let grids = interrupt::detached_reporting(py, timeout, progress, done, |stop| {
        generate::generate_many(recipe, &random, count, threads, simd::level(), &made, stop)
    })?;
    let missing = || PyValueError::new_err("found no puzzle with this difficulty and symmetry");
    grids.into_iter().map(|grid| grid.map(PyGrid::from).ok_or_else(missing)).collect()
}

fn recipe(
    size: &Bound<PyAny>,
    symmetry: Option<&str>,
    difficulty: Option<&str>,
) -> PyResult<Recipe> {
    let side = arguments::at_least("size", size, 4)?;
    let mut shapes = Shape::usual().filter(|shape| shape.size() <= MAX_SIZE);
    let Some(shape) = shapes.find(|shape| shape.size() as u64 == side) else {
        return Err(PyValueError::new_err(format!(
            "size must be 4, 6, 8, 9, 12 or 16, not {side}"
        )));
    };
    let difficulty = arguments::optional_choice("difficulty", difficulty)?;
    if difficulty.is_some() && shape != Shape::CLASSIC {
        return Err(PyValueError::new_err(format!(
            "difficulty is only for 9x9 puzzles, not {side}x{side}"
        )));
    }
    Ok(Recipe { shape, symmetry: arguments::optional_choice("symmetry", symmetry)?, difficulty })
}

/// Return an equivalent puzzle, with its digits relabelled and its rows and columns moved.
///
/// One seed maps a puzzle and its solution alike. With no seed, each call differs.
#[pyfunction]
#[pyo3(signature = (puzzle, *, seed = None))]
pub fn shuffle(puzzle: &Bound<PyAny>, seed: Option<&Bound<PyAny>>) -> PyResult<PyGrid> {
    let random = arguments::random(puzzle.py(), seed)?;
    Ok(PyGrid::new(puzzle, None)?.map(|grid| generate::shuffle(grid, random.clone())))
}

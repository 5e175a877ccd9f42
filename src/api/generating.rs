//! Making puzzles.

use std::sync::atomic::Ordering;

use dlx::parallel;
use dlx::simd;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku::generate::{self, Progress};
use sudoku::puzzle::Puzzle;

use crate::convert::arguments;
use crate::convert::classes::{PyGrid, PyVariant};
use crate::convert::errors::{no_solution, raised};
use crate::convert::recipe::RecipeArguments;
use crate::faults::Notation;
use crate::runtime::interrupt;

/// A list of this many takes over a hundred gigabytes.
const MOST_PUZZLES: usize = 1_000_000_000;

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
    let count = puzzle_count(count)?;
    let (random, threads) = (arguments::random(py, seed)?, arguments::threads(threads)?);
    let (timeout, tally) = (arguments::timeout(timeout)?, Progress::default());
    let done = || (tally.made.load(Ordering::Relaxed), tally.refused.load(Ordering::Relaxed));
    let grids = interrupt::detached_reporting(py, timeout, progress, done, |stop| {
        generate::generate_many(recipe, &random, count, threads, simd::level(), &tally, stop)
    })?;
    Ok(grids.into_iter().map(PyGrid::from).collect())
}

/// The givens of a new variant, and its cages beyond the template's.
type RawVariant = (PyGrid, Vec<(u32, Vec<usize>)>);

/// Return the first variants of a seed's sequence. `progress` is given how many are made.
#[pyfunction]
pub fn generate_variants(
    template: &Bound<PyVariant>,
    count: &Bound<PyAny>,
    seed: Option<&Bound<PyAny>>,
    is_caged: bool,
    threads: Option<&Bound<PyAny>>,
    timeout: Option<f64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<RawVariant>> {
    let (py, template, count) = (template.py(), &template.get().puzzle, puzzle_count(count)?);
    let (random, threads) = (arguments::random(py, seed)?, arguments::threads(threads)?);
    let (timeout, tally) = (arguments::timeout(timeout)?, Progress::default());
    let done = || tally.made.load(Ordering::Relaxed);
    let made = interrupt::detached_reporting(py, timeout, progress, done, |stop| {
        parallel::map(count, threads, stop, |index, stop| {
            let made =
                generate::generate_variant(template, is_caged, random.fork(index as u64), stop);
            tally.made.fetch_add(1, Ordering::Relaxed);
            made
        })
    })?;
    let raw = |puzzle: Puzzle| {
        let cages = puzzle.cages()[template.cages().len()..].iter();
        (puzzle.givens().clone().into(), cages.map(|it| (it.total, it.cells.clone())).collect())
    };
    let made: Option<_> = made.into_iter().map(|puzzle| puzzle.map(raw)).collect();
    made.ok_or_else(|| raised(no_solution(py, template.clone(), Notation::Drawn)))
}

fn puzzle_count(count: &Bound<PyAny>) -> PyResult<usize> {
    let count = arguments::amount("count", count, 0)?;
    if count > MOST_PUZZLES {
        return Err(PyValueError::new_err(
            "count is above the limit of 1,000,000,000; make them in parts, each with its own seed",
        ));
    }
    Ok(count)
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

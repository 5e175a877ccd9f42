//! Solving, counting and checking one puzzle of any size.

use std::sync::Mutex;

use pyo3::prelude::*;

use super::errors::{self, RawConflict};
use super::grid::PyGrid;
use super::puzzle::{Puzzle, read_grid};
use super::{arguments, interrupt};
use crate::grid::Grid;
use crate::simd;
use crate::solve::{Effort, Engine, Solver, lanes};

/// Return a solution as a new Grid.
///
/// Of several solutions, an engine gives the same one on every CPU and run. `engine` is "auto" for
/// the fastest or "dlx" for dancing links. Raises ConflictError if the givens clash,
/// UnsolvableError if there is no solution, and TimeoutError after `timeout` seconds.
#[pyfunction]
#[pyo3(signature = (puzzle, *, engine = "auto", timeout = None))]
pub fn solve(puzzle: &Bound<PyAny>, engine: &str, timeout: Option<f64>) -> PyResult<PyGrid> {
    let (py, engine, timeout) =
        (puzzle.py(), arguments::engine(engine)?, arguments::timeout(timeout)?);
    let Puzzle { grid, layout, .. } = Puzzle::read(puzzle, None)?;
    let mut solver = Solver::new(&grid, engine);
    if interrupt::resumable(py, timeout, |stop| solver.advance(stop))? {
        Ok(PyGrid::solved_from(grid, solver.solution()))
    } else {
        Err(errors::no_solution(py, &grid, layout))
    }
}

/// Return an iterator that finds each solution when it is asked for.
#[pyfunction]
#[pyo3(signature = (puzzle, *, engine = "auto"))]
pub fn solutions(puzzle: &Bound<PyAny>, engine: &str) -> PyResult<Solutions> {
    let givens = read_grid(puzzle)?;
    Ok(Solutions { solver: Mutex::new(Solver::new(&givens, arguments::engine(engine)?)), givens })
}

/// The solutions of a puzzle.
#[pyclass(module = "sudoku_dlx._native", frozen)]
pub struct Solutions {
    givens: Grid,
    solver: Mutex<Solver>,
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<PyGrid>> {
        // `list` and its like run no bytecode between items, so nothing else would see Ctrl-C.
        py.check_signals()?;
        let solver = &mut *interrupt::exclusive(&self.solver)?;
        let found = interrupt::resumable(py, None, |stop| solver.advance(stop))?;
        Ok(found.then(|| PyGrid::solved_from(self.givens.clone(), solver.solution())))
    }
}

/// Return the number of solutions, or `limit` if there are that many. It is 0 when givens clash.
///
/// Raises TimeoutError after `timeout` seconds.
#[pyfunction]
#[pyo3(signature = (puzzle, *, limit = None, engine = "auto", timeout = None))]
pub fn count_solutions(
    puzzle: &Bound<PyAny>,
    limit: Option<&Bound<PyAny>>,
    engine: &str,
    timeout: Option<f64>,
) -> PyResult<u64> {
    let (limit, timeout) = (arguments::limit(limit)?, arguments::timeout(timeout)?);
    let (mut solver, mut count) = (Solver::new(&read_grid(puzzle)?, arguments::engine(engine)?), 0);
    interrupt::resumable(puzzle.py(), timeout, |stop| solver.count_up_to(limit, &mut count, stop))?;
    Ok(count)
}

/// Return whether the puzzle has exactly one solution.
#[pyfunction]
pub fn has_unique_solution(puzzle: &Bound<PyAny>) -> PyResult<bool> {
    let (mut solver, mut count) = (Solver::new(&read_grid(puzzle)?, Engine::Auto), 0);
    interrupt::resumable(puzzle.py(), None, |stop| solver.count_up_to(2, &mut count, stop))?;
    Ok(count == 1)
}

/// Return the arguments of Conflict for each conflict.
#[pyfunction]
pub fn find_conflicts(puzzle: &Bound<PyAny>) -> PyResult<Vec<RawConflict>> {
    Ok(errors::raw_conflicts(&read_grid(puzzle)?))
}

/// Return the (sweeps, guesses, dancing-links nodes) that an engine needs for a first solution.
#[pyfunction]
pub fn effort(puzzle: &Bound<PyAny>, engine: &str) -> PyResult<(u64, u64, u64)> {
    let mut solver = Solver::new(&read_grid(puzzle)?, arguments::engine(engine)?);
    interrupt::resumable(puzzle.py(), None, |stop| solver.advance(stop))?;
    let Effort { sweeps, guesses, link_nodes } = solver.effort();
    Ok((sweeps, guesses, link_nodes))
}

/// Return the (sweeps, guesses) that a 9x9 puzzle needs in a batch.
#[pyfunction]
pub fn batch_effort(puzzle: &Bound<PyAny>, unique: bool) -> PyResult<(u64, u64)> {
    let cells = Puzzle::read_classic(puzzle, "batch_effort")?.classic_cells();
    let effort = interrupt::detached(puzzle.py(), None, |stop| {
        lanes::effort(&cells, unique, simd::level(), stop)
    })?;
    Ok((effort.sweeps, effort.guesses))
}

/// Return the name of the vector instructions in use.
#[pyfunction]
pub fn simd_level() -> &'static str {
    simd::chosen().0
}

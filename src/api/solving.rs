//! Solving, counting and checking one puzzle of any size.

use std::sync::Mutex;

use dlx::simd;
use pyo3::prelude::*;
use sudoku::grid::{DigitSet, Grid, Shape, classic};
use sudoku::solve::counting::Counter;
use sudoku::solve::{Effort, Engine, Solver, lanes};
use sudoku::validate;

use crate::convert::arguments;
use crate::convert::classes::{PyGrid, PyVariant};
use crate::convert::errors::{self, RawConflict, raised};
use crate::convert::puzzle::{read, read_classic};
use crate::runtime::interrupt;

/// Return a solution as a new Grid.
///
/// Of several solutions, an engine gives the same one on every CPU and run. `engine` is "auto" for
/// the fastest, "dlx" for dancing links that look ahead, or "links" for dancing links alone.
/// Raises ConflictError if the givens clash, UnsolvableError if there is no solution, and
/// TimeoutError after `timeout` seconds.
#[pyfunction]
#[pyo3(signature = (puzzle, *, engine = "auto", timeout = None))]
pub fn solve(puzzle: &Bound<PyAny>, engine: &str, timeout: Option<f64>) -> PyResult<PyGrid> {
    let (py, engine, timeout) =
        (puzzle.py(), arguments::choice("engine", engine)?, arguments::timeout(timeout)?);
    let (variant, (puzzle, style)) = (PyVariant::of(puzzle), read(puzzle)?);
    let mut solver = Solver::new(&puzzle, engine);
    if interrupt::resumable(py, timeout, |stop| solver.advance(stop))? {
        Ok(PyGrid::solved_from(puzzle.givens().clone(), solver.solution()).drawn_as(variant))
    } else {
        Err(raised(errors::no_solution(py, puzzle, style.notation)))
    }
}

/// Return an iterator that finds each solution when it is asked for.
#[pyfunction]
#[pyo3(signature = (puzzle, *, engine = "auto"))]
pub fn solutions(puzzle: &Bound<PyAny>, engine: &str) -> PyResult<Solutions> {
    let (variant, (puzzle, _)) = (PyVariant::of(puzzle), read(puzzle)?);
    let solver = Solver::new(&puzzle, arguments::choice("engine", engine)?);
    Ok(Solutions { givens: puzzle.givens().clone(), variant, solver: Mutex::new(solver) })
}

/// The solutions of a puzzle.
#[pyclass(module = "sudoku_dlx._native", frozen)]
pub struct Solutions {
    givens: Grid,
    variant: Option<Py<PyVariant>>,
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
        let variant = self.variant.as_ref().map(|variant| variant.clone_ref(py));
        Ok(found
            .then(|| PyGrid::solved_from(self.givens.clone(), solver.solution()).drawn_as(variant)))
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
    let (py, puzzle) = (puzzle.py(), read(puzzle)?.0);
    let mut counter =
        Counter::new(&puzzle, arguments::choice("engine", engine)?, limit, simd::level());
    interrupt::resumable(py, timeout, |stop| counter.run(stop))
}

/// Return whether the puzzle has exactly one solution.
///
/// Raises TimeoutError after `timeout` seconds.
#[pyfunction]
#[pyo3(signature = (puzzle, *, timeout = None))]
pub fn has_unique_solution(puzzle: &Bound<PyAny>, timeout: Option<f64>) -> PyResult<bool> {
    let timeout = arguments::timeout(timeout)?;
    let (mut solver, mut count) = (Solver::new(&read(puzzle)?.0, Engine::Auto), 0);
    interrupt::resumable(puzzle.py(), timeout, |stop| solver.count_up_to(2, &mut count, stop))?;
    Ok(count == 1)
}

/// Return the arguments of Conflict for each conflict.
#[pyfunction]
pub fn find_conflicts(puzzle: &Bound<PyAny>) -> PyResult<Vec<RawConflict>> {
    let (puzzle, _) = read(puzzle)?;
    Ok(errors::raw_conflicts(&validate::conflicts(&puzzle), &puzzle))
}

/// Return the bits of each cell's candidates, where the lowest stands for 1.
#[pyfunction]
pub fn find_candidates(puzzle: &Bound<PyAny>) -> PyResult<Vec<u32>> {
    Ok(read(puzzle)?.0.candidates().into_iter().map(DigitSet::bits).collect())
}

/// Return the cells of each row, then of each column, then of each box of a 9x9 grid.
#[pyfunction]
pub fn unit_cells() -> Vec<Vec<usize>> {
    Shape::CLASSIC.units().map(|unit| classic::cells_of(unit).iter().collect()).collect()
}

/// Return the (sweeps, guesses, dancing-links nodes) that an engine needs for a first solution.
#[pyfunction]
pub fn effort(puzzle: &Bound<PyAny>, engine: &str) -> PyResult<(u64, u64, u64)> {
    let mut solver = Solver::new(&read(puzzle)?.0, arguments::choice("engine", engine)?);
    interrupt::resumable(puzzle.py(), None, |stop| solver.advance(stop))?;
    let Effort { sweeps, guesses, link_nodes, .. } = solver.effort();
    Ok((sweeps, guesses, link_nodes))
}

/// Return the (sweeps, guesses) that a 9x9 puzzle needs in a batch.
#[pyfunction]
pub fn batch_effort(puzzle: &Bound<PyAny>, unique: bool) -> PyResult<(u64, u64)> {
    let (cells, _) = read_classic(puzzle, "batch_effort")?;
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

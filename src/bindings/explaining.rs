//! Explaining and rating one puzzle.

use pyo3::prelude::*;

use super::errors::{multiple_solutions, no_solution, raised};
use super::grid::PyGrid;
use super::interrupt;
use super::puzzle::read_classic;
use super::steps::{RawStep, in_points};
use super::wording::names::{Named, technique_name};
use crate::grid::{Candidates, Cells};
use crate::logic::{Difficulty, Explainer, Technique};
use crate::simd;
use crate::solve::{Engine, Solver};

/// Reads a puzzle and checks that it has exactly one solution.
fn start(puzzle: &Bound<PyAny>, function: &'static str) -> PyResult<(Explainer, Cells)> {
    let (py, (cells, style)) = (puzzle.py(), read_classic(puzzle, function)?);
    let (mut solver, mut solution) =
        (Solver::classic(&cells, Engine::Auto, simd::level()), [0; 81]);
    if !interrupt::resumable(py, None, |stop| solver.advance(stop))? {
        return Err(raised(no_solution(py, &cells.into(), style.layout)));
    }
    solver.write_solution(&mut solution);
    if interrupt::resumable(py, None, |stop| solver.advance(stop))? {
        return Err(raised(multiple_solutions(py)));
    }
    Ok((Explainer::new(&cells, &solution), cells))
}

/// A step, the grid before it, and the bits of each cell's candidates there.
type StepInPlace = (RawStep, PyGrid, Vec<u32>);

/// Return every step, or only those up to the first that places a digit.
#[pyfunction]
pub fn find_steps(puzzle: &Bound<PyAny>, until_placed: bool) -> PyResult<Vec<StepInPlace>> {
    let (mut explainer, givens) = start(puzzle, if until_placed { "hint" } else { "explain" })?;
    interrupt::detached(puzzle.py(), None, |stop| {
        let mut steps = Vec::new();
        loop {
            let before = explainer.marks().clone();
            let Some(step) = explainer.step(stop)? else { return Ok(steps) };
            let grid = PyGrid::solved_from(givens.into(), (*before.cells()).into());
            let masks = (0..81).map(|cell| before.candidates(cell).bits()).collect();
            steps.push((RawStep::from(&step), grid, masks));
            if until_placed && step.placement.is_some() {
                return Ok(steps);
            }
        }
    })
}

/// Return the score, difficulty and technique of the hardest step needed.
#[pyfunction]
pub fn hardest_step(puzzle: &Bound<PyAny>) -> PyResult<(f64, &'static str, &'static str)> {
    let (explainer, _) = start(puzzle, "rate")?;
    let rating = interrupt::detached(puzzle.py(), None, |stop| explainer.rating(stop))?;
    Ok((in_points(rating.score), Difficulty::of(rating.score).name(), technique_name(rating)))
}

/// Return the name of every technique.
#[pyfunction]
pub fn technique_names() -> Vec<&'static str> {
    Technique::NAMES.iter().map(|&(name, _)| name).collect()
}

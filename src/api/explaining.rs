//! Explaining and rating one puzzle.

use dlx::simd;
use pyo3::prelude::*;
use sudoku::grid::{Candidates, Cells, DigitSet};
use sudoku::logic::{Difficulty, Explainer, PencilMarks, Technique};
use sudoku::solve::{Engine, Solver};

use crate::convert::classes::{PyGrid, PyVariant};
use crate::convert::errors::{multiple_solutions, no_solution, raised};
use crate::convert::puzzle::read_classic;
use crate::convert::steps::{RawStep, in_points};
use crate::runtime::interrupt;
use crate::wording::names::{Named, technique_name};

/// Reads a puzzle that must have exactly one solution, and returns the two.
fn read_solved(puzzle: &Bound<PyAny>, function: &'static str) -> PyResult<(Cells, Cells)> {
    let has_no_rules = puzzle.cast::<PyVariant>().is_ok_and(|it| !it.get().puzzle.is_variant());
    let puzzle = if has_no_rules { &puzzle.getattr("givens")? } else { puzzle };
    let (py, (cells, style)) = (puzzle.py(), read_classic(puzzle, function)?);
    let (mut solver, mut solution) =
        (Solver::classic(&cells, Engine::Auto, simd::level()), [0; 81]);
    if !interrupt::resumable(py, None, |stop| solver.advance(stop))? {
        return Err(raised(no_solution(py, cells, style.notation)));
    }
    solver.write_solution(&mut solution);
    if interrupt::resumable(py, None, |stop| solver.advance(stop))? {
        return Err(raised(multiple_solutions(py)));
    }
    Ok((cells, solution))
}

/// A step, the grid before it, and the bits of each cell's candidates there.
type StepInPlace = (RawStep, PyGrid, Vec<u32>);

/// Return every step.
#[pyfunction]
pub fn find_steps(puzzle: &Bound<PyAny>) -> PyResult<Vec<StepInPlace>> {
    let (givens, solution) = read_solved(puzzle, "explain")?;
    take_steps(puzzle.py(), Explainer::new(&givens, &solution), givens, false)
}

/// Return the only solution of a puzzle that hint can take.
#[pyfunction]
pub fn solve_for_hint(puzzle: &Bound<PyAny>) -> PyResult<PyGrid> {
    let (givens, solution) = read_solved(puzzle, "hint")?;
    Ok(PyGrid::solved_from(givens.into(), solution.into()))
}

/// Return the steps up to the next digit. `filled` and `masks` must agree with the solution.
#[pyfunction]
pub fn find_hint(
    givens: &Bound<PyAny>,
    solution: &Bound<PyAny>,
    filled: &Bound<PyAny>,
    masks: [u32; 81],
) -> PyResult<Vec<StepInPlace>> {
    let cells = |grid| read_classic(grid, "hint").map(|(cells, _)| cells);
    let marks = PencilMarks::new(&cells(filled)?).narrowed_to(&masks.map(DigitSet::from_bits));
    take_steps(givens.py(), Explainer::resuming(marks, &cells(solution)?), cells(givens)?, true)
}

fn take_steps(
    py: Python,
    mut explainer: Explainer,
    givens: Cells,
    until_placed: bool,
) -> PyResult<Vec<StepInPlace>> {
    interrupt::detached(py, None, |stop| {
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
    let (givens, solution) = read_solved(puzzle, "rate")?;
    let explainer = Explainer::new(&givens, &solution);
    let rating = interrupt::detached(puzzle.py(), None, |stop| explainer.rating(stop))?;
    Ok((in_points(rating.score), Difficulty::of(rating.score).name(), technique_name(rating)))
}

/// Return the name of every technique.
#[pyfunction]
pub fn technique_names() -> Vec<&'static str> {
    Technique::NAMES.iter().map(|&(name, _)| name).collect()
}

//! Steps and ratings as plain Python data.

use pyo3::prelude::*;

use super::errors;
use super::grid::PyGrid;
use super::interrupt;
use super::puzzle::Puzzle;
use crate::grid::{Grid, Shape};
use crate::logic::{Board, Candidate, Difficulty, Explainer, Score, Step};
use crate::simd;
use crate::solve::{Engine, Solver};

/// A row and a column from 0, and a digit from 1.
type RawCandidate = (usize, usize, usize);

/// Becomes a dict.
#[derive(IntoPyObject)]
pub struct RawStep {
    technique: &'static str,
    argument: &'static str,
    score: f64,
    placements: Vec<RawCandidate>,
    eliminations: Vec<RawCandidate>,
    units: Vec<usize>,
    pattern: Vec<Vec<RawCandidate>>,
    /// The grid before the step, and a mask of each of its cells' candidates.
    grid: PyGrid,
    masks: Vec<u16>,
}

impl RawStep {
    fn new(step: Step, before: &Board, givens: &Grid) -> Self {
        let raw = |candidates: &Vec<Candidate>| {
            candidates.iter().map(|at| (at.cell() / 9, at.cell() % 9, at.digit() + 1)).collect()
        };
        Self {
            technique: step.technique.name,
            argument: step.technique.argument,
            score: in_points(step.score),
            placements: raw(&step.placements),
            eliminations: raw(&step.eliminations),
            units: step.units,
            pattern: step.pattern.iter().map(raw).collect(),
            grid: PyGrid::solved_from(
                givens.clone(),
                Grid::from_checked(Shape::CLASSIC, before.cells()),
            ),
            masks: (0..81).map(|cell| before.digits(cell)).collect(),
        }
    }
}

fn in_points(score: Score) -> f64 {
    f64::from(score) / 10.0
}

/// Reads a puzzle and checks that it has exactly one solution.
fn start(puzzle: &Bound<PyAny>, function: &str) -> PyResult<(Explainer, Grid)> {
    let (py, puzzle) = (puzzle.py(), Puzzle::read_classic(puzzle, function)?);
    let (cells, mut solution) = (puzzle.classic_cells(), [0; 81]);
    let mut solver = Solver::classic(&cells, Engine::Auto, simd::level());
    if !interrupt::resumable(py, None, |stop| solver.advance(stop))? {
        return Err(errors::no_solution(py, &puzzle.grid, puzzle.layout));
    }
    solver.write_solution(&mut solution);
    if interrupt::resumable(py, None, |stop| solver.advance(stop))? {
        return Err(errors::multiple_solutions(py));
    }
    Ok((Explainer::new(&cells, &solution), puzzle.grid))
}

/// Return every step, or only those up to the first that places a digit.
#[pyfunction]
pub fn find_steps(puzzle: &Bound<PyAny>, until_placed: bool) -> PyResult<Vec<RawStep>> {
    let (mut explainer, givens) = start(puzzle, if until_placed { "hint" } else { "explain" })?;
    interrupt::detached(puzzle.py(), None, |stop| {
        let mut steps: Vec<RawStep> = Vec::new();
        while !until_placed || steps.last().is_none_or(|step| step.placements.is_empty()) {
            let before = explainer.board().clone();
            let Some(step) = explainer.step(stop)? else { break };
            steps.push(RawStep::new(step, &before, &givens));
        }
        Ok(steps)
    })
}

/// Return the score, difficulty and technique of the hardest step needed.
#[pyfunction]
pub fn hardest_step(puzzle: &Bound<PyAny>) -> PyResult<(f64, &'static str, &'static str)> {
    let (explainer, _) = start(puzzle, "rate")?;
    let hardest = interrupt::detached(puzzle.py(), None, |stop| explainer.hardest_step(stop))?;
    let (score, technique) = hardest.map_or((0, "none"), |step| (step.score, step.technique.name));
    Ok((in_points(score), Difficulty::of(score).name(), technique))
}

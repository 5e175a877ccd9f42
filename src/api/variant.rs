//! The compiled half of `Variant`. The Python half reads a description and words its faults.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku::clues::picture;
use sudoku::grid::symbols;
use sudoku::grid::{DigitSet, Grid, Shape};
use sudoku::puzzle::{Cage, Pattern, Puzzle, Rules};

use crate::convert::arguments;
use crate::convert::classes::PyVariant;
use crate::convert::clues::{self, RawClue, RawFigure};
use crate::wording::names::Named;

/// Cells are numbered in reading order.
#[derive(FromPyObject)]
struct Description {
    rules: Vec<String>,
    regions: Vec<Vec<usize>>,
    extra_regions: Vec<Vec<usize>>,
    cages: Vec<(u32, Vec<usize>)>,
    clues: Vec<RawClue>,
    candidates: Vec<u32>,
}

#[pymethods]
impl PyVariant {
    #[new]
    fn new(
        py: Python,
        r#box: (usize, usize),
        line: &str,
        description: Description,
    ) -> PyResult<Self> {
        let Description { rules, regions, extra_regions, cages, clues, candidates } = description;
        let misfit = || PyValueError::new_err("the rules do not fit the grid");
        let shape = Shape::new(r#box.0, r#box.1).ok_or_else(misfit)?;
        let patterns = rules.iter().map(|name| arguments::choice("a rule", name));
        let rules = Rules {
            patterns: patterns.collect::<PyResult<_>>()?,
            regions,
            extra_regions,
            cages: cages.into_iter().map(|(total, cells)| Cage { total, cells }).collect(),
            clues: clues::read(py, clues, shape)?,
            allowed: candidates.into_iter().map(DigitSet::from_bits).collect(),
        };
        let digit = |symbol| symbols::digit_for(symbol, Shape::MAX_SIZE);
        let digits: Option<Vec<_>> = line.chars().map(digit).collect();
        let givens = digits.and_then(|digits| Grid::new(shape, &digits));
        let puzzle = givens.and_then(|givens| Puzzle::variant(givens, rules));
        Ok(Self { puzzle: puzzle.ok_or_else(misfit)? })
    }
}

/// Return the figures of a variant's clues, from the bottom up, and the notes that go with them.
#[pyfunction]
pub fn clue_figures(variant: &PyVariant) -> (Vec<RawFigure>, Vec<String>) {
    let sketch = picture(variant.puzzle.clues(), variant.puzzle.shape());
    (sketch.figures.into_iter().map(clues::raw_figure).collect(), sketch.notes)
}

/// Raise TypeError if the value is a Variant.
#[pyfunction]
pub fn refuse_variant(value: &Bound<PyAny>, function: &str) -> PyResult<()> {
    Ok(PyVariant::refuse(value, function)?)
}

/// Return the name of each rule that needs no more than that.
#[pyfunction]
pub fn rule_names() -> Vec<&'static str> {
    Pattern::NAMES.iter().map(|&(name, _)| name).collect()
}

/// Return the cells of each group that a rule adds.
#[pyfunction]
pub fn rule_groups(name: &str, r#box: &Bound<PyAny>) -> PyResult<Vec<Vec<usize>>> {
    let shape = arguments::shape(Some(r#box))?.unwrap_or(Shape::CLASSIC);
    Ok(arguments::choice::<Pattern>("a rule", name)?.groups(shape))
}

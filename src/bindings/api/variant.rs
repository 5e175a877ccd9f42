//! The compiled half of `Variant`. The Python half reads a description and words its faults.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::bindings::convert::arguments;
use crate::bindings::convert::classes::PyVariant;
use crate::bindings::wording::names::Named;
use crate::grid::{DigitSet, Grid, Shape};
use crate::puzzle::{Cage, Pattern, Puzzle, Rules};
use crate::text;

/// Cells are numbered in reading order.
#[derive(FromPyObject)]
struct Description {
    rules: Vec<String>,
    regions: Vec<Vec<usize>>,
    extra_regions: Vec<Vec<usize>>,
    cages: Vec<(u32, Vec<usize>)>,
    candidates: Vec<u32>,
}

#[pymethods]
impl PyVariant {
    #[new]
    fn new(r#box: (usize, usize), line: &str, description: Description) -> PyResult<Self> {
        let Description { rules, regions, extra_regions, cages, candidates } = description;
        let patterns = rules.iter().map(|name| arguments::choice("a rule", name));
        let rules = Rules {
            patterns: patterns.collect::<PyResult<_>>()?,
            regions,
            extra_regions,
            cages: cages.into_iter().map(|(total, cells)| Cage { total, cells }).collect(),
            allowed: candidates.into_iter().map(DigitSet::from_bits).collect(),
        };
        let digit = |symbol| text::digit_for(symbol, Shape::MAX_SIZE);
        let digits: Option<Vec<_>> = line.chars().map(digit).collect();
        let givens = Shape::new(r#box.0, r#box.1).and_then(|shape| Grid::new(shape, &digits?));
        let puzzle = givens.and_then(|givens| Puzzle::variant(givens, rules));
        Ok(Self {
            puzzle: puzzle.ok_or_else(|| PyValueError::new_err("the rules do not fit the grid"))?,
        })
    }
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

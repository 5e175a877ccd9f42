//! The compiled half of `Variant`. The Python half reads a description and words its faults.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arguments;
use super::faults::Fault;
use super::wording::names::Named;
use crate::grid::{DigitSet, Grid, Shape};
use crate::puzzle::{Cage, Pattern, Puzzle, Rules};
use crate::text;

/// The base of Variant, which the solvers read.
#[pyclass(name = "VariantCore", module = "sudoku_dlx._native", frozen, subclass)]
pub struct PyVariant {
    pub puzzle: Puzzle,
}

/// Cells are numbered in reading order.
#[derive(FromPyObject)]
struct Description {
    rules: Vec<String>,
    regions: Vec<Vec<usize>>,
    extra_regions: Vec<Vec<usize>>,
    cages: Vec<(u32, Vec<usize>)>,
    candidates: Vec<u32>,
}

impl PyVariant {
    /// The value, if it is a variant.
    pub fn of(value: &Bound<PyAny>) -> Option<Py<Self>> {
        value.cast().ok().cloned().map(Bound::unbind)
    }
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

/// Fails if the value is a variant, which `function` cannot take.
pub fn refuse(value: &Bound<PyAny>, function: &str) -> Result<(), Fault> {
    if value.is_instance_of::<PyVariant>() {
        Err(Fault::Variant { function: function.into() })
    } else {
        Ok(())
    }
}

/// Raise TypeError if the value is a Variant.
#[pyfunction]
pub fn refuse_variant(value: &Bound<PyAny>, function: &str) -> PyResult<()> {
    Ok(refuse(value, function)?)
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

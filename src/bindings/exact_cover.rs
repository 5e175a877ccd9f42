//! The native half of `sudoku_dlx.exact_cover`, where items and options are just numbers.

use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::tracing::{self, RawRecording};
use super::{arguments, interrupt};
use crate::exact_cover::{Entry, Part, Problem, Restriction, Solutions};

/// Each restriction as (item, first option, end of the options).
type RawRegions = Vec<Vec<(u32, u32, u32)>>;
/// The arguments of `Cover`.
type RawCover = (usize, usize, Vec<u32>, Vec<u32>, Vec<u32>, RawRegions);

/// An exact-cover problem, or a part of one.
#[pyclass(module = "sudoku_dlx._native", frozen)]
pub struct Cover(Part);

#[pymethods]
impl Cover {
    #[new]
    fn new(
        primary: usize,
        secondary: usize,
        ends: Vec<u32>,
        items: Vec<u32>,
        colors: Vec<u32>,
        regions: RawRegions,
    ) -> PyResult<Self> {
        let is_paired = items.len() == colors.len();
        let entries =
            items.into_iter().zip(colors).map(|(item, color)| Entry { item, color }).collect();
        let problem =
            Problem::new(primary, secondary, ends, entries).filter(|_| is_paired).ok_or_else(
                || PyValueError::new_err("the exact-cover problem is damaged or too large"),
            )?;
        let restriction = |(item, start, end)| Restriction { item, options: start..end };
        let regions = regions
            .into_iter()
            .map(|region| region.into_iter().map(restriction).collect())
            .collect();
        Ok(Self(Part { problem: Arc::new(problem), regions }))
    }

    /// Return the arguments that would make this again.
    fn arguments(&self) -> RawCover {
        let Part { problem, regions } = &self.0;
        let (primary, secondary) = problem.item_counts();
        let (mut ends, mut items, mut colors) = (Vec::new(), Vec::new(), Vec::new());
        for option in problem.options() {
            items.extend(option.iter().map(|entry| entry.item));
            colors.extend(option.iter().map(|entry| entry.color));
            ends.push(items.len() as u32);
        }
        let raw = |Restriction { item, options }: &Restriction| (*item, options.start, options.end);
        (
            primary,
            secondary,
            ends,
            items,
            colors,
            regions.iter().map(|region| region.iter().map(raw).collect()).collect(),
        )
    }

    /// Return the numbers of options, primary items and secondary items.
    fn sizes(&self) -> (usize, usize, usize) {
        let (primary, secondary) = self.0.problem.item_counts();
        (self.0.problem.options().count(), primary, secondary)
    }

    fn solutions(&self) -> CoverSolutions {
        CoverSolutions(Mutex::new(Solutions::new(self.0.clone())))
    }

    fn solve(&self, py: Python, timeout: Option<f64>) -> PyResult<Option<Vec<u32>>> {
        let mut solutions = Solutions::new(self.0.clone());
        interrupt::resumable(py, arguments::timeout(timeout)?, |stop| solutions.next(stop))
    }

    fn count(
        &self,
        py: Python,
        limit: Option<&Bound<PyAny>>,
        threads: Option<&Bound<PyAny>>,
        timeout: Option<f64>,
    ) -> PyResult<u64> {
        let (limit, threads) = (arguments::limit(limit)?, arguments::threads(threads)?);
        interrupt::detached(py, arguments::timeout(timeout)?, |stop| {
            self.0.count(limit, threads, stop)
        })
    }

    fn trace(&self, limit: &Bound<PyAny>, timeout: Option<f64>) -> PyResult<RawRecording> {
        let (primary, secondary) = self.0.problem.item_counts();
        let matrix = tracing::small_matrix(primary + secondary, self.0.problem.options());
        tracing::record(limit, timeout, matrix, |recording, stop| recording.of_part(&self.0, stop))
    }

    fn split(&self, parts: &Bound<PyAny>) -> PyResult<Vec<Self>> {
        let count = arguments::amount("parts", parts, 1)?;
        Ok(interrupt::detached(parts.py(), None, |stop| self.0.split(count, stop))?
            .into_iter()
            .map(Self)
            .collect())
    }
}

/// The solutions of an exact-cover problem.
#[pyclass(module = "sudoku_dlx._native", frozen)]
pub struct CoverSolutions(Mutex<Solutions>);

#[pymethods]
impl CoverSolutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Vec<u32>>> {
        py.check_signals()?;
        let solutions = &mut *interrupt::exclusive(&self.0)?;
        interrupt::resumable(py, None, |stop| solutions.next(stop))
    }
}

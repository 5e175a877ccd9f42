//! The native half of `sudoku_dlx.exact_cover`, where items and options are just numbers.

use std::sync::{Arc, Mutex};

use dlx::exact_cover::{Entry, Part, Problem, Quota, Restriction, Sector, Solutions};
use num_bigint::BigUint;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::tracing::{self, RawRecording};
use crate::convert::arguments;
use crate::runtime::interrupt;

/// A [`Restriction`] as a tuple.
#[derive(FromPyObject, IntoPyObject)]
enum RawRestriction {
    /// An item, its first option, and the end of its options.
    Within(u32, u32, u32),
    /// An option, and whether it is taken.
    Decided(u32, bool),
}

impl From<RawRestriction> for Restriction {
    fn from(raw: RawRestriction) -> Self {
        match raw {
            RawRestriction::Within(item, start, end) => Self::Within { item, options: start..end },
            RawRestriction::Decided(option, true) => Self::Take(option),
            RawRestriction::Decided(option, false) => Self::Skip(option),
        }
    }
}

impl From<&Restriction> for RawRestriction {
    fn from(restriction: &Restriction) -> Self {
        match restriction {
            Restriction::Within { item, options } => {
                Self::Within(*item, options.start, options.end)
            }
            Restriction::Take(option) => Self::Decided(*option, true),
            Restriction::Skip(option) => Self::Decided(*option, false),
        }
    }
}

type RawSectors = Vec<Vec<RawRestriction>>;
/// Each primary item's (low, high), unless each is held once.
type RawQuotas = Option<Vec<(u32, u32)>>;
/// The arguments of `Cover`.
type RawCover = (usize, usize, Vec<u32>, Vec<u32>, Vec<u32>, RawSectors, RawQuotas);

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
        sectors: RawSectors,
        quotas: RawQuotas,
    ) -> PyResult<Self> {
        let sectors: Vec<Sector> = sectors
            .into_iter()
            .map(|sector| sector.into_iter().map(Into::into).collect())
            .collect();
        let is_paired = items.len() == colors.len();
        let entries =
            items.into_iter().zip(colors).map(|(item, color)| Entry { item, color }).collect();
        let problem = Problem::new(primary, secondary, ends, entries).filter(|_| is_paired);
        let problem = match quotas {
            Some(quotas) => {
                let quotas = quotas.into_iter().map(|(low, high)| Quota { low, high }).collect();
                problem.and_then(|problem| problem.with_quotas(quotas))
            }
            None => problem,
        };
        let fits = |problem: &Problem| sectors.iter().flatten().all(|rule| problem.admits(rule));
        match problem.filter(fits) {
            Some(problem) => Ok(Self(Part { problem: Arc::new(problem), sectors })),
            None => Err(PyValueError::new_err("the exact-cover problem is damaged or too large")),
        }
    }

    /// Return the arguments that would make this again.
    fn arguments(&self) -> RawCover {
        let Part { problem, sectors } = &self.0;
        let (primary, secondary) = problem.item_counts();
        let (mut ends, mut items, mut colors) = (Vec::new(), Vec::new(), Vec::new());
        for option in problem.options() {
            items.extend(option.iter().map(|entry| entry.item));
            colors.extend(option.iter().map(|entry| entry.color));
            ends.push(items.len() as u32);
        }
        let sectors =
            sectors.iter().map(|sector| sector.iter().map(Into::into).collect()).collect();
        (primary, secondary, ends, items, colors, sectors, self.quotas())
    }

    fn quotas(&self) -> RawQuotas {
        Some(self.0.problem.quotas()?.iter().map(|quota| (quota.low, quota.high)).collect())
    }

    /// Return the numbers of options, primary items and secondary items.
    fn sizes(&self) -> (usize, usize, usize) {
        let (primary, secondary) = self.0.problem.item_counts();
        (self.0.problem.option_count(), primary, secondary)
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
    ) -> PyResult<BigUint> {
        arguments::limit(limit)?;
        let limit: Option<BigUint> = limit.map(|limit| limit.extract()).transpose()?;
        let threads = arguments::threads(threads)?;
        interrupt::detached(py, arguments::timeout(timeout)?, |stop| {
            self.0.count(limit.as_ref(), threads, stop)
        })
    }

    fn cheapest(
        &self,
        py: Python,
        costs: Vec<f64>,
        exact: Option<Vec<BigUint>>,
        timeout: Option<f64>,
    ) -> PyResult<Option<Vec<u32>>> {
        let is_sound = |cost: &f64| (0.0..f64::INFINITY).contains(cost);
        let lengths = [costs.len(), exact.as_ref().map_or(costs.len(), Vec::len)];
        if lengths != [self.0.problem.option_count(); 2] || !costs.iter().all(is_sound) {
            return Err(PyValueError::new_err(
                "expected a finite cost of 0 or more for each option",
            ));
        }
        interrupt::detached(py, arguments::timeout(timeout)?, |stop| {
            self.0.cheapest(&costs, exact.as_deref(), stop)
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

//! Checking the keyword arguments that several functions share.

use std::time::Duration;

use dlx::parallel;
use dlx::random::Random;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use sudoku::grid::Shape;

use crate::runtime::probing::{attempt, describe};
use crate::wording::listed;
use crate::wording::names::Named;

/// The value that goes by `name`, for an argument that takes one of a few words.
#[inline]
pub fn choice<T: Named>(argument: &str, name: &str) -> PyResult<T> {
    T::named(name).ok_or_else(|| {
        let known = listed(T::NAMES.iter().map(|(known, _)| format!("{known:?}")), "or");
        PyValueError::new_err(format!("{argument} must be {known}, not {name:?}"))
    })
}

pub fn timeout(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds {
        None => Ok(None),
        // Too long to represent is as good as for ever.
        Some(seconds @ 0.0..) => Ok(Duration::try_from_secs_f64(seconds).ok()),
        Some(seconds) => {
            Err(PyValueError::new_err(format!("timeout must be 0 seconds or more, not {seconds}")))
        }
    }
}

/// Any Python integer, NumPy's included.
fn integer<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyInt>> {
    let index = value.py().import("operator")?.call_method1("index", (value,));
    match attempt(value.py(), index)? {
        Some(index) => Ok(index.cast_into()?),
        None => Err(PyTypeError::new_err(format!(
            "{name} must be an integer, not {}",
            describe(value)?
        ))),
    }
}

/// An integer no less than `least`. One too large to count up to is as good as unlimited.
pub fn at_least(name: &str, value: &Bound<PyAny>, least: u64) -> PyResult<u64> {
    if let Some(count) =
        attempt(value.py(), value.extract::<u64>())?.filter(|&count| count >= least)
    {
        Ok(count)
    } else if integer(name, value)?.gt(least)? {
        Ok(u64::MAX)
    } else {
        Err(PyValueError::new_err(format!(
            "{name} must be {least} or more, not {}",
            describe(value)?
        )))
    }
}

/// As [`at_least`], for a number of things held in memory.
pub fn amount(name: &str, value: &Bound<PyAny>, least: u64) -> PyResult<usize> {
    Ok(at_least(name, value, least)?.try_into().unwrap_or(usize::MAX))
}

pub fn limit(limit: Option<&Bound<PyAny>>) -> PyResult<u64> {
    limit.map_or(Ok(u64::MAX), |limit| at_least("limit", limit, 0))
}

pub fn threads(threads: Option<&Bound<PyAny>>) -> PyResult<usize> {
    let Some(threads) = threads else { return Ok(parallel::available_threads()) };
    amount("threads", threads, 1)
}

pub fn shape(r#box: Option<&Bound<PyAny>>) -> PyResult<Option<Shape>> {
    let Some(r#box) = r#box else { return Ok(None) };
    let expected = format!(
        "box must be (rows, cols), each at least 2, with a product of at most {}, \
         or (1, size) if the size is prime",
        Shape::MAX_SIZE
    );
    let message = format!("{expected}; got {}", describe(r#box)?);
    let Some([rows, cols]) = attempt(r#box.py(), r#box.extract::<[i64; 2]>())? else {
        return Err(PyTypeError::new_err(message));
    };
    let shape = Shape::new(rows.try_into().unwrap_or(0), cols.try_into().unwrap_or(0));
    shape.map(Some).ok_or_else(|| PyValueError::new_err(message))
}

/// The sequence for any integer, or a fresh one from the operating system.
pub fn random(py: Python, seed: Option<&Bound<PyAny>>) -> PyResult<Random> {
    Ok(match seed {
        // Hexadecimal, since Python refuses to write a huge integer in decimal.
        Some(seed) => {
            let digits = integer("seed", seed)?.call_method1("__format__", ("x",))?;
            Random::from_bytes(digits.extract::<&str>()?.as_bytes())
        }
        None => Random::from_bytes(
            py.import("os")?.call_method1("urandom", (16,))?.cast::<PyBytes>()?.as_bytes(),
        ),
    })
}

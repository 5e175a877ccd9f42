//! Asking things of a caller's object without losing Ctrl-C.
//!
//! `repr`, `str` and any method written in Python run pending signal handlers. So an error from
//! them may be a `KeyboardInterrupt`, and only the errors that were expected may be dropped.

use pyo3::exceptions::{PyAttributeError, PyException, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

/// Turns the errors that mean "not that kind of value" into `None`, and passes on the rest.
pub fn attempt<T>(py: Python, outcome: Result<T, impl Into<PyErr>>) -> PyResult<Option<T>> {
    let is_mismatch = |error: &PyErr| {
        error.is_instance_of::<PyTypeError>(py)
            || error.is_instance_of::<PyValueError>(py)
            || error.is_instance_of::<PyOverflowError>(py)
            || error.is_instance_of::<PyAttributeError>(py)
    };
    match outcome.map_err(Into::into) {
        Ok(value) => Ok(Some(value)),
        Err(error) if is_mismatch(&error) => Ok(None),
        Err(error) => Err(error),
    }
}

pub fn type_name(value: &Bound<PyAny>) -> PyResult<String> {
    Ok(value.get_type().name()?.to_string_lossy().into_owned())
}

/// A value's `repr` if that is short, and otherwise its type.
pub fn describe(value: &Bound<PyAny>) -> PyResult<String> {
    // A handler may raise anything, so let it run before the errors of a broken `repr` are dropped.
    value.py().check_signals()?;
    match value.repr().map(|text| text.to_string_lossy().into_owned()) {
        Ok(text) if text.chars().count() <= 40 => Ok(text),
        Err(error) if !error.is_instance_of::<PyException>(value.py()) => Err(error),
        _ => Ok(format!("a value of type {}", type_name(value)?)),
    }
}

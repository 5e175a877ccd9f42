//! Asking things of a caller's object without losing Ctrl-C.
//!
//! `repr`, `str` and any method written in Python run pending signal handlers. So an error from
//! them may be a `KeyboardInterrupt`, and only the errors that were expected may be dropped.

use pyo3::exceptions::{
    PyAttributeError, PyBufferError, PyException, PyNotImplementedError, PyOverflowError,
    PyTypeError, PyValueError,
};
use pyo3::prelude::*;

/// Turns the errors that mean "not that kind of value" into `None`, and passes on the rest.
#[inline]
pub fn attempt<T>(py: Python, outcome: Result<T, impl Into<PyErr>>) -> PyResult<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(error) => drop_mismatch(py, error.into()).map(|()| None),
    }
}

#[cold]
fn drop_mismatch(py: Python, error: PyErr) -> PyResult<()> {
    let error = inspectable(py, error);
    let is_mismatch = error.is_instance_of::<PyTypeError>(py)
        || error.is_instance_of::<PyValueError>(py)
        || error.is_instance_of::<PyOverflowError>(py)
        || error.is_instance_of::<PyAttributeError>(py)
        || error.is_instance_of::<PyBufferError>(py)
        || error.is_instance_of::<PyNotImplementedError>(py);
    if is_mismatch { Ok(()) } else { Err(error) }
}

/// Makes the exception of an error that began in Rust. Left to itself, PyO3 would detach to make it
/// at the first look, and panic on a daemon thread if the interpreter began to exit meanwhile.
pub fn inspectable(py: Python, error: PyErr) -> PyErr {
    error.restore(py);
    PyErr::fetch(py)
}

pub fn type_name(value: &Bound<PyAny>) -> PyResult<String> {
    Ok(value.get_type().name()?.to_string_lossy().into_owned())
}

/// A value's `repr` if that is short, and otherwise its type.
pub fn describe(value: &Bound<PyAny>) -> PyResult<String> {
    match working_repr(value)? {
        Some(text) if text.chars().count() <= 40 => Ok(text),
        _ => Ok(format!("a value of type {}", type_name(value)?)),
    }
}

/// A broken `repr` and a signal handler may each raise anything, but only the first does so twice.
fn working_repr(value: &Bound<PyAny>) -> PyResult<Option<String>> {
    let py = value.py();
    let first = match value.repr() {
        Ok(text) => return Ok(Some(text.to_string_lossy().into_owned())),
        Err(error) if error.is_instance_of::<PyException>(py) => error,
        Err(error) => return Err(error),
    };
    match value.repr() {
        Ok(_) => Err(first),
        Err(second) if second.get_type(py).is(first.get_type(py)) => Ok(None),
        // One of the two is a handler's, and the other will come a third time.
        Err(second) => match value.repr() {
            Err(third) if third.get_type(py).is(first.get_type(py)) => Err(second),
            _ => Err(first),
        },
    }
}

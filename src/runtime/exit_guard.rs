//! Running Python code that may never return.
//!
//! Before 3.14, Python ends a daemon thread that wants the GIL during exit by unwinding its stack,
//! and that aborts the process once it meets Rust's frames. These calls catch the thread first and
//! park it, as later Pythons do, and as PyO3 does when it attaches.

#![allow(unsafe_code, reason = "PyO3 declares these functions as never unwinding")]

use std::hint::black_box;
use std::mem::{forget, transmute};

use pyo3::BoundObject;
use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString, PyTuple, PyType};

type Object = *mut PyObject;

/// An iterator's next item.
#[inline]
pub fn next<'py>(items: &Bound<'py, PyIterator>) -> PyResult<Option<Bound<'py, PyAny>>> {
    type Plain = unsafe extern "C" fn(Object) -> Object;
    type Unwinding = unsafe extern "C-unwind" fn(Object) -> Object;
    // SAFETY: the two ABIs differ only in allowing unwinding. The thread is attached, the argument
    // is a live iterator, and the result is a new reference or null.
    let item = unsafe {
        let next = black_box(transmute::<Plain, Unwinding>(ffi::PyIter_Next));
        Bound::from_owned_ptr_or_opt(items.py(), parking(|| next(items.as_ptr())))
    };
    match item {
        None => PyErr::take(items.py()).map_or(Ok(None), Err),
        item => Ok(item),
    }
}

pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: impl IntoPyObject<'py, Target = PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    type Plain = unsafe extern "C" fn(Object, Object) -> Object;
    type Unwinding = unsafe extern "C-unwind" fn(Object, Object) -> Object;
    let py = function.py();
    let arguments = arguments.into_pyobject(py).map_err(Into::into)?.into_bound();
    // SAFETY: as in `next`, with a live object and a live tuple.
    unsafe {
        let call = black_box(transmute::<Plain, Unwinding>(ffi::PyObject_CallObject));
        Bound::from_owned_ptr_or_err(py, parking(|| call(function.as_ptr(), arguments.as_ptr())))
    }
}

pub fn call_method<'py>(
    value: &Bound<'py, PyAny>,
    name: &Bound<'py, PyString>,
) -> PyResult<Bound<'py, PyAny>> {
    call(&value.getattr(name)?, ())
}

/// `isinstance` for an abstract class, whose check is written in Python.
pub fn is_instance(value: &Bound<PyAny>, class: &Bound<PyType>) -> PyResult<bool> {
    call(&class.getattr(pyo3::intern!(class.py(), "__instancecheck__"))?, (value,))?.is_truthy()
}

/// `call` must hold nothing to drop. Its function is hidden by `black_box`, or the compiler would
/// see that it was declared as never unwinding, and leave out the guard.
#[inline(always)]
fn parking(call: impl FnOnce() -> Object) -> Object {
    struct Guard;

    impl Drop for Guard {
        fn drop(&mut self) {
            loop {
                std::thread::park();
            }
        }
    }

    let guard = Guard;
    let result = call();
    forget(guard);
    result
}

//! Reading variants. Python checks their arguments, so that their faults are worded once.

use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use reader::{AddedRules, Arguments, ReadError, Reader, StatedVariant, Value};
use sudoku::grid::Shape;
use sudoku::solve::{Engine, Solver};

use crate::convert::classes::{PyGrid, PyVariant};
use crate::convert::errors::{board_error, raised, read_error};
use crate::convert::source::{PySource, audience, chosen_column};
use crate::runtime::interrupt;
use crate::wording::{self, Audience, variant_text};

/// What may be spent on checking one link: some seconds, and more than published puzzles take.
const MOST_LINK_WORK: usize = 100_000_000;

/// What a link only draws or describes.
#[pyclass(module = "sudoku_dlx._native", frozen)]
pub struct LeftOut(reader::LeftOut, Audience);

#[pymethods]
impl LeftOut {
    /// Raise BoardError unless what was read has one solution, which is the link's own if it has any.
    fn check(&self, py: Python, variant: &PyVariant) -> PyResult<()> {
        let (mut solver, mut first) = (Solver::new(&variant.puzzle, Engine::Auto), None);
        let count = interrupt::detached(py, None, |stop| {
            stop.within(MOST_LINK_WORK, |stop| {
                first = solver.advance(stop)?.then(|| solver.solution());
                Ok(if first.is_some() { 1 + u64::from(solver.advance(stop)?) } else { 0 })
            })
        })?;
        let is_own = self.0.solution.as_ref().is_none_or(|it| Some(it) == first.as_ref());
        if count == Some(1) && is_own {
            return Ok(());
        }
        Err(raised(board_error(py, &variant_text::left_out(&self.0, count, self.1))))
    }
}

/// Variant's arguments, and what a link left out.
type Stated<'py> = (Bound<'py, PyDict>, Option<LeftOut>);

#[derive(IntoPyObject)]
enum Item<'py> {
    Plain(PyGrid),
    /// With its place.
    Variant(String, Stated<'py>),
    Damaged(PyErr),
}

/// Yields a Grid for a plain puzzle, a variant's place and arguments, or a BoardError. Fatal errors are raised.
#[pyclass(module = "sudoku_dlx._native", frozen)]
pub struct VariantReader {
    reader: Mutex<reader::VariantReader<'static>>,
    audience: Audience,
}

#[pymethods]
impl VariantReader {
    #[new]
    fn new(
        read: Py<PyAny>,
        column: Option<&Bound<PyAny>>,
        partial: bool,
        for_shell: bool,
    ) -> PyResult<Self> {
        let (source, column) = (PySource::new(read), chosen_column(column)?);
        let reader = reader::VariantReader::new(source, column, partial, interrupt::checkpoint);
        Ok(Self { reader: Mutex::new(reader), audience: audience(for_shell) })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Item<'py>>> {
        let Some(next) = interrupt::exclusive(&self.reader)?.next() else { return Ok(None) };
        let StatedVariant { lines, arguments } =
            next.map_err(|error| raised(read_error(py, error, self.audience)))?;
        Ok(Some(match arguments {
            Ok(Arguments { givens: Some(grid), others, left_out: None }) if others.is_empty() => {
                Item::Plain(grid.into())
            }
            Ok(arguments) => {
                Item::Variant(variant_text::place(lines), stated(py, arguments, self.audience)?)
            }
            Err(error) => {
                let words = wording::text::read_error(&error, self.audience);
                let words = if error.place.is_some() {
                    words
                } else {
                    format!("{}: {words}", variant_text::place(lines))
                };
                Item::Damaged(board_error(py, &words)?)
            }
        }))
    }
}

/// Return Variant's arguments as a whole text states them, and what a link left out.
#[pyfunction]
pub fn stated_variant<'py>(py: Python<'py>, text: &[u8], partial: bool) -> PyResult<Stated<'py>> {
    let arguments = only_variant(text, partial).map_err(|error| exception(py, error))?;
    stated(py, arguments, Audience::Python)
}

/// Return each cell's pencil marks, or None if a text is not those. Damaged marks raise BoardError.
#[pyfunction]
pub fn stated_marks(py: Python, text: &[u8]) -> PyResult<Option<Py<PyAny>>> {
    let reader = Reader::new(text, Shape::CLASSIC, None, AddedRules::NONE, interrupt::checkpoint);
    let refusal = match reader.only().map_err(ReadError::into_io) {
        Ok(_) => return Ok(None),
        Err(Ok(interruption)) => return Err(interruption.into()),
        Err(Err(refusal)) => refusal,
    };
    match only_variant(text, false) {
        Ok(Arguments { givens: None, mut others, .. })
            if matches!(others[..], [("candidates", _)]) =>
        {
            others.pop().map(|(_, marks)| to_python(py, marks)).transpose()
        }
        Err(error) if error.is_fatal() || refusal.fault.shows_pencil_marks() => {
            Err(exception(py, error))
        }
        _ => Ok(None),
    }
}

/// Whether text is a variant's JSON, a killer line or a link.
#[pyfunction]
pub fn starts_variant(text: &Bound<PyString>) -> bool {
    reader::starts_variant(&text.to_string_lossy())
}

fn only_variant(text: &[u8], partial: bool) -> Result<Arguments, ReadError> {
    reader::VariantReader::only(text, partial, interrupt::checkpoint)
}

fn exception(py: Python, error: ReadError) -> PyErr {
    raised(read_error(py, error, Audience::Python))
}

fn stated(py: Python, arguments: Arguments, audience: Audience) -> PyResult<Stated> {
    let named = PyDict::new(py);
    named.set_item("givens", arguments.givens.map(PyGrid::from))?;
    for (key, value) in arguments.others {
        named.set_item(key, to_python(py, value)?)?;
    }
    Ok((named, arguments.left_out.map(|it| LeftOut(it, audience))))
}

pub fn to_python(py: Python, value: Value) -> PyResult<Py<PyAny>> {
    match value {
        Value::Null => Ok(py.None()),
        Value::Bool(truth) => truth.into_py_any(py),
        Value::Number(number) if number.is_f64() => number.as_f64().into_py_any(py),
        Value::Number(number) => number.as_i64().into_py_any(py),
        Value::String(text) => text.into_py_any(py),
        Value::Array(items) => {
            let items = items.into_iter().map(|item| to_python(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
        }
        Value::Object(members) => {
            let record = PyDict::new(py);
            for (key, value) in members {
                record.set_item(key, to_python(py, value)?)?;
            }
            record.into_py_any(py)
        }
    }
}

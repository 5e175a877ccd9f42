//! Streaming puzzles and variants out of a Python file object.

use std::io::{self, Cursor, Read};
use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use reader::{Column, ReadError, ReadFault, Reader, StatedVariant, Value, VariantFault};
use sudoku::grid::Shape;
use sudoku::puzzle::Puzzle;

use super::batch::SolvedRows;
use crate::convert::arguments;
use crate::convert::classes::PyGrid;
use crate::convert::errors::{board_error, raised, read_error};
use crate::runtime::probing::type_name;
use crate::runtime::{exit_guard, interrupt};
use crate::wording::{self, Audience};

/// A Python `read` method as a source of bytes.
struct PySource {
    read: Py<PyAny>,
    /// Text can come back as more bytes than were asked for.
    unread: Cursor<Vec<u8>>,
}

impl PySource {
    fn fetch(&self, py: Python, size: usize) -> PyResult<Vec<u8>> {
        let data = exit_guard::call(self.read.bind(py), (size,))?;
        if let Ok(text) = data.cast::<PyString>() {
            Ok(text.to_string_lossy().into_owned().into_bytes())
        } else if let Ok(bytes) = data.cast::<PyBytes>() {
            Ok(bytes.as_bytes().to_vec())
        } else {
            Err(PyTypeError::new_err(format!(
                "the file's read method returned {}, not bytes or str",
                type_name(&data)?
            )))
        }
    }
}

impl Read for PySource {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::new(
                interrupt::attached(|py| self.fetch(py, out.len())).map_err(io::Error::other)?,
            );
        }
        self.unread.read(out)
    }
}

fn audience(for_shell: bool) -> Audience {
    if for_shell { Audience::Shell } else { Audience::Python }
}

fn chosen_column(column: Option<&Bound<PyAny>>) -> PyResult<Option<Column>> {
    let index =
        |column| arguments::at_least("column", column, 0).map(|it| Column::Index(it as usize));
    column.map(|it| it.extract().map(Column::Name).or_else(|_| index(it))).transpose()
}

struct State {
    reader: Reader<'static>,
    /// A fatal error, held back until the puzzles before it have been returned.
    held: Option<ReadError>,
}

/// Yields a Grid for each puzzle and a BoardError for each damaged one. Fatal errors are raised.
#[pyclass(module = "sudoku_dlx._native", frozen)]
pub struct PuzzleReader {
    state: Mutex<State>,
    audience: Audience,
}

#[derive(IntoPyObject)]
enum Item {
    Puzzle(PyGrid),
    Damaged(PyErr),
}

#[pymethods]
impl PuzzleReader {
    #[new]
    fn new(
        read: Py<PyAny>,
        column: Option<&Bound<PyAny>>,
        r#box: Option<&Bound<PyAny>>,
        for_shell: bool,
        rules: Vec<String>,
    ) -> PyResult<Self> {
        let (column, audience) = (chosen_column(column)?, audience(for_shell));
        let shape = arguments::shape(r#box)?.unwrap_or(Shape::CLASSIC);
        let source = PySource { read, unread: Cursor::default() };
        let reader = Reader::adding(source, shape, column, reader::AddedRules::new(&rules))
            .with_checkpoint(interrupt::checkpoint);
        Ok(Self { state: Mutex::new(State { reader, held: None }), audience })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Item>> {
        match interrupt::exclusive(&self.state)?.reader.next() {
            None => Ok(None),
            Some(Ok(grid)) => Ok(Some(Item::Puzzle(grid.into()))),
            Some(Err(error)) if error.is_fatal() => {
                Err(raised(read_error(py, error, self.audience)))
            }
            Some(Err(error)) => Ok(Some(Item::Damaged(read_error(py, error, self.audience)?))),
        }
    }

    /// Read and solve up to `count` more 9x9 puzzles, without making an object for each.
    fn solve(
        &self,
        py: Python,
        count: usize,
        unique: bool,
        threads: Option<&Bound<PyAny>>,
    ) -> PyResult<SolvedRows> {
        let threads = arguments::threads(threads)?;
        let State { reader, held } = &mut *interrupt::exclusive(&self.state)?;
        if let Some(error) = held.take() {
            return Err(raised(read_error(py, error, self.audience)));
        }
        let mut puzzles = reader.take(count).enumerate();
        SolvedRows::solve(py, unique, threads, None, |py| match puzzles.next() {
            None => Ok(None),
            Some((_, Ok(grid))) => Ok(Some(
                Puzzle::from(grid)
                    .as_classic()
                    .copied()
                    .ok_or_else(|| "expected a 9x9 puzzle".into()),
            )),
            Some((_, Err(error))) if !error.is_fatal() => {
                Ok(Some(Err(wording::text::read_error(&error, self.audience))))
            }
            Some((0, Err(error))) => Err(raised(read_error(py, error, self.audience))),
            Some((_, Err(error))) => {
                *held = Some(error);
                Ok(None)
            }
        })
    }
}

/// Yields each variant's place and arguments, or a BoardError. Fatal errors are raised.
#[pyclass(module = "sudoku_dlx._native", frozen)]
pub struct VariantReader {
    reader: Mutex<reader::VariantReader<'static>>,
    audience: Audience,
}

#[pymethods]
impl VariantReader {
    #[new]
    fn new(read: Py<PyAny>, column: Option<&Bound<PyAny>>, for_shell: bool) -> PyResult<Self> {
        let source = PySource { read, unread: Cursor::default() };
        let reader =
            reader::VariantReader::new(source, chosen_column(column)?, interrupt::checkpoint);
        Ok(Self { reader: Mutex::new(reader), audience: audience(for_shell) })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        let Some(next) = interrupt::exclusive(&self.reader)?.next() else { return Ok(None) };
        let variant = next.map_err(|error| raised(read_error(py, error, self.audience)))?;
        if let Err(fault) = &variant.arguments {
            let words = wording::variant_text::placed_fault(fault, &variant, self.audience);
            return board_error(py, &words)?.into_py_any(py).map(Some);
        }
        let place = wording::variant_text::place(&variant);
        (place, variant.arguments.ok().map(|it| to_python(py, it)).transpose()?)
            .into_py_any(py)
            .map(Some)
    }
}

/// Variant's arguments as a whole text states them, or a BoardError.
#[pyfunction]
pub fn stated_variant(py: Python, text: &[u8]) -> PyResult<Py<PyAny>> {
    let variant = only_variant(py, text)?;
    match variant.arguments {
        Ok(arguments) => to_python(py, arguments),
        Err(fault) => variant_error(py, &fault, variant.lines)?.into_py_any(py),
    }
}

/// Each cell's pencil marks, or None if a text is not those. Damaged marks raise BoardError.
#[pyfunction]
pub fn stated_marks(py: Python, text: &[u8]) -> PyResult<Option<Py<PyAny>>> {
    let reader = Reader::new(text, Shape::CLASSIC, None).with_checkpoint(interrupt::checkpoint);
    let Err(refusal) = reader.only() else { return Ok(None) };
    if matches!(*refusal.fault, ReadFault::Io(_)) {
        return Err(raised(read_error(py, refusal, Audience::Python)));
    }
    let variant = only_variant(py, text)?;
    match variant.arguments {
        Ok(Value::Record(mut members)) if matches!(&members[..], [(key, _)] if key == "candidates") => {
            members.pop().map(|(_, marks)| to_python(py, marks)).transpose()
        }
        Err(fault) if refusal.fault.shows_pencil_marks() => {
            Err(raised(variant_error(py, &fault, variant.lines)))
        }
        _ => Ok(None),
    }
}

/// Whether text is a variant's JSON, a killer line or a link.
#[pyfunction]
pub fn starts_variant(text: &Bound<PyString>) -> bool {
    reader::starts_variant(&text.to_string_lossy())
}

fn only_variant(py: Python, text: &[u8]) -> PyResult<StatedVariant> {
    let only = reader::VariantReader::new(text, None, interrupt::checkpoint).only();
    only.map_err(|error| raised(read_error(py, error, Audience::Python)))
}

fn variant_error(py: Python, fault: &VariantFault, lines: (u64, u64)) -> PyResult<PyErr> {
    board_error(py, &wording::variant_text::fault(fault, lines, Audience::Python))
}

fn to_python(py: Python, value: Value) -> PyResult<Py<PyAny>> {
    match value {
        Value::Null => Ok(py.None()),
        Value::Boolean(truth) => truth.into_py_any(py),
        Value::Integer(number) => number.into_py_any(py),
        Value::Real(number) => number.into_py_any(py),
        Value::Text(text) => text.into_py_any(py),
        Value::List(items) => {
            let items = items.into_iter().map(|item| to_python(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
        }
        Value::Record(members) => {
            let record = PyDict::new(py);
            for (key, value) in members {
                record.set_item(key, to_python(py, value)?)?;
            }
            record.into_py_any(py)
        }
    }
}

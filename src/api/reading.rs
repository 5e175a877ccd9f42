//! Streaming plain puzzles out of a Python file object.

use std::sync::Mutex;

use pyo3::prelude::*;
use reader::{AddedRules, PuzzleOrMarks, ReadError, Reader, Value};
use sudoku::grid::Shape;
use sudoku::puzzle::Puzzle;

use super::batch::SolvedRows;
use super::reading_variants::to_python;
use crate::convert::arguments;
use crate::convert::classes::PyGrid;
use crate::convert::errors::{raised, read_error};
use crate::convert::source::{PySource, audience, chosen_column};
use crate::runtime::interrupt;
use crate::wording::{self, Audience};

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
    Marks(Py<PyAny>),
    Damaged(PyErr),
}

impl PuzzleReader {
    fn item(&self, py: Python, found: Result<PuzzleOrMarks, ReadError>) -> PyResult<Item> {
        match found {
            Ok(PuzzleOrMarks::Puzzle(grid)) => Ok(Item::Puzzle(grid.into())),
            Ok(PuzzleOrMarks::Marks(cells)) => to_python(py, Value::Array(cells)).map(Item::Marks),
            Err(error) if error.is_fatal() => Err(raised(read_error(py, error, self.audience))),
            Err(error) => read_error(py, error, self.audience).map(Item::Damaged),
        }
    }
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
        let (source, added) = (PySource::new(read), AddedRules::Named(rules));
        let reader = Reader::new(source, shape, column, added, interrupt::checkpoint);
        Ok(Self { state: Mutex::new(State { reader, held: None }), audience })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Item>> {
        let next = interrupt::exclusive(&self.state)?.reader.next();
        next.map(|it| self.item(py, it.map(PuzzleOrMarks::Puzzle))).transpose()
    }

    /// As next, with a list of each cell's candidates for pencil marks, and None at the end.
    fn next_position(&self, py: Python) -> PyResult<Option<Item>> {
        let next = interrupt::exclusive(&self.state)?.reader.next_position();
        next.map(|it| self.item(py, it)).transpose()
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

//! The native half of `solve_many` and `Batch`.

use std::collections::HashMap;
use std::io::Write;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyFloat, PyInt, PyString};

use super::array::Array;
use super::errors::{self, Layout};
use super::grid::PyGrid;
use super::puzzle::Puzzle;
use super::{arguments, interrupt};
use crate::batch::{Batch, CHUNK_ROWS, Intake, Options, Queue, Row, Status};
use crate::grid::{Cells, Grid, Shape};
use crate::stop::Stopped;
use crate::{simd, text};

/// How long reading holds the interpreter before other threads get a turn.
const READING_SLICE: Duration = Duration::from_millis(10);
/// The rows read between two looks at the clock.
const ROWS_PER_LOOK: usize = 128;

/// A puzzle, or why it is not one.
pub type Reading = Result<Cells, String>;

/// Solve an array or iterable of puzzles. `progress` is called now and then with a count.
#[pyfunction]
pub fn solve_rows(
    puzzles: &Bound<PyAny>,
    unique: bool,
    threads: Option<&Bound<PyAny>>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Rows> {
    let py = puzzles.py();
    let chunks = puzzles.len().map_or(usize::MAX, |length| length.div_ceil(CHUNK_ROWS));
    let threads =
        if chunks <= 1 && threads.is_none() { 1 } else { arguments::threads(threads)?.min(chunks) };
    let options = Options { unique, threads, level: simd::level() };
    if let Some(array) = Array::open(puzzles)? {
        let mut indexes = 0..array.len();
        return Rows::solve(py, options, progress, |py| {
            let describe = |(cell, value): (usize, String)| {
                format!(
                    "{} is {value}, expected a whole number from 0 to 9",
                    Layout::Drawn.name_cell(cell, Shape::CLASSIC)
                )
            };
            Ok(indexes.next().map(|index| array.row(py, index).map_err(describe)))
        });
    }
    let items = puzzles.try_iter()?.unbind();
    Rows::solve(py, options, progress, |py| {
        items.bind(py).into_iter().next().map(|item| read_item(&item?)).transpose()
    })
}

#[inline]
fn read_item(item: &Bound<PyAny>) -> PyResult<Reading> {
    let line = item.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
    line.and_then(|line| text::plain_cells(line.as_bytes()))
        .map_or_else(|| read_other_item(item), |cells| Ok(Ok(cells)))
}

fn read_other_item(item: &Bound<PyAny>) -> PyResult<Reading> {
    let py = item.py();
    if item.is_none() || item.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan()) {
        return Ok(Err("the puzzle is missing".into()));
    }
    if item.is_instance_of::<PyInt>() || item.is_instance_of::<PyFloat>() {
        let advice = "read the column as text, which keeps its leading zeros";
        return Ok(Err(format!("found a number, expected a puzzle; {advice}")));
    }
    match Puzzle::read_classic(item, "solve_many") {
        Ok(puzzle) => Ok(Ok(puzzle.classic_cells())),
        Err(error)
            if error.is_instance_of::<PyTypeError>(py) || errors::is_board_error(py, &error)? =>
        {
            Ok(Err(error.value(py).to_string()))
        }
        Err(error) => Err(error),
    }
}

/// Numbers each distinct reason, so that a million rows with one fault share one message.
#[derive(Default)]
struct Reasons(HashMap<String, u32>);

impl Reasons {
    #[cold]
    fn row_for(&mut self, reason: String) -> Row {
        let next = self.0.len() as u32;
        Row::malformed(*self.0.entry(reason).or_insert(next))
    }

    fn into_list(self) -> Vec<String> {
        let mut numbered: Vec<_> = self.0.into_iter().collect();
        numbered.sort_unstable_by_key(|&(_, number)| number);
        numbered.into_iter().map(|(reason, _)| reason).collect()
    }
}

/// The outcome of each puzzle of a batch.
#[pyclass(module = "sudoku_dlx._native", frozen)]
pub struct Rows {
    batch: Batch,
    /// Why rows are malformed, in order of first use.
    #[pyo3(get)]
    reasons: Vec<String>,
}

impl Rows {
    /// Solves what `next` returns until that is `None`.
    pub fn solve(
        py: Python,
        options: Options,
        progress: Option<Py<PyAny>>,
        mut next: impl FnMut(Python) -> PyResult<Option<Reading>> + Send,
    ) -> PyResult<Self> {
        let (queue, mut reasons, mut failure) = (Queue::default(), Reasons::default(), None);
        let mut read_slice = |py: Python, intake: &mut Intake| -> PyResult<bool> {
            let start = Instant::now();
            while start.elapsed() < READING_SLICE {
                for _ in 0..ROWS_PER_LOOK {
                    match next(py)? {
                        Some(Ok(cells)) => intake.push(Row::new(cells)),
                        Some(Err(reason)) => intake.push(reasons.row_for(reason)),
                        None => return Ok(false),
                    }
                }
            }
            Ok(true)
        };
        let done = || queue.progress();
        let batch = interrupt::detached_reporting(py, None, progress, done, |stop| {
            Batch::solve(&queue, options, stop, |intake| {
                Python::attach(|py| read_slice(py, intake)).map_err(|error| {
                    failure = Some(error);
                    Stopped
                })
            })
        });
        Ok(Self { batch: failure.map_or(batch, Err)?, reasons: reasons.into_list() })
    }

    fn row(&self, index: usize) -> PyResult<&Row> {
        self.batch.get(index).ok_or_else(|| PyIndexError::new_err("batch index out of range"))
    }

    /// A new bytearray with `WIDTH` bytes for each row.
    fn gather<'py, const WIDTH: usize>(
        &self,
        py: Python<'py>,
        bytes_of: impl Fn(&Row) -> [u8; WIDTH],
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let length = WIDTH * self.batch.len();
        PyByteArray::new_with(py, length, |bytes| self.write_each(py, bytes, bytes_of))
    }

    fn write_each<const WIDTH: usize>(
        &self,
        py: Python,
        bytes: &mut [u8],
        bytes_of: impl Fn(&Row) -> [u8; WIDTH],
    ) -> PyResult<()> {
        let slots = bytes.as_chunks_mut().0.iter_mut();
        for (index, (slot, row)) in slots.zip(self.batch.rows()).enumerate() {
            check_signals_at(py, index)?;
            *slot = bytes_of(row);
        }
        Ok(())
    }
}

#[pymethods]
impl Rows {
    #[new]
    fn from_bytes(bytes: &[u8], reasons: Vec<String>) -> PyResult<Self> {
        let has_reason =
            |row: &Row| row.reason().is_none_or(|reason| (reason as usize) < reasons.len());
        let batch = Batch::from_bytes(bytes).filter(|batch| batch.rows().all(has_reason));
        Ok(Self {
            batch: batch.ok_or_else(|| PyValueError::new_err("this pickled Batch is damaged"))?,
            reasons,
        })
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let length = Row::BYTES * self.batch.len();
        PyBytes::new_with(py, length, |bytes| self.write_each(py, bytes, Row::to_bytes))
    }

    fn __len__(&self) -> usize {
        self.batch.len()
    }

    fn solution(&self, index: usize) -> PyResult<Option<PyGrid>> {
        let row = self.row(index)?;
        Ok(row
            .solution()
            .map(|solution| PyGrid::solved_from(classic(&row.givens()), classic(&solution))))
    }

    fn error(&self, py: Python, index: usize) -> PyResult<Option<PyErr>> {
        let row = self.row(index)?;
        Ok(match row.status() {
            Status::Solved => None,
            Status::Multiple => Some(errors::multiple_solutions(py)),
            Status::Unsolvable | Status::Conflict => {
                Some(errors::no_solution(py, &classic(&row.givens()), Layout::Drawn))
            }
            Status::Malformed => {
                row.reason().map(|reason| errors::board_error(py, &self.reasons[reason as usize]))
            }
        })
    }

    fn statuses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        self.gather(py, |row| [row.status() as u8])
    }

    fn digits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        self.gather(py, |row| row.solution().unwrap_or([0; 81]))
    }

    fn lines<'py>(&self, py: Python<'py>) -> PyResult<Vec<Option<Bound<'py, PyString>>>> {
        let line = |(index, row): (usize, &Row)| {
            check_signals_at(py, index)?;
            row.solution()
                .map(|digits| PyString::from_bytes(py, &digits.map(|digit| b'0' + digit)))
                .transpose()
        };
        self.batch.rows().enumerate().map(line).collect()
    }

    /// Return a line for each row: the word for its status, or its solution where that is None.
    fn report<'py>(
        &self,
        py: Python<'py>,
        words: [Option<String>; 5],
    ) -> PyResult<Bound<'py, PyBytes>> {
        let word_for = |row: &Row| words[row.status() as usize].as_ref().map(String::as_bytes);
        let length = self.batch.rows().map(|row| word_for(row).map_or(81, <[u8]>::len) + 1).sum();
        PyBytes::new_with(py, length, |mut report| {
            for row in self.batch.rows() {
                let digits = row.solution().unwrap_or([0; 81]).map(|digit| b'0' + digit);
                report.write_all(word_for(row).unwrap_or(&digits))?;
                report.write_all(b"\n")?;
            }
            Ok(())
        })
    }
}

fn classic(cells: &Cells) -> Grid {
    Grid::from_checked(Shape::CLASSIC, cells)
}

fn check_signals_at(py: Python, index: usize) -> PyResult<()> {
    if index.is_multiple_of(4096) { py.check_signals() } else { Ok(()) }
}

//! Running a batch job on rows that come from Python.

use std::ops::Range;
use std::time::{Duration, Instant};

use dlx::stop::Stopped;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyIterator, PyString};
use sudoku::batch::{self, Intake, Job, Queue, Rows};
use sudoku::grid::Cells;
use sudoku::grid::symbols;

use super::arguments;
use super::array::Array;
use super::cells::is_pandas_na;
use super::puzzle::read_classic;
use crate::faults::{BoardFault, Refusal};
use crate::runtime::probing::{attempt, inspectable};
use crate::runtime::{exit_guard, interrupt};
use crate::wording;

/// How long reading holds the interpreter before other threads get a turn.
const READING_SLICE: Duration = Duration::from_millis(10);
/// The rows read between two looks at the clock.
const ROWS_PER_LOOK: usize = 128;

/// A puzzle, or in words why it is not one.
pub type Reading = Result<Cells, String>;

/// An array or an iterable of classic puzzles.
pub struct Column {
    source: Source,
    length: Option<usize>,
    /// The function that messages name.
    function: &'static str,
}

enum Source {
    Array { array: Box<Array>, indexes: Range<usize> },
    Items(Py<PyIterator>),
}

impl Column {
    pub fn open(puzzles: &Bound<PyAny>, function: &'static str) -> PyResult<Self> {
        let length = attempt(puzzles.py(), puzzles.len())?;
        let source = match Array::open(puzzles)? {
            Some(array) => Source::Array { indexes: 0..array.len(), array: Box::new(array) },
            None => Source::Items(puzzles.try_iter()?.unbind()),
        };
        Ok(Self { source, length, function })
    }

    /// The threads to use for a job: those asked for, but no more than it has chunks.
    pub fn threads<J: Job>(&self, wanted: Option<&Bound<PyAny>>) -> PyResult<usize> {
        let chunks = self.length.map_or(usize::MAX, |length| length.div_ceil(J::CHUNK_ROWS));
        // Counting the cores takes longer than a small batch.
        Ok(if chunks <= 1 && wanted.is_none() {
            1
        } else {
            arguments::threads(wanted)?.min(chunks)
        })
    }

    /// Makes the next row: by `puzzle` if it is one, and otherwise by `malformed`, from the reason.
    /// A plain puzzle goes straight to `puzzle`, since each wrapper on the way would cost a copy.
    #[inline(always)]
    pub fn next<R>(
        &mut self,
        py: Python,
        puzzle: impl FnOnce(Cells) -> R,
        malformed: impl FnOnce(String) -> R,
    ) -> PyResult<Option<R>> {
        self.next_unless(py, |_| Ok(None), puzzle, malformed)
    }

    /// As [`Self::next`], but `special` may make the row of an item that is no plain puzzle.
    #[inline(always)]
    pub fn next_unless<R>(
        &mut self,
        py: Python,
        special: impl FnOnce(&Bound<PyAny>) -> PyResult<Option<R>>,
        puzzle: impl FnOnce(Cells) -> R,
        malformed: impl FnOnce(String) -> R,
    ) -> PyResult<Option<R>> {
        let reading = match &mut self.source {
            Source::Array { array, indexes } => {
                let (Some(index), mut cells) = (indexes.next(), [0; 81]) else { return Ok(None) };
                if array.plain_row(py, index, &mut cells) {
                    return Ok(Some(puzzle(cells)));
                }
                read_other_row(py, array, index)
            }
            Source::Items(items) => {
                let Some(item) = exit_guard::next(items.bind(py))? else {
                    return Ok(None);
                };
                let line = item.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
                if let Some(cells) = line.and_then(|line| symbols::plain_cells(line.as_bytes())) {
                    return Ok(Some(puzzle(cells)));
                }
                if let Some(row) = special(&item)? {
                    return Ok(Some(row));
                }
                read_other_item(&item, self.function)?
            }
        };
        Ok(Some(reading.map_or_else(malformed, puzzle)))
    }
}

#[cold]
fn read_other_row(py: Python, array: &Array, index: usize) -> Reading {
    array.other_row(py, index).map_err(|fault| wording::puzzles::fault(&fault))
}

#[inline(never)]
fn read_other_item(item: &Bound<PyAny>, function: &'static str) -> PyResult<Reading> {
    let py = item.py();
    let is_nan = item.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan());
    let fault = if item.is_none() || is_nan {
        BoardFault::Missing
    } else if item.is_instance_of::<PyInt>() || item.is_instance_of::<PyFloat>() {
        BoardFault::Number
    } else {
        match read_classic(item, function) {
            Ok((cells, _)) => return Ok(Ok(cells)),
            // A row called malformed would hide that the whole call is the wrong one.
            Err(Refusal::Fault(fault @ BoardFault::Variant { .. })) => return Err(fault.into()),
            Err(Refusal::Fault(_)) if is_pandas_na(item)? => BoardFault::Missing,
            Err(Refusal::Fault(fault)) => fault,
            Err(Refusal::Raised(error)) => {
                let error = inspectable(py, error);
                if !error.is_instance_of::<PyTypeError>(py) {
                    return Err(error);
                }
                return Ok(Err(error.value(py).str()?.to_string_lossy().into_owned()));
            }
        }
    };
    Ok(Err(wording::puzzles::fault(&fault)))
}

/// Does a job on what `next` returns, until that is `None`. `progress` is called now and then with
/// a count.
pub fn run<J: Job>(
    py: Python,
    job: &J,
    threads: usize,
    progress: Option<Py<PyAny>>,
    mut next: impl FnMut(Python) -> PyResult<Option<J::Row>> + Send,
) -> PyResult<Rows<J::Row>> {
    let (queue, mut failure) = (Queue::default(), None);
    let mut read_slice = |py: Python, intake: &mut Intake<J::Row>| -> PyResult<bool> {
        let start = Instant::now();
        while start.elapsed() < READING_SLICE {
            for _ in 0..ROWS_PER_LOOK {
                let Some(row) = next(py)? else { return Ok(false) };
                intake.push(row);
            }
        }
        Ok(true)
    };
    let done = || queue.progress();
    let rows = interrupt::detached_reporting(py, None, progress, done, |stop| {
        batch::run(job, &queue, threads, stop, |intake| {
            interrupt::attached(|py| read_slice(py, intake)).map_err(|error| {
                failure = Some(error);
                Stopped
            })
        })
    });
    failure.map_or(rows, Err)
}

/// For a long loop over rows that runs no Python code.
pub fn check_signals_at(py: Python, index: usize) -> PyResult<()> {
    if index.is_multiple_of(4096) { py.check_signals() } else { Ok(()) }
}

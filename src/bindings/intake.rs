//! Running a batch job on rows that come from Python.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyIterator, PyString};

use super::array::Array;
use super::faults::{Fault, Refusal};
use super::probing::attempt;
use super::puzzle::read_classic;
use super::{arguments, interrupt, wording};
use crate::batch::{self, Intake, Job, Queue, Rows};
use crate::grid::Cells;
use crate::stop::Stopped;
use crate::text;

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
    Array { array: Box<Array>, next: usize },
    Items(Py<PyIterator>),
}

impl Column {
    pub fn open(puzzles: &Bound<PyAny>, function: &'static str) -> PyResult<Self> {
        let length = attempt(puzzles.py(), puzzles.len())?;
        let source = match Array::open(puzzles)? {
            Some(array) => Source::Array { array: Box::new(array), next: 0 },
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

    #[inline]
    pub fn next(&mut self, py: Python) -> PyResult<Option<Reading>> {
        match &mut self.source {
            Source::Array { array, next } => Ok((*next < array.len()).then(|| {
                *next += 1;
                array.row(py, *next - 1).map_err(|fault| wording::puzzles::fault(&fault))
            })),
            Source::Items(items) => {
                let item = items.bind(py).into_iter().next();
                item.map(|item| read_item(&item?, self.function)).transpose()
            }
        }
    }
}

#[inline]
fn read_item(item: &Bound<PyAny>, function: &'static str) -> PyResult<Reading> {
    let line = item.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
    line.and_then(|line| text::plain_cells(line.as_bytes()))
        .map_or_else(|| read_other_item(item, function), |cells| Ok(Ok(cells)))
}

fn read_other_item(item: &Bound<PyAny>, function: &'static str) -> PyResult<Reading> {
    let py = item.py();
    let is_nan = item.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan());
    let fault = if item.is_none() || is_nan {
        Fault::Missing
    } else if item.is_instance_of::<PyInt>() || item.is_instance_of::<PyFloat>() {
        Fault::Number
    } else {
        match read_classic(item, function) {
            Ok((cells, _)) => return Ok(Ok(cells)),
            Err(Refusal::Fault(fault)) => fault,
            Err(Refusal::Raised(error)) if error.is_instance_of::<PyTypeError>(py) => {
                return Ok(Err(error.value(py).str()?.to_string_lossy().into_owned()));
            }
            Err(Refusal::Raised(error)) => return Err(error),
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

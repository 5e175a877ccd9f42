//! The native half of `solve_many` and `Batch`.

use std::collections::HashMap;
use std::io::Write;

use dlx::simd;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};
use sudoku::batch::Rows;
use sudoku::batch::solving::{Row, Solving, Status};

use crate::convert::classes::PyGrid;
use crate::convert::errors;
use crate::convert::rows::{self, Column, Reading, check_signals_at};
use crate::faults::Notation;

/// Solve an array or iterable of puzzles. `progress` is called now and then with a count.
#[pyfunction]
pub fn solve_rows(
    puzzles: &Bound<PyAny>,
    unique: bool,
    threads: Option<&Bound<PyAny>>,
    progress: Option<Py<PyAny>>,
) -> PyResult<SolvedRows> {
    let mut column = Column::open(puzzles, "solve_many")?;
    let threads = column.threads::<Solving>(threads)?;
    SolvedRows::of_rows(puzzles.py(), unique, threads, progress, |py, reasons| {
        column.next(py, Row::new, |why| reasons.row_for(why))
    })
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
pub struct SolvedRows {
    batch: Rows<Row>,
    /// Why rows are malformed, in order of first use.
    #[pyo3(get)]
    reasons: Vec<String>,
}

impl SolvedRows {
    /// Solves what `next` returns until that is `None`.
    pub fn solve(
        py: Python,
        unique: bool,
        threads: usize,
        progress: Option<Py<PyAny>>,
        mut next: impl FnMut(Python) -> PyResult<Option<Reading>> + Send,
    ) -> PyResult<Self> {
        Self::of_rows(py, unique, threads, progress, |py, reasons| {
            Ok(next(py)?.map(|reading| reading.map_or_else(|why| reasons.row_for(why), Row::new)))
        })
    }

    fn of_rows(
        py: Python,
        unique: bool,
        threads: usize,
        progress: Option<Py<PyAny>>,
        mut next: impl FnMut(Python, &mut Reasons) -> PyResult<Option<Row>> + Send,
    ) -> PyResult<Self> {
        let (job, mut reasons) = (Solving { unique, level: simd::level() }, Reasons::default());
        let batch = rows::run(py, &job, threads, progress, |py| next(py, &mut reasons))?;
        Ok(Self { batch, reasons: reasons.into_list() })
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
        for (index, (slot, row)) in slots.zip(self.batch.iter()).enumerate() {
            check_signals_at(py, index)?;
            *slot = bytes_of(row);
        }
        Ok(())
    }
}

#[pymethods]
impl SolvedRows {
    #[new]
    fn from_bytes(bytes: &[u8], reasons: Vec<String>) -> PyResult<Self> {
        let has_reason =
            |row: &Row| row.reason().is_none_or(|reason| (reason as usize) < reasons.len());
        let batch: Option<_> = bytes
            .chunks(Row::BYTES)
            .map(|bytes| Row::from_bytes(bytes).filter(has_reason))
            .collect();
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
        Ok(row.solution().map(|solution| PyGrid::solved_from(row.givens().into(), solution.into())))
    }

    fn error(&self, py: Python, index: usize) -> PyResult<Option<PyErr>> {
        let row = self.row(index)?;
        match row.status() {
            Status::Solved => None,
            Status::Multiple => Some(errors::multiple_solutions(py)),
            Status::Unsolvable | Status::Conflict => {
                Some(errors::no_solution(py, row.givens(), Notation::Drawn))
            }
            Status::Malformed => {
                row.reason().map(|reason| errors::board_error(py, &self.reasons[reason as usize]))
            }
        }
        .transpose()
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
        self.batch.iter().enumerate().map(line).collect()
    }

    /// Return a line for each row: the word for its status, or its solution where that is None.
    fn report<'py>(
        &self,
        py: Python<'py>,
        words: [Option<String>; 5],
    ) -> PyResult<Bound<'py, PyBytes>> {
        let word_for = |row: &Row| words[row.status() as usize].as_ref().map(String::as_bytes);
        let length = self.batch.iter().map(|row| word_for(row).map_or(81, <[u8]>::len) + 1).sum();
        PyBytes::new_with(py, length, |mut report| {
            for row in self.batch.iter() {
                let digits = row.solution().unwrap_or([0; 81]).map(|digit| b'0' + digit);
                report.write_all(word_for(row).unwrap_or(&digits))?;
                report.write_all(b"\n")?;
            }
            Ok(())
        })
    }
}

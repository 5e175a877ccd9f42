//! The native halves of `rate_many`, `grade_many` and `canonical_many`, and `canonical`.

use std::fmt::Display;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use sudoku::batch::Rows;
use sudoku::batch::each::{Slot, Task};
use sudoku::batch::solving::Status;
use sudoku::batch::tasks::{Answer, Canonicalize, Grade, Rate};
use sudoku::canonical::Canonicalizer;
use sudoku::grid::{Grid, Shape, symbols};
use sudoku::logic::Difficulty;
use sudoku::puzzle::Puzzle;
use sudoku::validate;

use crate::convert::classes::{PyGrid, PyVariant};
use crate::convert::errors::{board_error, no_solution, raised};
use crate::convert::forms;
use crate::convert::puzzle::read;
use crate::convert::rows::{self, Column};
use crate::convert::steps::in_points;
use crate::faults::{Notation, Refusal};
use crate::runtime::probing::inspectable;
use crate::wording::names::{Named, technique_name};

type List<'py> = Bound<'py, PyList>;

/// Return the least line, blanks first, that any rearrangement and renaming of a board gives.
///
/// Two boards have the same form exactly when one is the other in disguise. The board is 9x9, 6x6
/// or 4x4, and may have any number of solutions. Raises ConflictError if its givens clash.
#[pyfunction]
pub fn canonical(puzzle: &Bound<PyAny>) -> PyResult<PyGrid> {
    PyVariant::refuse(puzzle, "canonical")?;
    let py = puzzle.py();
    let (board, notation) = match read(puzzle) {
        Ok((read, style)) => (read.givens().clone(), style.notation),
        Err(refusal @ Refusal::Fault(_)) => {
            (of_any_size(puzzle, None)?.ok_or(refusal)?, Notation::Drawn)
        }
        Err(raised) => return Err(raised.into()),
    };
    let board = with_form(py, board, "this board")?;
    if !validate::is_valid(board.shape(), board.cells()) {
        return Err(raised(no_solution(py, board, notation)));
    }
    Ok(py.detach(|| Canonicalizer::default().form(&board)).into())
}

/// Raises BoardError unless boards of this one's size have forms.
fn with_form(py: Python, board: Grid, name: impl Display) -> PyResult<Grid> {
    if Canonicalizer::takes(board.shape()) {
        return Ok(board);
    }
    let size = board.shape().size();
    let words =
        format!("{name} is {size}x{size}, and only 9x9, 6x6 and 4x4 boards have canonical forms");
    Err(raised(board_error(py, &words)))
}

/// A value for each row.
fn gather<'py, T: Task, V: IntoPyObject<'py>>(
    py: Python<'py>,
    rows: &Rows<Slot<T>>,
    mut value: impl FnMut(&T::Output) -> V,
) -> PyResult<List<'py>> {
    let list = PyList::empty(py);
    for (index, output) in rows.iter().filter_map(Slot::output).enumerate() {
        rows::check_signals_at(py, index)?;
        list.append(value(output))?;
    }
    Ok(list)
}

/// A word for each row. Rows with the same word share one string.
fn gather_words<'py, T: Task>(
    py: Python<'py>,
    rows: &Rows<Slot<T>>,
    word: impl Fn(&T::Output) -> Option<&'static str>,
) -> PyResult<List<'py>> {
    gather(py, rows, |output| word(output).map(|word| PyString::intern(py, word)))
}

/// Return the scores, difficulties, techniques and statuses.
#[pyfunction]
pub fn rate_rows<'py>(
    puzzles: &Bound<'py, PyAny>,
    threads: Option<&Bound<PyAny>>,
    progress: Option<Py<PyAny>>,
) -> PyResult<[List<'py>; 4]> {
    let (py, mut column) = (puzzles.py(), Column::open(puzzles, "rate_many")?);
    let rows = rows::run(py, &Rate, column.threads::<Rate>(threads)?, progress, |py| {
        Ok(column.next(py, Some, |_| None)?.map(Slot::Waiting))
    })?;
    Ok([
        gather(py, &rows, |row| row.ok().map(|rating| in_points(rating.score)))?,
        gather_words(py, &rows, |row| row.ok().map(|rating| Difficulty::of(rating.score).name()))?,
        gather_words(py, &rows, |row| row.ok().map(technique_name))?,
        gather_words(py, &rows, |row| Some(row.err().unwrap_or(Status::Solved).name()))?,
    ])
}

/// Return the canonical forms, as lines.
#[pyfunction]
pub fn canonical_rows<'py>(
    puzzles: &Bound<'py, PyAny>,
    threads: Option<&Bound<PyAny>>,
    progress: Option<Py<PyAny>>,
) -> PyResult<[List<'py>; 1]> {
    let (py, mut column, mut count) =
        (puzzles.py(), Column::open(puzzles, "canonical_many")?, 0_usize);
    let rows =
        rows::run(py, &Canonicalize, column.threads::<Canonicalize>(threads)?, progress, |py| {
            let any_size = |item: &Bound<PyAny>| {
                let board = of_any_size(item, None)?
                    .map(|it| with_form(py, it, format_args!("row {count}")));
                Ok(board.transpose()?.map(Some))
            };
            let board = column.next_unless(py, any_size, |cells| Some(cells.into()), |_| None)?;
            count += 1;
            Ok(board.map(Slot::Waiting))
        })?;
    Ok([gather(py, &rows, |form| form.as_ref().map(|it| symbols::to_line(it.cells())))?])
}

/// Return the verdicts and accuracies.
#[pyfunction]
pub fn grade_rows<'py>(
    puzzles: &Bound<'py, PyAny>,
    answers: &Bound<'py, PyAny>,
    threads: Option<&Bound<PyAny>>,
    progress: Option<Py<PyAny>>,
) -> PyResult<[List<'py>; 2]> {
    let py = puzzles.py();
    let (mut puzzles, mut answers) =
        (Column::open(puzzles, "grade_many")?, Column::open(answers, "grade_many")?);
    let (threads, mut count) = (puzzles.threads::<Grade>(threads)?, 0_usize);
    let rows = rows::run(py, &Grade, threads, progress, |py| {
        let puzzle = next_puzzle(py, &mut puzzles)?;
        let shape = puzzle.as_ref().and_then(|it| Some(it.as_ref()?.shape()));
        let answer = next_answer(py, &mut answers, shape)?;
        if puzzle.is_some() != answer.is_some() {
            let (shorter, longer) =
                if puzzle.is_some() { ("answers", "puzzles") } else { ("puzzles", "answers") };
            let message = format!(
                "there are more {longer} than {shorter} ({count}); expected as many of each"
            );
            return Err(PyValueError::new_err(message));
        }
        count += 1;
        Ok(puzzle.zip(answer).map(Slot::Waiting))
    })?;
    Ok([
        gather_words(py, &rows, |(verdict, _)| Some(verdict.name()))?,
        gather(py, &rows, |&(_, accuracy)| accuracy)?,
    ])
}

fn next_puzzle(py: Python, puzzles: &mut Column) -> PyResult<Option<Option<Puzzle>>> {
    let read = |item: &Bound<PyAny>| match item.cast::<PyVariant>() {
        Ok(variant) => Ok(Some(Some(variant.get().puzzle.clone()))),
        Err(_) => Ok(of_any_size(item, None)?.map(|givens| Some(givens.into()))),
    };
    puzzles.next_unless(py, read, |cells| Some(cells.into()), |_| None)
}

/// Text is kept as it is, for the threads to search.
fn next_answer(py: Python, answers: &mut Column, shape: Option<Shape>) -> PyResult<Option<Answer>> {
    let text_answer = |text| Answer::Text(text, reader::answer_in);
    let read = |item: &Bound<PyAny>| {
        Ok(match (item.cast::<PyString>(), item.cast::<PyBytes>()) {
            (Ok(text), _) => Some(text_answer(text.to_string_lossy().into_owned())),
            (_, Ok(bytes)) => {
                Some(text_answer(String::from_utf8_lossy(bytes.as_bytes()).into_owned()))
            }
            _ => of_any_size(item, shape)?.map(Answer::Grid),
        })
    };
    answers.next_unless(py, read, |cells| Answer::Grid(cells.into()), |_| Answer::Missing)
}

/// Text is 9x9 if it can be, and otherwise of the usual size that it fits. Only its puzzle's shape
/// makes sense of a jigsaw's answer that has no boxes, such as a 7x7 one.
fn of_any_size(item: &Bound<PyAny>, expected: Option<Shape>) -> PyResult<Option<Grid>> {
    if let Ok(grid) = item.cast::<PyGrid>() {
        return Ok(Some(grid.get().grid.clone()));
    }
    let is_text = item.is_instance_of::<PyString>() || item.is_instance_of::<PyBytes>();
    let others = Shape::usual().filter(|&shape| is_text && shape != Shape::CLASSIC);
    for shape in [None].into_iter().chain(others.chain(expected).map(Some)) {
        match forms::read(item, shape) {
            Ok((grid, _)) => return Ok(Some(grid)),
            Err(Refusal::Fault(_)) => {}
            Err(Refusal::Raised(error)) => {
                let error = inspectable(item.py(), error);
                return if error.is_instance_of::<PyTypeError>(item.py()) {
                    Ok(None)
                } else {
                    Err(error)
                };
            }
        }
    }
    Ok(None)
}

//! The two functions with LeetCode's contracts.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::board::Board;
use super::errors::{Layout, board_error, no_solution, type_name};
use super::puzzle::{CellTypes, Puzzle};
use super::{arguments, interrupt};
use crate::grid::{Cells, Grid, Shape};
use crate::solve::{Engine, Solver};
use crate::{simd, text, validate};

const USE_SOLVE: &str = "solve(puzzle) returns a new Grid instead";

/// Return whether no digit repeats in a row, column or box (LeetCode 36).
///
/// `board` is nine lists of nine strings, "1" to "9" or ".", or any other form of 9x9 puzzle.
/// A valid board may still have no solution. A malformed one raises BoardError.
#[pyfunction]
pub fn is_valid_sudoku(board: &Bound<PyAny>) -> PyResult<bool> {
    Ok(match Board::read(board) {
        Some(board) => validate::is_valid(Shape::CLASSIC, &board.cells),
        None => validate::is_valid(
            Shape::CLASSIC,
            Puzzle::read_classic(board, "is_valid_sudoku")?.grid.cells(),
        ),
    })
}

/// Fill the blanks of a 9x9 board in place, and return None (LeetCode 37).
///
/// `board` is nine lists of nine strings, "1" to "9" or ".". Lists of ints and writable NumPy
/// arrays work too. `engine` is "dlx" for dancing links or "auto" for the fastest.
///
/// Raises BoardError if the board is malformed, ConflictError if its givens clash, and
/// UnsolvableError if it has no solution. The board is then left as it was.
#[pyfunction]
#[pyo3(signature = (board, *, engine = "dlx"))]
pub fn solve_sudoku(board: &Bound<PyAny>, engine: &str) -> PyResult<()> {
    let (py, engine) = (board.py(), arguments::engine(engine)?);
    let Some(board) = Board::read(board) else { return solve_other_form(board, engine) };
    check_distinct(&board.rows.each_ref().map(Bound::as_any))?;
    let solution = first_solution(py, &board.cells, engine, Layout::Nested)?;
    // Another thread may have run during a long search.
    if let Some(index) = board.rows.iter().position(|row| row.len() != 9) {
        return Err(board_error(
            py,
            format!("board[{index}] changed length while it was being solved"),
        ));
    }
    board.fill(&solution)
}

#[inline]
fn first_solution(py: Python, cells: &Cells, engine: Engine, layout: Layout) -> PyResult<Cells> {
    let mut solver = Solver::classic(cells, engine, simd::level());
    if !interrupt::resumable(py, None, |stop| solver.advance(stop))? {
        return Err(no_solution(py, &Grid::from_checked(Shape::CLASSIC, cells), layout));
    }
    let mut solution = [0; 81];
    solver.write_solution(&mut solution);
    Ok(solution)
}

#[inline]
fn check_distinct(rows: &[&Bound<PyAny>]) -> PyResult<()> {
    for (second, row) in rows.iter().enumerate() {
        if let Some(first) = rows[..second].iter().position(|earlier| earlier.is(row)) {
            let message = format!(
                "board[{first}] and board[{second}] are one and the same list, as \
                 [[\".\"] * 9] * 9 makes; build each row anew: [[\".\"] * 9 for _ in range(9)]"
            );
            return Err(board_error(row.py(), message));
        }
    }
    Ok(())
}

#[cold]
fn solve_other_form(board: &Bound<PyAny>, engine: Engine) -> PyResult<()> {
    let py = board.py();
    let is_container = board.is_instance_of::<PyList>() || board.is_instance_of::<PyTuple>();
    if !is_container {
        check_writable(board, "the board")?;
    }
    let puzzle = Puzzle::read_classic(board, "solve_sudoku")?;
    let (givens, Puzzle { layout, types, .. }) = (puzzle.classic_cells(), puzzle);
    // Each target takes an equal share of the cells.
    let targets = if is_container && layout == Layout::Nested {
        board.extract::<[Bound<PyAny>; 9]>()?.to_vec()
    } else {
        vec![board.clone()]
    };
    for (index, target) in targets.iter().enumerate() {
        check_writable(
            target,
            &if targets.len() == 1 { "the board".into() } else { format!("board[{index}]") },
        )?;
    }
    check_distinct(&targets.iter().collect::<Vec<_>>())?;

    let solution = first_solution(py, &givens, engine, layout)?;
    let share = 81 / targets.len();
    for ((target, givens), digits) in
        targets.iter().zip(givens.chunks(share)).zip(solution.chunks(share))
    {
        write(target, givens, digits, types)?;
    }
    Ok(())
}

fn check_writable(target: &Bound<PyAny>, name: &str) -> PyResult<()> {
    if target.is_instance_of::<PyList>() {
        return Ok(());
    }
    let writeable = target.getattr("flags").and_then(|flags| flags.getattr("writeable"));
    let what = match writeable {
        Ok(flag) if flag.is_truthy()? => return check_no_overlap(target, name),
        Ok(_) => "a read-only array".into(),
        Err(_) => format!("of type {}", type_name(target)),
    };
    Err(PyTypeError::new_err(format!(
        "solve_sudoku fills lists or a writable array in place, but {name} is {what}; {USE_SOLVE}"
    )))
}

/// Refuses an array whose cells share memory, and one whose items are whole rows of text.
fn check_no_overlap(array: &Bound<PyAny>, name: &str) -> PyResult<()> {
    let strides: Vec<isize> = array.getattr("strides")?.extract()?;
    let lengths: Vec<usize> = array.getattr("shape")?.extract()?;
    if lengths == [9]
        && name == "the board"
        && array.get_item(0)?.len().is_ok_and(|length| length == 9)
    {
        let message = format!("solve_sudoku cannot change rows that are single items; {USE_SOLVE}");
        return Err(PyTypeError::new_err(message));
    }
    let overlaps = match (&lengths[..], &strides[..]) {
        ([9, 9], &[down, across]) => {
            (1..9).any(|rows| (0..9).any(|cols| (rows * down).abs() == (cols * across).abs()))
                || across == 0
        }
        ([9 | 81], [0]) => true,
        _ => false,
    };
    if overlaps {
        Err(board_error(array.py(), format!("cells of {name} share their memory; pass a copy")))
    } else {
        Ok(())
    }
}

fn write(target: &Bound<PyAny>, givens: &[u8], digits: &[u8], types: CellTypes) -> PyResult<()> {
    let as_ints = types.has_numbers && !types.has_strings;
    let values = if as_ints {
        PyList::new(target.py(), digits)?
    } else {
        PyList::new(target.py(), text::to_line(digits).chars().collect::<Vec<_>>())?
    };
    let Ok(list) = target.cast::<PyList>() else {
        return target.getattr("flat")?.set_item(target.py().Ellipsis(), values);
    };
    // Int givens among string blanks become strings too, or the result would be malformed.
    let is_mixed = types.has_numbers && types.has_strings;
    (values.iter().enumerate())
        .filter(|&(index, _)| is_mixed || givens[index] == 0)
        .try_for_each(|(index, value)| list.set_item(index, value))
}

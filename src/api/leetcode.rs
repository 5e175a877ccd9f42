//! The two functions with LeetCode's contracts.

use dlx::simd;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};
use sudoku::grid::symbols;
use sudoku::grid::{Cells, Shape};
use sudoku::solve::{Engine, Solver};
use sudoku::validate;

use crate::convert::array::Array;
use crate::convert::cells::{BoardStyle, Filling};
use crate::convert::errors::{no_solution, raised};
use crate::convert::lists::ListBoard;
use crate::convert::puzzle::read_classic;
use crate::convert::{arguments, forms};
use crate::faults::{BoardFault, Notation, WriteTarget};
use crate::runtime::interrupt;
use crate::runtime::probing::{attempt, type_name};

/// Return whether no digit repeats in a row, column or box (LeetCode 36).
///
/// `board` is nine lists of nine strings, "1" to "9" or ".", or any other form of 9x9 puzzle.
/// A valid board may still have no solution. A malformed one raises BoardError.
#[pyfunction]
pub fn is_valid_sudoku(board: &Bound<PyAny>) -> PyResult<bool> {
    Ok(match forms::read_quickly(board)? {
        Some((cells, _)) => validate::is_valid(Shape::CLASSIC, &cells),
        None => validate::is_valid(Shape::CLASSIC, &read_classic(board, "is_valid_sudoku")?.0),
    })
}

/// Fill the blanks of a 9x9 board in place, and return None (LeetCode 37).
///
/// `board` is nine lists of nine strings, "1" to "9" or ".". Lists of ints and writable NumPy
/// arrays work too. `engine` is "dlx" for dancing links that look ahead, "links" for
/// dancing links alone, or "auto" for the fastest.
///
/// Raises BoardError if the board is malformed, ConflictError if its givens clash, and
/// UnsolvableError if it has no solution. The board is then left as it was.
#[pyfunction]
#[pyo3(signature = (board, *, engine = "dlx"))]
pub fn solve_sudoku(board: &Bound<PyAny>, engine: &str) -> PyResult<()> {
    let (py, engine) = (board.py(), arguments::choice("engine", engine)?);
    let Some(board) = ListBoard::read(board) else { return solve_other_form(board, engine) };
    check_distinct(&board.rows.each_ref().map(Bound::as_any))?;
    let solution = first_solution(py, &board.cells, engine, Notation::Nested)?;
    // Another thread may have run during a long search.
    if let Some(row) = board.rows.iter().position(|row| row.len() != 9) {
        return Err(BoardFault::RowResized(row).into());
    }
    board.fill(&solution)
}

#[inline]
fn first_solution(
    py: Python,
    cells: &Cells,
    engine: Engine,
    notation: Notation,
) -> PyResult<Cells> {
    let mut solver = Solver::classic(cells, engine, simd::level());
    if !interrupt::resumable(py, None, |stop| solver.advance(stop))? {
        return Err(raised(no_solution(py, *cells, notation)));
    }
    let mut solution = [0; 81];
    solver.write_solution(&mut solution);
    Ok(solution)
}

#[inline]
fn check_distinct(rows: &[&Bound<PyAny>]) -> PyResult<()> {
    for (second, row) in rows.iter().enumerate() {
        if let Some(first) = rows[..second].iter().position(|earlier| earlier.is(row)) {
            return Err(BoardFault::SharedRow { first, second }.into());
        }
    }
    Ok(())
}

#[inline(never)]
fn solve_other_form(board: &Bound<PyAny>, engine: Engine) -> PyResult<()> {
    if let Some((array, givens)) =
        Array::read_one(board)?.filter(|(array, _)| array.can_be_filled())
    {
        array.fill(board.py(), &first_solution(board.py(), &givens, engine, array.notation())?);
        return Ok(());
    }
    let is_container = board.is_instance_of::<PyList>() || board.is_instance_of::<PyTuple>();
    if !is_container {
        check_writable(board, WriteTarget::Board)?;
    }
    let (givens, style) = read_classic(board, "solve_sudoku")?;
    // Each part takes an equal share of the cells.
    let parts = if is_container && style.notation == Notation::Nested {
        board.extract::<[Bound<PyAny>; 9]>()?.to_vec()
    } else {
        vec![board.clone()]
    };
    for (index, part) in parts.iter().enumerate() {
        check_writable(
            part,
            if parts.len() == 1 { WriteTarget::Board } else { WriteTarget::Row(index) },
        )?;
    }
    check_distinct(&parts.iter().collect::<Vec<_>>())?;

    let solution = first_solution(board.py(), &givens, engine, style.notation)?;
    let share = 81 / parts.len();
    for ((part, givens), digits) in
        parts.iter().zip(givens.chunks(share)).zip(solution.chunks(share))
    {
        write(part, givens, digits, style)?;
    }
    Ok(())
}

fn check_writable(part: &Bound<PyAny>, target: WriteTarget) -> PyResult<()> {
    if part.is_instance_of::<PyList>() {
        return Ok(());
    }
    let flag = part.getattr("flags").and_then(|flags| flags.getattr("writeable"));
    match attempt(part.py(), flag)? {
        Some(flag) if flag.is_truthy()? => check_no_overlap(part, target),
        Some(_) => Err(BoardFault::ReadOnly(target).into()),
        None => Err(BoardFault::Immutable { target, type_name: type_name(part)? }.into()),
    }
}

/// Refuses an array whose cells share memory, and one whose items are whole rows of text.
fn check_no_overlap(array: &Bound<PyAny>, target: WriteTarget) -> PyResult<()> {
    let strides: Vec<isize> = array.getattr("strides")?.extract()?;
    let lengths: Vec<usize> = array.getattr("shape")?.extract()?;
    if lengths == [9]
        && target == WriteTarget::Board
        && attempt(array.py(), array.get_item(0)?.len())? == Some(9)
    {
        return Err(BoardFault::RowsAreItems.into());
    }
    let overlaps = match (&lengths[..], &strides[..]) {
        ([9, 9], &[down, across]) => {
            (1..9).any(|rows| (0..9).any(|cols| (rows * down).abs() == (cols * across).abs()))
                || across == 0
        }
        ([9 | 81], [0]) => true,
        _ => false,
    };
    if overlaps { Err(BoardFault::SharedMemory(target).into()) } else { Ok(()) }
}

fn write(part: &Bound<PyAny>, givens: &[u8], digits: &[u8], style: BoardStyle) -> PyResult<()> {
    let (py, line) = (part.py(), symbols::to_line(digits));
    let values = match style.filling {
        Filling::Ints => PyList::new(py, digits)?,
        Filling::Strings => PyList::new(py, line.chars().collect::<Vec<_>>())?,
        Filling::Bytes => {
            PyList::new(py, line.as_bytes().chunks(1).map(|digit| PyBytes::new(py, digit)))?
        }
    };
    let Ok(list) = part.cast::<PyList>() else {
        return part.getattr("flat")?.set_item(py.Ellipsis(), values);
    };
    (values.iter().enumerate())
        .filter(|&(index, _)| style.is_mixed || givens[index] == 0)
        .try_for_each(|(index, value)| list.set_item(index, value))
}

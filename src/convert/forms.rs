//! Reading a grid out of text, sequences or an array.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyList, PySequence, PyString, PyTuple};
use reader::AddedRules;
use sudoku::grid::symbols;
use sudoku::grid::{Cells, Grid, Shape};

use super::array::Array;
use super::cells::{BoardStyle, CellReader, Filling};
use super::lists::{ListBoard, read_sequences};
use crate::faults::{BoardFault, Notation, Refusal};
use crate::runtime::exit_guard;
use crate::runtime::interrupt;
use crate::runtime::probing::{attempt, describe, type_name};

/// With no `shape`, sequences give theirs by their lengths and text is 9x9.
pub fn read(value: &Bound<PyAny>, shape: Option<Shape>) -> Result<(Grid, BoardStyle), Refusal> {
    read_adding(value, shape, AddedRules::NONE)
}

/// As [`read`], for a caller who adds some rules, which text may then name.
pub fn read_adding(
    value: &Bound<PyAny>,
    shape: Option<Shape>,
    added: AddedRules,
) -> Result<(Grid, BoardStyle), Refusal> {
    if let Ok(text) = value.cast::<PyString>() {
        return read_text(text.to_string_lossy().as_bytes(), shape, added);
    }
    if let Ok(bytes) = value.cast::<PyBytes>() {
        return read_text(bytes.as_bytes(), shape, added);
    }
    if let Ok(bytes) = value.cast::<PyByteArray>() {
        return read_text(&bytes.to_vec(), shape, added);
    }
    if shape.is_none_or(|shape| shape == Shape::CLASSIC)
        && let Some((cells, style)) = read_quickly(value)?
    {
        return Ok((cells.into(), style));
    }
    match Items::of(value)? {
        Some(board) => read_sequence(&board, shape),
        None => Err(BoardFault::WrongType { type_name: type_name(value)? }.into()),
    }
}

/// Reads the commonest forms of a 9x9 board. Returns `None` for any other form, right or wrong.
#[inline]
pub fn read_quickly(value: &Bound<PyAny>) -> PyResult<Option<(Cells, BoardStyle)>> {
    let style = |notation, filling| BoardStyle { notation, filling, is_mixed: false };
    if let Some(board) = ListBoard::read(value) {
        return Ok(Some((board.cells, style(Notation::Nested, board.filling()))));
    }
    Ok(match read_sequences(value) {
        Some((cells, notation, filling)) => Some((cells, style(notation, filling))),
        None => Array::read_one(value)?
            .map(|(array, cells)| (cells, style(array.notation(), Filling::Ints))),
    })
}

fn read_text(
    bytes: &[u8],
    shape: Option<Shape>,
    added: AddedRules,
) -> Result<(Grid, BoardStyle), Refusal> {
    let shape = shape.unwrap_or(Shape::CLASSIC);
    let cells = symbols::plain_cells(bytes).or_else(|| symbols::drawn_cells(bytes));
    let grid = match cells.filter(|_| shape == Shape::CLASSIC) {
        Some(cells) => cells.into(),
        None => {
            let reader = reader::Reader::new(bytes, shape, None, added, interrupt::checkpoint);
            reader.only().map_err(|error| match error.into_io() {
                Ok(interruption) => Refusal::Raised(interruption.into()),
                Err(error) => BoardFault::Text(error).into(),
            })?
        }
    };
    Ok((grid, BoardStyle::DRAWN))
}

/// A sequence, or an array turned into one.
struct Items<'py> {
    sequence: Bound<'py, PyAny>,
    len: usize,
    /// Whole-number floats are digits in an array, which has one type for all its cells.
    is_array: bool,
}

impl<'py> Items<'py> {
    fn of(value: &Bound<'py, PyAny>) -> Result<Option<Self>, Refusal> {
        let py = value.py();
        let is_plain = value.is_instance_of::<PyList>()
            || value.is_instance_of::<PyTuple>()
            || value.is_instance_of::<PyString>();
        let array = if is_plain {
            None
        } else if value.hasattr(intern!(py, "tolist"))? {
            Some(value.clone())
        } else if value.hasattr(intern!(py, "__array__"))? {
            Some(exit_guard::call_method(value, intern!(py, "__array__"))?)
        } else {
            None
        };
        let sequence = match &array {
            Some(array) => {
                let size = array.getattr(intern!(py, "size")).and_then(|size| size.extract());
                let is_too_large = |&cells: &usize| cells > Shape::MAX_SIZE.pow(2);
                if let Some(cells) = attempt(py, size)?.filter(is_too_large) {
                    return Err(BoardFault::ArrayTooLarge { cells }.into());
                }
                exit_guard::call_method(array, intern!(py, "tolist"))?
            }
            None => value.clone(),
        };
        // Not a cast, which would drop an error raised by the abstract class's own check.
        let is_known = is_plain || sequence.is_instance_of::<PyList>();
        if !is_known && !exit_guard::is_instance(&sequence, &py.get_type::<PySequence>())? {
            return Ok(None);
        }
        Ok(Some(Self { len: sequence.len()?, sequence, is_array: array.is_some() }))
    }

    fn read_into(&self, cells: &mut CellReader<'py>, in_array: bool) -> Result<(), Refusal> {
        (0..self.len).try_for_each(|index| {
            cells.read(self.sequence.get_item(index)?, in_array || self.is_array)
        })
    }
}

fn read_sequence(board: &Items, shape: Option<Shape>) -> Result<(Grid, BoardStyle), Refusal> {
    let first_row = if board.len == 0 { None } else { Items::of(&board.sequence.get_item(0)?)? };
    // A string of one or two characters is a cell, not a row.
    let first_row_len = first_row.map(|row| row.len).filter(|&len| len > 2 || board.len == 9);
    let is_flat = first_row_len.is_none() && board.len != 9;
    let shape = shape.unwrap_or_else(|| match first_row_len {
        Some(9) => Shape::CLASSIC,
        Some(_) => Shape::for_size(board.len).unwrap_or(Shape::CLASSIC),
        None => Shape::for_cell_count(board.len).unwrap_or(Shape::CLASSIC),
    });
    let mut cells = CellReader::new(shape, if is_flat { Notation::Flat } else { Notation::Nested });

    if is_flat {
        if board.len != shape.cell_count() {
            return Err(BoardFault::ItemCount { found: board.len, shape }.into());
        }
        board.read_into(&mut cells, false)?;
    } else if board.len != shape.size() {
        return Err(BoardFault::RowCount { found: board.len, shape }.into());
    } else {
        for row in 0..shape.size() {
            let value = board.sequence.get_item(row)?;
            match Items::of(&value)? {
                Some(items) if items.len == shape.size() => {
                    items.read_into(&mut cells, board.is_array)?
                }
                Some(items) => {
                    return Err(BoardFault::RowLength { row, found: items.len, shape }.into());
                }
                None => {
                    return Err(BoardFault::NotARow { row, found: describe(&value)?, shape }.into());
                }
            }
        }
    }
    cells.finish()
}

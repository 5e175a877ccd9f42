//! Reading a grid out of text, sequences or an array.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyFloat, PyList, PySequence, PyString, PyTuple};

use super::faults::{CellName, Fault, Layout, Refusal};
use super::lists::ListBoard;
use super::probing::{attempt, describe, type_name};
use crate::grid::{Grid, Shape};
use crate::text;

/// How the caller wrote a puzzle, so that answers and messages can be written alike.
#[derive(Clone, Copy)]
pub struct Style {
    pub layout: Layout,
    pub has_strings: bool,
    pub has_numbers: bool,
}

impl Style {
    pub const DRAWN: Self = Self { layout: Layout::Drawn, has_strings: false, has_numbers: false };
}

/// With no `shape`, sequences give theirs by their lengths and text is 9x9.
pub fn read(value: &Bound<PyAny>, shape: Option<Shape>) -> Result<(Grid, Style), Refusal> {
    if let Ok(text) = value.cast::<PyString>() {
        return read_text(text.to_string_lossy().as_bytes(), shape);
    }
    if let Ok(bytes) = value.cast::<PyBytes>() {
        return read_text(bytes.as_bytes(), shape);
    }
    if let Ok(bytes) = value.cast::<PyByteArray>() {
        return read_text(&bytes.to_vec(), shape);
    }
    if let Some(board) = ListBoard::read(value).filter(|_| shape.is_none()) {
        let style = Style { layout: Layout::Nested, has_strings: true, ..Style::DRAWN };
        return Ok((board.cells.into(), style));
    }
    match Items::of(value)? {
        Some(board) => read_sequence(&board, shape),
        None => Err(Fault::WrongType { type_name: type_name(value)? }.into()),
    }
}

fn read_text(bytes: &[u8], shape: Option<Shape>) -> Result<(Grid, Style), Refusal> {
    let shape = shape.unwrap_or(Shape::CLASSIC);
    let grid = match text::plain_cells(bytes).filter(|_| shape == Shape::CLASSIC) {
        Some(cells) => cells.into(),
        None => text::read_one(bytes, shape).map_err(Fault::Text)?,
    };
    Ok((grid, Style::DRAWN))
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
            Some(value.call_method0(intern!(py, "__array__"))?)
        } else {
            None
        };
        let sequence = match &array {
            Some(array) => {
                let size = array.getattr(intern!(py, "size")).and_then(|size| size.extract());
                let is_too_large = |&cells: &usize| cells > Shape::MAX_SIZE.pow(2);
                if let Some(cells) = attempt(py, size)?.filter(is_too_large) {
                    return Err(Fault::ArrayTooLarge { cells }.into());
                }
                array.call_method0(intern!(py, "tolist"))?
            }
            None => value.clone(),
        };
        // Not a cast, which would drop an error raised by the abstract class's own check.
        if !is_plain && !sequence.is_instance(&py.get_type::<PySequence>())? {
            return Ok(None);
        }
        Ok(Some(Self { len: sequence.len()?, sequence, is_array: array.is_some() }))
    }
}

fn read_sequence(board: &Items, shape: Option<Shape>) -> Result<(Grid, Style), Refusal> {
    let first_row = if board.len == 0 { None } else { Items::of(&board.sequence.get_item(0)?)? };
    // A string of one or two characters is a cell, not a row.
    let first_row_len = first_row.map(|row| row.len).filter(|&len| len > 2 || board.len == 9);
    let is_flat = first_row_len.is_none() && board.len != 9;
    let shape = shape.unwrap_or_else(|| match first_row_len {
        Some(9) => Shape::CLASSIC,
        Some(_) => Shape::for_size(board.len).unwrap_or(Shape::CLASSIC),
        None => Shape::for_cell_count(board.len).unwrap_or(Shape::CLASSIC),
    });
    let mut cells = CellReader::new(shape, if is_flat { Layout::Flat } else { Layout::Nested });

    if is_flat {
        if board.len != shape.cell_count() {
            return Err(Fault::ItemCount { found: board.len, shape }.into());
        }
        cells.read_all(board, false)?;
    } else if board.len != shape.size() {
        return Err(Fault::RowCount { found: board.len, shape }.into());
    } else {
        for row in 0..shape.size() {
            let value = board.sequence.get_item(row)?;
            match Items::of(&value)? {
                Some(items) if items.len == shape.size() => {
                    cells.read_all(&items, board.is_array)?
                }
                Some(items) => return Err(Fault::RowLength { row, found: items.len, shape }.into()),
                None => return Err(Fault::NotARow { row, found: describe(&value)?, shape }.into()),
            }
        }
    }
    Ok((Grid::from_checked(shape, &cells.digits), cells.style))
}

struct CellReader {
    shape: Shape,
    style: Style,
    digits: Vec<u8>,
    /// The first given, and whether it is a string.
    first_given: Option<(CellName, bool)>,
}

impl CellReader {
    fn new(shape: Shape, layout: Layout) -> Self {
        let digits = Vec::with_capacity(shape.cell_count());
        Self { shape, style: Style { layout, ..Style::DRAWN }, digits, first_given: None }
    }

    fn read_all(&mut self, items: &Items, in_array: bool) -> Result<(), Refusal> {
        (0..items.len).try_for_each(|index| {
            self.read(&items.sequence.get_item(index)?, in_array || items.is_array)
        })
    }

    fn read(&mut self, cell: &Bound<PyAny>, in_array: bool) -> Result<(), Refusal> {
        let at = CellName { cell: self.digits.len(), shape: self.shape, layout: self.style.layout };
        let is_string = cell.is_instance_of::<PyString>() || cell.is_instance_of::<PyBytes>();
        let Some(digit) = digit_of(cell, self.shape.size(), in_array)? else {
            return Err(Fault::BadCell { at, found: describe(cell)? }.into());
        };
        if digit != 0 {
            let (first, first_is_string) = *self.first_given.get_or_insert((at, is_string));
            if first_is_string != is_string {
                let found = describe(cell)?;
                return Err(Fault::MixedGivens { at, found, first, first_is_string }.into());
            }
        }
        self.style.has_strings |= is_string;
        self.style.has_numbers |= !is_string && !cell.is_none();
        self.digits.push(digit);
        Ok(())
    }
}

fn digit_of(cell: &Bound<PyAny>, size: usize, in_array: bool) -> PyResult<Option<u8>> {
    let number = if cell.is_none() {
        Some(0)
    } else if let Ok(text) = cell.cast::<PyString>() {
        digit_in(text.to_string_lossy().as_bytes(), size)
    } else if let Ok(bytes) = cell.cast::<PyBytes>() {
        digit_in(bytes.as_bytes(), size)
    } else if let Ok(float) = cell.cast::<PyFloat>() {
        let whole = float.value() as u8;
        (in_array && f64::from(whole) == float.value()).then_some(whole)
    } else if cell.is_instance_of::<PyBool>() {
        None
    } else {
        attempt(cell.py(), cell.extract())?
    };
    Ok(number.filter(|&number| usize::from(number) <= size))
}

fn digit_in(text: &[u8], size: usize) -> Option<u8> {
    match *text {
        [] => Some(0),
        [symbol] => text::digit_for(symbol.into(), size),
        [tens @ b'1'..=b'2', ones @ b'0'..=b'9'] => Some(10 * (tens - b'0') + (ones - b'0')),
        _ => None,
    }
}

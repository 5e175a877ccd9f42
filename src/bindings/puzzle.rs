//! Reading a puzzle argument in any form: a `Grid`, text, sequences or an array.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyFloat, PyList, PySequence, PyString, PyTuple};

use super::board::Board;
use super::errors::{Layout, board_error, describe, read_error, type_name};
use super::grid::PyGrid;
use crate::grid::{Cells, Grid, Shape};
use crate::text;

/// A puzzle, and how the caller wrote it.
pub struct Puzzle {
    pub grid: Grid,
    pub layout: Layout,
    pub types: CellTypes,
}

/// The Python types among a board's cells.
#[derive(Clone, Copy, Default)]
pub struct CellTypes {
    pub has_strings: bool,
    pub has_numbers: bool,
    /// The first given, and whether it is a string.
    first_given: Option<(usize, bool)>,
}

impl Puzzle {
    /// With no `shape`, sequences give theirs by their lengths and text is 9x9.
    pub fn read(value: &Bound<PyAny>, shape: Option<Shape>) -> PyResult<Self> {
        let py = value.py();
        let drawn = |grid| Self { grid, layout: Layout::Drawn, types: CellTypes::default() };
        if let Ok(grid) = value.cast::<PyGrid>() {
            let grid = &grid.get().grid;
            let reshaped = Grid::new(shape.unwrap_or(grid.shape()), grid.cells());
            return reshaped.map(drawn).ok_or_else(|| {
                board_error(py, format!("box= does not fit a {0}x{0} grid", grid.shape().size()))
            });
        }
        if let Ok(text) = value.cast::<PyString>() {
            return read_text(py, text.to_string_lossy().as_bytes(), shape).map(drawn);
        }
        if let Ok(bytes) = value.cast::<PyBytes>() {
            return read_text(py, bytes.as_bytes(), shape).map(drawn);
        }
        if let Ok(bytes) = value.cast::<PyByteArray>() {
            return read_text(py, &bytes.to_vec(), shape).map(drawn);
        }
        if let Some(board) = Board::read(value).filter(|_| shape.is_none()) {
            let types = CellTypes { has_strings: true, ..CellTypes::default() };
            return Ok(Self {
                grid: Grid::from_checked(Shape::CLASSIC, &board.cells),
                layout: Layout::Nested,
                types,
            });
        }
        let Some(board) = Items::of(value)? else {
            let expected =
                "a puzzle must be a Grid, text, an array, or a sequence of rows or cells";
            return Err(PyTypeError::new_err(format!("{expected}, not {}", type_name(value))));
        };
        read_sequence(board, shape)
    }

    /// For the functions that know only one size.
    pub fn read_classic(value: &Bound<PyAny>, function: &str) -> PyResult<Self> {
        let puzzle = Self::read(value, None)?;
        let size = puzzle.grid.shape().size();
        if size != 9 {
            let message = format!(
                "{function} takes only 9x9 boards, and this one is {size}x{size}; \
                 solve and conflicts take any size"
            );
            return Err(board_error(value.py(), message));
        }
        Ok(puzzle)
    }

    /// The cells of a puzzle that came from [`Self::read_classic`].
    pub fn classic_cells(&self) -> Cells {
        std::array::from_fn(|cell| self.grid.cells()[cell])
    }
}

/// Reads a puzzle argument when how it was written does not matter.
pub fn read_grid(value: &Bound<PyAny>) -> PyResult<Grid> {
    Ok(Puzzle::read(value, None)?.grid)
}

fn read_text(py: Python, bytes: &[u8], shape: Option<Shape>) -> PyResult<Grid> {
    let shape = shape.unwrap_or(Shape::CLASSIC);
    match text::plain_cells(bytes).filter(|_| shape == Shape::CLASSIC) {
        Some(cells) => Ok(Grid::from_checked(shape, &cells)),
        None => text::read_one(bytes, shape).map_err(|error| read_error(py, error)),
    }
}

/// A sequence, or an array turned into one.
struct Items<'py> {
    sequence: Bound<'py, PyAny>,
    len: usize,
    /// Whole-number floats are digits in an array, which has one type for all its cells.
    is_array: bool,
}

impl<'py> Items<'py> {
    fn of(value: &Bound<'py, PyAny>) -> PyResult<Option<Self>> {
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
                let size = array
                    .getattr_opt(intern!(py, "size"))?
                    .and_then(|size| size.extract::<usize>().ok());
                if let Some(size) = size.filter(|&size| size > Shape::MAX_SIZE.pow(2)) {
                    let message = format!(
                        "the array has {size} cells, too many for one puzzle; \
                         solve_many takes a batch"
                    );
                    return Err(board_error(py, message));
                }
                array.call_method0(intern!(py, "tolist"))?
            }
            None => value.clone(),
        };
        if !is_plain && sequence.cast::<PySequence>().is_err() {
            return Ok(None);
        }
        Ok(Some(Self { len: sequence.len()?, sequence, is_array: array.is_some() }))
    }
}

fn read_sequence(board: Items, shape: Option<Shape>) -> PyResult<Puzzle> {
    let py = board.sequence.py();
    let first_row = if board.len == 0 { None } else { Items::of(&board.sequence.get_item(0)?)? };
    // A string of one or two characters is a cell, not a row.
    let first_row_len = first_row.map(|row| row.len).filter(|&len| len > 2 || board.len == 9);
    let is_flat = first_row_len.is_none() && board.len != 9;
    let shape = shape.unwrap_or_else(|| match first_row_len {
        Some(9) => Shape::CLASSIC,
        Some(_) => Shape::for_size(board.len).unwrap_or(Shape::CLASSIC),
        None => Shape::for_cell_count(board.len).unwrap_or(Shape::CLASSIC),
    });
    let size = shape.size();
    let layout = if is_flat { Layout::Flat } else { Layout::Nested };
    let mut cells = CellReader {
        shape,
        layout,
        digits: Vec::with_capacity(shape.cell_count()),
        types: CellTypes::default(),
    };

    if is_flat {
        if board.len != shape.cell_count() {
            let message = format!(
                "the board has {} items, expected {size} rows or {} cells",
                board.len,
                shape.cell_count()
            );
            return Err(board_error(py, message));
        }
        cells.read_all(&board, false)?;
    } else if board.len != size {
        return Err(board_error(py, format!("the board has {} rows, expected {size}", board.len)));
    } else {
        for index in 0..size {
            let row = board.sequence.get_item(index)?;
            let problem = match Items::of(&row)? {
                Some(row) if row.len == size => {
                    cells.read_all(&row, board.is_array)?;
                    continue;
                }
                Some(row) => format!("has {} cells, expected {size}", row.len),
                None => format!("is {}, expected a row of {size} cells", describe(&row)),
            };
            return Err(board_error(py, format!("board[{index}] {problem}")));
        }
    }
    Ok(Puzzle { grid: Grid::from_checked(shape, &cells.digits), layout, types: cells.types })
}

struct CellReader {
    shape: Shape,
    layout: Layout,
    digits: Vec<u8>,
    types: CellTypes,
}

impl CellReader {
    fn read_all(&mut self, items: &Items, in_array: bool) -> PyResult<()> {
        (0..items.len).try_for_each(|index| {
            self.read(&items.sequence.get_item(index)?, in_array || items.is_array)
        })
    }

    fn read(&mut self, cell: &Bound<PyAny>, in_array: bool) -> PyResult<()> {
        let (size, index) = (self.shape.size(), self.digits.len());
        let is_string = cell.is_instance_of::<PyString>() || cell.is_instance_of::<PyBytes>();
        let name = |index| self.layout.name_cell(index, self.shape);
        let Some(digit) = digit_of(cell, size, in_array) else {
            let expected = format!(
                "expected a digit from 1 to {size}, or \".\", \"0\", \"\", 0 or None for a blank"
            );
            return Err(board_error(
                cell.py(),
                format!("{} is {}, {expected}", name(index), describe(cell)),
            ));
        };
        if digit != 0 {
            let (first, first_is_string) =
                *self.types.first_given.get_or_insert((index, is_string));
            if first_is_string != is_string {
                let other = if is_string { "an int" } else { "a string" };
                let found =
                    format!("{} is {} but {} is {other}", name(index), describe(cell), name(first));
                return Err(board_error(
                    cell.py(),
                    format!("{found}; expected the givens to be all strings or all ints"),
                ));
            }
        }
        self.types.has_strings |= is_string;
        self.types.has_numbers |= !is_string && !cell.is_none();
        self.digits.push(digit);
        Ok(())
    }
}

fn digit_of(cell: &Bound<PyAny>, size: usize, in_array: bool) -> Option<u8> {
    let number = if cell.is_none() {
        0
    } else if let Ok(text) = cell.cast::<PyString>() {
        digit_in(text.to_str().ok()?.as_bytes(), size)?
    } else if let Ok(bytes) = cell.cast::<PyBytes>() {
        digit_in(bytes.as_bytes(), size)?
    } else if let Ok(float) = cell.cast::<PyFloat>() {
        let whole = float.value() as u8;
        (in_array && f64::from(whole) == float.value()).then_some(whole)?
    } else if cell.is_instance_of::<PyBool>() {
        return None;
    } else {
        cell.extract().ok()?
    };
    (usize::from(number) <= size).then_some(number)
}

fn digit_in(text: &[u8], size: usize) -> Option<u8> {
    match *text {
        [] => Some(0),
        [symbol] => text::digit_for(symbol.into(), size),
        [tens @ b'1'..=b'2', ones @ b'0'..=b'9'] => Some(10 * (tens - b'0') + (ones - b'0')),
        _ => None,
    }
}

//! Reading puzzles straight out of a numeric array, through the buffer protocol.

#![allow(unsafe_code, reason = "a strided buffer can only be reached through its pointer")]

use std::ffi::CStr;
use std::fmt::Display;

use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::prelude::*;
use sudoku::grid::{Cells, Shape};

use super::blanks::{Blank, Blanks, MixedBlanks};
use crate::faults::{BoardFault, CellName, Notation};
use crate::runtime::probing::attempt;

/// The puzzles in an array.
pub struct Array {
    buffer: PyUntypedBuffer,
    len: usize,
    /// The distances in bytes to the next puzzle, row and cell.
    strides: [isize; 3],
    is_packed: bool,
    is_swapped: bool,
    access: Access,
}

/// The ways to read and write a puzzle, for one type of number.
struct Access {
    plain: fn(&Array, usize, &mut Cells) -> bool,
    careful: fn(&Array, usize) -> Result<Cells, BoardFault>,
    write: fn(&Array, &Cells),
}

impl Access {
    fn of<T: Number>() -> Self {
        Self {
            plain: Array::read_plain::<T>,
            careful: Array::read_carefully::<T>,
            write: Array::write::<T>,
        }
    }
}

#[inline]
fn numbers_in(value: &Bound<PyAny>) -> PyResult<Option<(PyUntypedBuffer, Access)>> {
    let Some(buffer) = attempt(value.py(), PyUntypedBuffer::get(value))? else { return Ok(None) };
    let access = match (ElementType::from_format(buffer.format()), buffer.item_size()) {
        _ if buffer.suboffsets().is_some() => return Ok(None),
        (ElementType::UnsignedInteger { .. }, 1) => Access::of::<u8>(),
        (ElementType::UnsignedInteger { .. }, 2) => Access::of::<u16>(),
        (ElementType::UnsignedInteger { .. }, 4) => Access::of::<u32>(),
        (ElementType::UnsignedInteger { .. }, 8) => Access::of::<u64>(),
        (ElementType::SignedInteger { .. }, 1) => Access::of::<i8>(),
        (ElementType::SignedInteger { .. }, 2) => Access::of::<i16>(),
        (ElementType::SignedInteger { .. }, 4) => Access::of::<i32>(),
        (ElementType::SignedInteger { .. }, 8) => Access::of::<i64>(),
        (ElementType::Float { .. }, 4) => Access::of::<f32>(),
        (ElementType::Float { .. }, 8) => Access::of::<f64>(),
        _ => return Ok(None),
    };
    Ok(Some((buffer, access)))
}

/// It is known by name, since NumPy need not be installed.
#[inline]
fn is_ndarray(value: &Bound<PyAny>) -> bool {
    // SAFETY: a live object's type is live too, and its name is a C string.
    unsafe { CStr::from_ptr((*value.get_type_ptr()).tp_name) == c"numpy.ndarray" }
}

impl Array {
    /// Returns `None` if `value` is not an array of a number type known here.
    pub fn open(value: &Bound<PyAny>) -> PyResult<Option<Self>> {
        let Some((buffer, access)) = numbers_in(value)? else { return Ok(None) };
        let strides = match (buffer.shape(), buffer.strides()) {
            ([_, 81], &[next, across]) => [next, 9 * across, across],
            ([_, 9, 9], &[next, down, across]) => [next, down, across],
            ([0], _) => [0; 3],
            (lengths, _) => return Err(BoardFault::BatchDimensions(lengths.to_vec()).into()),
        };
        Ok(Some(Self::new(buffer.shape()[0], strides, buffer, access)))
    }

    /// The quick path for one puzzle: a NumPy array of shape (9, 9) or (81,), of the numbers 0 to 9.
    /// Returns `None` for any other form, right or wrong.
    #[inline]
    pub fn read_one(value: &Bound<PyAny>) -> PyResult<Option<(Self, Cells)>> {
        // The buffer of a subclass may not be all that it holds: a masked array's lacks the mask.
        if !is_ndarray(value) {
            return Ok(None);
        }
        let Some((buffer, access)) = numbers_in(value)? else { return Ok(None) };
        let strides = match (buffer.shape(), buffer.strides()) {
            ([81], &[across]) => [0, 9 * across, across],
            ([9, 9], &[down, across]) => [0, down, across],
            _ => return Ok(None),
        };
        let (array, mut cells) = (Self::new(1, strides, buffer, access), [0; 81]);
        Ok(array.plain_row(value.py(), 0, &mut cells).then_some((array, cells)))
    }

    #[inline]
    fn new(len: usize, strides: [isize; 3], buffer: PyUntypedBuffer, access: Access) -> Self {
        let [_, down, across] = strides;
        let foreign: &[u8] = if cfg!(target_endian = "little") { b">!" } else { b"<" };
        let is_swapped = buffer.format().to_bytes().first().is_some_and(|it| foreign.contains(it));
        let is_packed = across == buffer.item_size() as isize && down == 9 * across;
        Self { buffer, len, strides, is_packed, is_swapped, access }
    }

    /// How messages name the cells of a lone puzzle.
    pub fn notation(&self) -> Notation {
        if self.buffer.dimensions() == 1 { Notation::Flat } else { Notation::Nested }
    }

    /// Whether [`Self::fill`] may be called.
    pub fn can_be_filled(&self) -> bool {
        self.len == 1 && self.is_packed && !self.is_swapped && !self.buffer.readonly()
    }

    /// Writes digits over the only puzzle.
    pub fn fill(&self, _py: Python, digits: &Cells) {
        (self.access.write)(self, digits);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Copies out one puzzle, and returns whether it held only the numbers 0 to 9. If not, `cells`
    /// is of no use. Being attached keeps Python code from writing to the array meanwhile.
    #[inline]
    pub fn plain_row(&self, _py: Python, index: usize, cells: &mut Cells) -> bool {
        (self.access.plain)(self, index, cells)
    }

    /// Reads a row that is not plain: it has other blanks than 0, or a fault.
    pub fn other_row(&self, _py: Python, index: usize) -> Result<Cells, BoardFault> {
        (self.access.careful)(self, index)
    }

    fn read_plain<T: Number>(&self, index: usize, cells: &mut Cells) -> bool {
        let mut largest = 0;
        for (cell, value) in cells.iter_mut().zip(&self.values::<T>(index)) {
            *cell = value.digit();
            largest = largest.max(*cell);
        }
        largest <= 9
    }

    fn read_carefully<T: Number>(&self, index: usize) -> Result<Cells, BoardFault> {
        let (values, mut cells, mut blanks) = (self.values::<T>(index), [0; 81], Blanks::default());
        let name = |cell| CellName { cell, shape: Shape::CLASSIC, notation: Notation::Drawn };
        let found = |cell: usize| values[cell].to_string();
        for (cell, value) in values.iter().enumerate() {
            match (value.digit(), Blank::of_number(value.widened())) {
                (digit @ 1..=9, _) => cells[cell] = digit,
                (_, Some(blank)) => blanks.note(blank, cell),
                _ => return Err(BoardFault::BadNumber { at: name(cell), found: found(cell) }),
            }
        }
        blanks.mixture().map_or(Ok(cells), |MixedBlanks { odd, usual }| {
            Err(BoardFault::MixedBlanks { at: name(odd), found: found(odd), usual: found(usual) })
        })
    }

    fn write<T: Number>(&self, digits: &Cells) {
        assert!(self.can_be_filled());
        // SAFETY: the buffer is held, is writable, and is 81 values of `T` side by side.
        unsafe { self.buffer.buf_ptr().cast::<[T; 81]>().write_unaligned(digits.map(T::of_digit)) }
    }

    #[inline(always)]
    fn values<T: Number>(&self, index: usize) -> [T; 81] {
        assert!(index < self.len);
        let [next, down, across] = self.strides;
        let first = self.buffer.buf_ptr().cast::<T>().wrapping_byte_offset(index as isize * next);
        // SAFETY: the exporter keeps the memory that its shape and strides describe alive while the
        // buffer is held. `T` has the item's size, and any bits are a valid `T`. The values are
        // copied once and checked afterwards, so a racing write cannot slip past the check.
        let mut values: [T; 81] = unsafe {
            if self.is_packed {
                first.cast::<[T; 81]>().read_unaligned()
            } else {
                let row = |row: usize| {
                    let first = first.byte_offset(row as isize * down);
                    std::array::from_fn::<T, 9, _>(|col| {
                        first.byte_offset(col as isize * across).read_unaligned()
                    })
                };
                let rows: [_; 9] = std::array::from_fn(row);
                std::array::from_fn(|cell| rows.as_flattened()[cell])
            }
        };
        if self.is_swapped {
            values = values.map(T::swapped);
        }
        values
    }
}

trait Number: Copy + Display {
    fn of_digit(digit: u8) -> Self;
    fn swapped(self) -> Self;
    fn widened(self) -> f64;
    /// The value if it is a whole number from 0 to 9, and otherwise something larger.
    fn digit(self) -> u8;
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Number for $number {
            fn of_digit(digit: u8) -> Self {
                digit as Self
            }

            fn swapped(self) -> Self {
                Self::from_be_bytes(self.to_le_bytes())
            }

            fn widened(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn digit(self) -> u8 {
                let narrow = self as u8;
                if narrow as Self == self { narrow } else { u8::MAX }
            }
        }
    )+};
}

numbers!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

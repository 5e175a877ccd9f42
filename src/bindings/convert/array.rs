//! Reading a batch straight out of a numeric array, through the buffer protocol.

#![allow(unsafe_code, reason = "a strided buffer can only be read through its pointer")]

use std::fmt::Display;

use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::prelude::*;

use super::blanks::{Blank, Blanks, MixedBlanks};
use crate::bindings::faults::{BoardFault, CellName, Notation};
use crate::bindings::runtime::probing::attempt;
use crate::grid::{Cells, Shape};

/// An array of shape (n, 81) or (n, 9, 9).
pub struct Array {
    buffer: PyUntypedBuffer,
    /// The distance in bytes from a puzzle's first cell to each of its cells.
    offsets: [isize; 81],
    is_packed: bool,
    is_swapped: bool,
    readers: Readers,
}

/// The two ways to read a row, for one type of number.
struct Readers {
    plain: fn(&Array, usize, &mut Cells) -> bool,
    careful: fn(&Array, usize) -> Result<Cells, BoardFault>,
}

impl Readers {
    fn of<T: Number>() -> Self {
        Self { plain: Array::read_plain::<T>, careful: Array::read_carefully::<T> }
    }
}

impl Array {
    /// Returns `None` if `value` is not an array of a number type known here.
    pub fn open(value: &Bound<PyAny>) -> PyResult<Option<Self>> {
        let Some(buffer) = attempt(value.py(), PyUntypedBuffer::get(value))? else {
            return Ok(None);
        };
        let readers = match (ElementType::from_format(buffer.format()), buffer.item_size()) {
            _ if buffer.suboffsets().is_some() => return Ok(None),
            (ElementType::UnsignedInteger { .. }, 1) => Readers::of::<u8>(),
            (ElementType::UnsignedInteger { .. }, 2) => Readers::of::<u16>(),
            (ElementType::UnsignedInteger { .. }, 4) => Readers::of::<u32>(),
            (ElementType::UnsignedInteger { .. }, 8) => Readers::of::<u64>(),
            (ElementType::SignedInteger { .. }, 1) => Readers::of::<i8>(),
            (ElementType::SignedInteger { .. }, 2) => Readers::of::<i16>(),
            (ElementType::SignedInteger { .. }, 4) => Readers::of::<i32>(),
            (ElementType::SignedInteger { .. }, 8) => Readers::of::<i64>(),
            (ElementType::Float { .. }, 4) => Readers::of::<f32>(),
            (ElementType::Float { .. }, 8) => Readers::of::<f64>(),
            _ => return Ok(None),
        };
        let (down, across) = match (buffer.shape(), buffer.strides()) {
            ([_, 81], &[_, across]) => (9 * across, across),
            ([_, 9, 9], &[_, down, across]) => (down, across),
            ([0], _) => (0, 0),
            (shape, _) => return Err(BoardFault::BatchShape(shape.to_vec()).into()),
        };
        let foreign: &[u8] = if cfg!(target_endian = "little") { b">!" } else { b"<" };
        Ok(Some(Self {
            offsets: std::array::from_fn(|cell| {
                cell as isize / 9 * down + cell as isize % 9 * across
            }),
            is_packed: across == buffer.item_size() as isize && down == 9 * across,
            is_swapped: buffer
                .format()
                .to_bytes()
                .first()
                .is_some_and(|order| foreign.contains(order)),
            readers,
            buffer,
        }))
    }

    pub fn len(&self) -> usize {
        self.buffer.shape()[0]
    }

    /// Copies out one puzzle, and returns whether it held only the numbers 0 to 9. If not, `cells`
    /// is of no use. Being attached keeps Python code from writing to the array meanwhile.
    #[inline]
    pub fn plain_row(&self, _py: Python, index: usize, cells: &mut Cells) -> bool {
        (self.readers.plain)(self, index, cells)
    }

    /// Reads a row that is not plain: it has other blanks than 0, or a fault.
    pub fn other_row(&self, _py: Python, index: usize) -> Result<Cells, BoardFault> {
        (self.readers.careful)(self, index)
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

    #[inline(always)]
    fn values<T: Number>(&self, index: usize) -> [T; 81] {
        assert!(index < self.len());
        let first = self
            .buffer
            .buf_ptr()
            .cast::<T>()
            .wrapping_byte_offset(index as isize * self.buffer.strides()[0]);
        // SAFETY: the exporter keeps the memory that its shape and strides describe alive while the
        // buffer is held. `T` has the item's size, and any bits are a valid `T`. The values are
        // copied once and checked afterwards, so a racing write cannot slip past the check.
        let mut values: [T; 81] = unsafe {
            if self.is_packed {
                first.cast::<[T; 81]>().read_unaligned()
            } else {
                std::array::from_fn(|cell| first.byte_offset(self.offsets[cell]).read_unaligned())
            }
        };
        if self.is_swapped {
            values = values.map(T::swapped);
        }
        values
    }
}

trait Number: Copy + Display {
    fn swapped(self) -> Self;
    fn widened(self) -> f64;
    /// The value if it is a whole number from 0 to 9, and otherwise something larger.
    fn digit(self) -> u8;
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Number for $number {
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

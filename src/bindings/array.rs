//! Reading a batch straight out of a numeric array, through the buffer protocol.

#![allow(unsafe_code, reason = "a strided buffer can only be read through its pointer")]

use std::fmt::Display;

use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::prelude::*;

use super::faults::{CellName, Fault, Layout};
use crate::grid::{Cells, Shape};

type RowOutcome = Result<Cells, Fault>;

/// An array of shape (n, 81) or (n, 9, 9).
pub struct Array {
    buffer: PyUntypedBuffer,
    /// The distance in bytes from a puzzle's first cell to each of its cells.
    offsets: [isize; 81],
    is_packed: bool,
    is_swapped: bool,
    read_row: fn(&Self, usize) -> RowOutcome,
}

impl Array {
    /// Returns `None` if `value` is not an array of a number type known here.
    pub fn open(value: &Bound<PyAny>) -> PyResult<Option<Self>> {
        let Ok(buffer) = PyUntypedBuffer::get(value) else { return Ok(None) };
        let read_row = match (ElementType::from_format(buffer.format()), buffer.item_size()) {
            _ if buffer.suboffsets().is_some() => return Ok(None),
            (ElementType::UnsignedInteger { .. }, 1) => Self::read::<u8>,
            (ElementType::UnsignedInteger { .. }, 2) => Self::read::<u16>,
            (ElementType::UnsignedInteger { .. }, 4) => Self::read::<u32>,
            (ElementType::UnsignedInteger { .. }, 8) => Self::read::<u64>,
            (ElementType::SignedInteger { .. }, 1) => Self::read::<i8>,
            (ElementType::SignedInteger { .. }, 2) => Self::read::<i16>,
            (ElementType::SignedInteger { .. }, 4) => Self::read::<i32>,
            (ElementType::SignedInteger { .. }, 8) => Self::read::<i64>,
            (ElementType::Float { .. }, 4) => Self::read::<f32>,
            (ElementType::Float { .. }, 8) => Self::read::<f64>,
            _ => return Ok(None),
        };
        let (down, across) = match (buffer.shape(), buffer.strides()) {
            ([_, 81], &[_, across]) => (9 * across, across),
            ([_, 9, 9], &[_, down, across]) => (down, across),
            ([0], _) => (0, 0),
            (shape, _) => return Err(Fault::BatchShape(shape.to_vec()).into()),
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
            read_row,
            buffer,
        }))
    }

    pub fn len(&self) -> usize {
        self.buffer.shape()[0]
    }

    /// Copies out one puzzle. Being attached keeps Python code from writing to it meanwhile.
    #[inline]
    pub fn row(&self, _py: Python, index: usize) -> RowOutcome {
        (self.read_row)(self, index)
    }

    fn read<T: Number>(&self, index: usize) -> RowOutcome {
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
        let (mut cells, mut largest) = ([0; 81], 0);
        for (cell, value) in cells.iter_mut().zip(&values) {
            *cell = value.digit();
            largest = largest.max(*cell);
        }
        match (largest > 9).then(|| cells.iter().position(|&digit| digit > 9)).flatten() {
            Some(cell) => {
                let at = CellName { cell, shape: Shape::CLASSIC, layout: Layout::Drawn };
                Err(Fault::BadNumber { at, found: values[cell].to_string() })
            }
            None => Ok(cells),
        }
    }
}

trait Number: Copy + Display {
    fn swapped(self) -> Self;
    /// The value if it is a whole number from 0 to 9, and otherwise something larger.
    fn digit(self) -> u8;
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Number for $number {
            fn swapped(self) -> Self {
                Self::from_be_bytes(self.to_le_bytes())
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

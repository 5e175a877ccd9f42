//! The quick path for LeetCode's own form: nine lists of nine one-character strings.

#![allow(unsafe_code, reason = "borrowing list items spares 162 reference-count updates a call")]

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyList, PyString};
use pyo3::{Borrowed, ffi};

use crate::grid::{Cells, set_bits};
use crate::text;

const SLOTS: usize = 256;

/// The strings "." and "1" to "9", which CPython usually shares between all their uses.
struct Symbols {
    strings: [Py<PyString>; 10],
    /// The address and digit of each, hashed by address. A miss only means reading the string.
    by_address: [(usize, u8); SLOTS],
}

impl Symbols {
    #[inline]
    fn get(py: Python<'_>) -> &'static Self {
        static SYMBOLS: PyOnceLock<Symbols> = PyOnceLock::new();
        SYMBOLS.get_or_init(py, || {
            let strings = std::array::from_fn(|digit| {
                PyString::new(py, &text::to_line(&[digit as u8])).unbind()
            });
            let mut by_address = [(0, 0); SLOTS];
            for (digit, string) in (0..).zip(&strings) {
                let address = Py::<PyString>::as_ptr(string).addr();
                by_address[address / 16 % SLOTS] = (address, digit);
            }
            Self { strings, by_address }
        })
    }

    #[inline(always)]
    fn digit(&self, cell: Borrowed<PyAny>) -> Option<u8> {
        let address = cell.as_ptr().addr();
        let (known, digit) = self.by_address[address / 16 % SLOTS];
        if known == address { Some(digit) } else { read_string(cell) }
    }
}

/// Runs no Python code, so the list that lends `cell` cannot change meanwhile.
#[inline(never)]
fn read_string(cell: Borrowed<PyAny>) -> Option<u8> {
    if !cell.is_exact_instance_of::<PyString>() {
        return None;
    }
    // SAFETY: `cell` is a live string, and the index is within its length.
    let code = unsafe {
        (ffi::PyUnicode_GetLength(cell.as_ptr()) == 1)
            .then(|| ffi::PyUnicode_ReadChar(cell.as_ptr(), 0))
    };
    text::digit_for(char::from_u32(code?)?, 9)
}

/// A board in the native form, and the rows it was read from.
pub struct ListBoard<'py> {
    pub rows: [Bound<'py, PyList>; 9],
    pub cells: Cells,
}

impl<'py> ListBoard<'py> {
    /// Returns `None` for any other form, right or wrong: the general reader sorts those out.
    #[inline]
    pub fn read(board: &Bound<'py, PyAny>) -> Option<Self> {
        let (py, board) = (board.py(), board.cast_exact::<PyList>().ok()?);
        let rows: [_; 9] = with_nine_items(board, |items| {
            items.iter().all(|row| row.is_exact_instance_of::<PyList>()).then(|| {
                // SAFETY: each was just checked to be a list.
                std::array::from_fn(|row| unsafe {
                    items[row].to_owned().cast_into_unchecked::<PyList>()
                })
            })
        })?;
        let (symbols, mut cells) = (Symbols::get(py), [0; 81]);
        for (row, digits) in rows.iter().zip(cells.as_chunks_mut::<9>().0) {
            with_nine_items(row, |items| {
                digits.iter_mut().zip(items).try_for_each(|(digit, cell)| {
                    *digit = symbols.digit(cell)?;
                    Some(())
                })
            })?;
        }
        Some(Self { rows, cells })
    }

    /// Writes a solution's digits into the blanks.
    #[inline]
    pub fn fill(&self, solution: &Cells) -> PyResult<()> {
        let strings = &Symbols::get(self.rows[0].py()).strings;
        for (band, givens) in self.cells.as_chunks::<27>().0.iter().enumerate() {
            // One loop over a mask, since a test of each cell would mispredict.
            let blanks = givens
                .iter()
                .enumerate()
                .fold(0, |blanks, (cell, &digit)| blanks | u64::from(digit == 0) << cell);
            for cell in set_bits(blanks) {
                let cell = 27 * band + cell;
                set_item(&self.rows[cell / 9], cell % 9, &strings[usize::from(solution[cell])])?;
            }
        }
        Ok(())
    }
}

/// As PyO3's own, which is not inlined and then takes a twentieth of an easy solve.
#[inline(always)]
fn set_item(list: &Bound<PyList>, index: usize, item: &Py<PyString>) -> PyResult<()> {
    let item = item.clone_ref(list.py()).into_ptr();
    // SAFETY: the list is live. The call checks the index, and takes over the new reference.
    let status = unsafe { ffi::PyList_SetItem(list.as_ptr(), index as isize, item) };
    if status == 0 { Ok(()) } else { Err(PyErr::fetch(list.py())) }
}

/// Lends a list's items if there are nine. `read` must run no Python code.
#[inline(always)]
fn with_nine_items<'py, T>(
    list: &Bound<'py, PyList>,
    read: impl FnOnce([Borrowed<'_, 'py, PyAny>; 9]) -> Option<T>,
) -> Option<T> {
    with_critical_section(list, || {
        if list.len() != 9 {
            return None;
        }
        // SAFETY: the indexes are in range. The critical section (or the GIL) keeps other threads
        // from changing the list and `read` does not, so the items outlive the loan.
        read(std::array::from_fn(|index| unsafe {
            Borrowed::from_ptr(list.py(), ffi::PyList_GET_ITEM(list.as_ptr(), index as isize))
        }))
    })
}

//! The quick paths for lists and tuples of one-character strings, as on LeetCode, or of ints.

#![allow(unsafe_code, reason = "borrowing list items spares 162 reference-count updates a call")]

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};
use pyo3::{Borrowed, ffi};
use sudoku::grid::symbols;
use sudoku::grid::{Cells, set_bits};

use super::cells::Filling;
use crate::faults::Notation;

const SLOTS: usize = 256;

/// The strings "." and "1" to "9", or the ints 0 to 9, which CPython shares between their uses.
struct Symbols {
    filling: Filling,
    objects: [Py<PyAny>; 10],
    /// The address and digit of each, hashed by address.
    by_address: [(usize, u8); SLOTS],
}

impl Symbols {
    /// The strings, and then the ints.
    #[inline]
    fn get(py: Python<'_>) -> &'static [Self; 2] {
        static SYMBOLS: PyOnceLock<[Symbols; 2]> = PyOnceLock::new();
        SYMBOLS.get_or_init(py, || {
            let string = |digit| PyString::new(py, &symbols::to_line(&[digit])).into_any();
            let int = |digit| PyInt::new(py, digit).into_any();
            [Self::new(Filling::Strings, string), Self::new(Filling::Ints, int)]
        })
    }

    fn new<'py>(filling: Filling, symbol: impl Fn(u8) -> Bound<'py, PyAny>) -> Self {
        let objects = std::array::from_fn(|digit| symbol(digit as u8).unbind());
        let mut by_address = [(0, 0); SLOTS];
        for (digit, object) in (0..).zip(&objects) {
            let address = Py::<PyAny>::as_ptr(object).addr();
            by_address[address / 16 % SLOTS] = (address, digit);
        }
        Self { filling, objects, by_address }
    }

    /// A string that is not shared is still read. Such an int is left to the general reader.
    #[inline(always)]
    fn digit(&self, cell: Borrowed<PyAny>) -> Option<u8> {
        let address = cell.as_ptr().addr();
        match (self.by_address[address / 16 % SLOTS], self.filling) {
            ((known, digit), _) if known == address => Some(digit),
            (_, Filling::Strings) => read_string(cell),
            _ => None,
        }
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
    symbols::digit_for(char::from_u32(code?)?, 9)
}

/// A board in the native form, and the rows it was read from.
pub struct ListBoard<'py> {
    pub rows: [Bound<'py, PyList>; 9],
    pub cells: Cells,
    symbols: &'static Symbols,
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
        let is_of_ints =
            with_nine_items(&rows[0], |[first, ..]| Some(first.is_exact_instance_of::<PyInt>()))?;
        let (symbols, mut cells) = (&Symbols::get(py)[usize::from(is_of_ints)], [0; 81]);
        for (row, digits) in rows.iter().zip(cells.as_chunks_mut::<9>().0) {
            with_nine_items(row, |items| {
                digits.iter_mut().zip(items).try_for_each(|(digit, cell)| {
                    *digit = symbols.digit(cell)?;
                    Some(())
                })
            })?;
        }
        Some(Self { rows, cells, symbols })
    }

    /// The type of its cells.
    pub fn filling(&self) -> Filling {
        self.symbols.filling
    }

    /// Writes a solution's digits into the blanks.
    #[inline]
    pub fn fill(&self, solution: &Cells) -> PyResult<()> {
        let symbols = &self.symbols.objects;
        for (band, givens) in self.cells.as_chunks::<27>().0.iter().enumerate() {
            // One loop over a mask, since a test of each cell would mispredict.
            let blanks = givens
                .iter()
                .enumerate()
                .fold(0, |blanks, (cell, &digit)| blanks | u64::from(digit == 0) << cell);
            for cell in set_bits(blanks) {
                let cell = 27 * band + cell;
                set_item(&self.rows[cell / 9], cell % 9, &symbols[usize::from(solution[cell])])?;
            }
        }
        Ok(())
    }
}

/// The same cells in other plain sequences: one list or tuple of 81, or nine of nine.
#[inline(never)]
pub fn read_sequences(board: &Bound<PyAny>) -> Option<(Cells, Notation, Filling)> {
    // Copying a list's items is quicker than asking it for each.
    fn items<'py>(value: Borrowed<'_, 'py, PyAny>) -> Option<Bound<'py, PyTuple>> {
        match value.cast_exact::<PyList>() {
            Ok(list) => (list.len() <= 81).then(|| list.to_tuple()),
            Err(_) => Some(value.cast_exact::<PyTuple>().ok()?.to_owned()),
        }
    }
    let (board, mut cells) = (items(board.as_borrowed())?, [0; 81]);
    let (notation, parts) = match board.len() {
        81 => (Notation::Flat, vec![board]),
        9 => (Notation::Nested, board.iter_borrowed().map(items).collect::<Option<_>>()?),
        _ => return None,
    };
    let first = parts[0].iter_borrowed().next()?;
    let symbols = &Symbols::get(first.py())[usize::from(first.is_exact_instance_of::<PyInt>())];
    for (part, digits) in parts.iter().zip(cells.chunks_mut(81 / parts.len())) {
        if part.len() != digits.len() {
            return None;
        }
        for (digit, cell) in digits.iter_mut().zip(part.iter_borrowed()) {
            *digit = symbols.digit(cell)?;
        }
    }
    Some((cells, notation, symbols.filling))
}

/// As PyO3's own, which is not inlined and then takes a twentieth of an easy solve.
#[inline(always)]
fn set_item(list: &Bound<PyList>, index: usize, item: &Py<PyAny>) -> PyResult<()> {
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

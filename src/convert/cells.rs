//! Reading a puzzle's cells one Python object at a time, and checking that they go together.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyString};
use sudoku::grid::symbols;
use sudoku::grid::{Grid, Shape};

use super::blanks::{Blank, Blanks, MixedBlanks};
use crate::faults::{BoardFault, CellName, Notation, Refusal};
use crate::runtime::exit_guard;
use crate::runtime::probing::{attempt, describe};

/// How the caller wrote a puzzle, so that answers and messages can be written alike.
#[derive(Clone, Copy)]
pub struct BoardStyle {
    pub notation: Notation,
    pub filling: Filling,
    /// Whether the givens must be rewritten too, for a filled board to be of one type.
    pub is_mixed: bool,
}

/// The type that suits a board's new digits.
#[derive(Clone, Copy)]
pub enum Filling {
    Strings,
    Bytes,
    Ints,
}

impl BoardStyle {
    pub const DRAWN: Self =
        Self { notation: Notation::Drawn, filling: Filling::Strings, is_mixed: false };
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    String,
    Bytes,
    Int,
    Float,
    /// `None` or `pd.NA`, which say nothing of the board's type.
    Neutral,
}

enum Content {
    Digit(u8),
    Blank(Blank),
}

pub struct CellReader<'py> {
    shape: Shape,
    notation: Notation,
    /// Kept for the messages that can be worded only once all are seen.
    cells: Vec<Bound<'py, PyAny>>,
    digits: Vec<u8>,
    blanks: Blanks,
    /// Whether each [`Type`] has been seen.
    seen: [bool; 5],
    /// The first given, and its type.
    first_given: Option<(usize, Type)>,
    /// The first float outside an array. It passes only beside NaN, which makes floats of ints.
    loose_float: Option<usize>,
}

impl<'py> CellReader<'py> {
    pub fn new(shape: Shape, notation: Notation) -> Self {
        Self {
            shape,
            notation,
            cells: Vec::with_capacity(shape.cell_count()),
            digits: Vec::with_capacity(shape.cell_count()),
            blanks: Blanks::default(),
            seen: [false; 5],
            first_given: None,
            loose_float: None,
        }
    }

    pub fn read(&mut self, cell: Bound<'py, PyAny>, in_array: bool) -> Result<(), Refusal> {
        let index = self.digits.len();
        let Some((content, of_type)) = classify(&cell, self.shape.size(), in_array)? else {
            return Err(
                BoardFault::BadCell { at: self.name(index), found: describe(&cell)? }.into()
            );
        };
        match content {
            Content::Blank(blank) => {
                self.blanks.note(blank, index);
                self.digits.push(0);
            }
            Content::Digit(digit) => {
                let is_string = |of_type| matches!(of_type, Type::String | Type::Bytes);
                let (first, first_type) = *self.first_given.get_or_insert((index, of_type));
                if is_string(first_type) != is_string(of_type) {
                    return Err(Refusal::Fault(BoardFault::MixedGivens {
                        at: self.name(index),
                        found: describe(&cell)?,
                        first: self.name(first),
                        first_is_string: is_string(first_type),
                    }));
                }
                self.digits.push(digit);
            }
        }
        if of_type == Type::Float && !in_array {
            self.loose_float.get_or_insert(index);
        }
        self.seen[of_type as usize] = true;
        self.cells.push(cell);
        Ok(())
    }

    /// Takes a reader that has been given every cell.
    pub fn finish(self) -> Result<(Grid, BoardStyle), Refusal> {
        let found = |cell: usize| describe(&self.cells[cell]);
        if let Some(MixedBlanks { odd, usual }) = self.blanks.mixture() {
            let (at, found, usual) = (self.name(odd), found(odd)?, found(usual)?);
            return Err(BoardFault::MixedBlanks { at, found, usual }.into());
        }
        if let Some(cell) = self.loose_float.filter(|_| !self.blanks.has(Blank::Missing)) {
            return Err(BoardFault::BadCell { at: self.name(cell), found: found(cell)? }.into());
        }
        Ok((Grid::from_checked(self.shape, &self.digits), self.style()))
    }

    fn style(&self) -> BoardStyle {
        let [strings, bytes, ints, floats, _] = self.seen;
        let filling = match self.first_given {
            Some((_, Type::Bytes)) => Filling::Bytes,
            _ if strings => Filling::Strings,
            _ if bytes => Filling::Bytes,
            _ if ints || floats => Filling::Ints,
            _ => Filling::Strings,
        };
        let is_mixed = floats || u8::from(strings) + u8::from(bytes) + u8::from(ints) > 1;
        BoardStyle { notation: self.notation, filling, is_mixed }
    }

    fn name(&self, cell: usize) -> CellName {
        CellName { cell, shape: self.shape, notation: self.notation }
    }
}

/// Whether this is `pd.NA`. It is known by name, since pandas need not be installed.
pub fn is_pandas_na(value: &Bound<PyAny>) -> PyResult<bool> {
    Ok(value.get_type().name()? == "NAType")
}

/// Returns `None` for anything that is neither a digit of this size nor a blank.
fn classify(cell: &Bound<PyAny>, size: usize, in_array: bool) -> PyResult<Option<(Content, Type)>> {
    let (number, of_type) = if let Ok(text) = cell.cast::<PyString>() {
        (number_in(text.to_string_lossy().as_bytes(), size), Type::String)
    } else if cell.is_exact_instance_of::<PyInt>() {
        (integer(cell)?, Type::Int)
    } else if cell.is_none() {
        let blank = if in_array { Blank::Null } else { Blank::Plain };
        return Ok(Some((Content::Blank(blank), Type::Neutral)));
    } else if let Ok(bytes) = cell.cast::<PyBytes>() {
        (number_in(bytes.as_bytes(), size), Type::Bytes)
    } else if let Ok(float) = cell.cast::<PyFloat>() {
        (Some(float.value()), Type::Float)
    } else if cell.is_instance_of::<PyBool>() {
        return Ok(None);
    } else if cell.get_type().hasattr(intern!(cell.py(), "__index__"))? {
        // Before NumPy 2.3, its bools have an index too.
        if matches!(cell.get_type().name()?.to_str()?, "bool" | "bool_") {
            return Ok(None);
        }
        (integer(cell)?, Type::Int)
    } else if is_pandas_na(cell)? {
        return Ok(Some((Content::Blank(Blank::Missing), Type::Neutral)));
    } else {
        (other_real(cell)?, Type::Float)
    };
    let content = number.and_then(|number| match number as u8 {
        digit @ 1.. if f64::from(digit) == number && usize::from(digit) <= size => {
            Some(Content::Digit(digit))
        }
        _ => Blank::of_number(number).map(Content::Blank),
    });
    Ok(content.map(|content| (content, of_type)))
}

#[inline]
fn integer(cell: &Bound<PyAny>) -> PyResult<Option<f64>> {
    Ok(attempt(cell.py(), cell.extract::<i32>())?.map(f64::from))
}

/// Such as NumPy's `float32`, which is no `float`.
#[cold]
fn other_real(cell: &Bound<PyAny>) -> PyResult<Option<f64>> {
    let real = cell.py().import("numbers")?.getattr("Real")?.cast_into()?;
    if exit_guard::is_instance(cell, &real)? {
        attempt(cell.py(), cell.extract())
    } else {
        Ok(None)
    }
}

fn number_in(text: &[u8], size: usize) -> Option<f64> {
    match *text {
        [] => Some(0.0),
        [symbol] => symbols::digit_for(symbol.into(), size).map(f64::from),
        [b'-', b'1'] => Some(-1.0),
        [tens @ b'1'..=b'2', ones @ b'0'..=b'9'] => {
            Some(f64::from(10 * (tens - b'0') + (ones - b'0')))
        }
        _ => None,
    }
}

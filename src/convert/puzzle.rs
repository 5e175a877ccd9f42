//! Reading a puzzle argument in any form.

use pyo3::prelude::*;
use sudoku::grid::Cells;
use sudoku::puzzle::Puzzle;

use super::cells::BoardStyle;
use super::classes::{PyGrid, PyVariant};
use super::forms;
use crate::faults::{BoardFault, Refusal};

/// A puzzle, and how the caller wrote it.
pub fn read(value: &Bound<PyAny>) -> Result<(Puzzle, BoardStyle), Refusal> {
    match value.cast::<PyVariant>() {
        Ok(variant) => Ok((variant.get().puzzle.clone(), BoardStyle::DRAWN)),
        Err(_) => read_plain(value),
    }
}

fn read_plain(value: &Bound<PyAny>) -> Result<(Puzzle, BoardStyle), Refusal> {
    let (grid, style) = match value.cast::<PyGrid>() {
        Ok(grid) => (grid.get().grid.clone(), BoardStyle::DRAWN),
        Err(_) => forms::read(value, None)?,
    };
    Ok((grid.into(), style))
}

/// For the functions that know only classic puzzles.
pub fn read_classic(
    value: &Bound<PyAny>,
    function: &'static str,
) -> Result<(Cells, BoardStyle), Refusal> {
    PyVariant::refuse(value, function)?;
    let (puzzle, style) = read_plain(value)?;
    match puzzle.as_classic() {
        Some(&cells) => Ok((cells, style)),
        None => Err(BoardFault::NotClassic { function, size: puzzle.shape().size() }.into()),
    }
}

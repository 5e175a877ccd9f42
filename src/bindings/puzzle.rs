//! Reading a puzzle argument in any form.

use pyo3::prelude::*;

use super::cells::Style;
use super::faults::{Fault, Refusal};
use super::forms;
use super::grid::PyGrid;
use crate::grid::Cells;
use crate::puzzle::Puzzle;

/// A puzzle, and how the caller wrote it.
pub fn read(value: &Bound<PyAny>) -> Result<(Puzzle, Style), Refusal> {
    let (grid, style) = match value.cast::<PyGrid>() {
        Ok(grid) => (grid.get().grid.clone(), Style::DRAWN),
        Err(_) => forms::read(value, None)?,
    };
    Ok((grid.into(), style))
}

/// For the functions that know only classic puzzles.
pub fn read_classic(
    value: &Bound<PyAny>,
    function: &'static str,
) -> Result<(Cells, Style), Refusal> {
    let (puzzle, style) = read(value)?;
    match puzzle.as_classic() {
        Some(&cells) => Ok((cells, style)),
        None => Err(Fault::NotClassic { function, size: puzzle.shape().size() }.into()),
    }
}

//! The two classes that carry a puzzle across the boundary. Their Python methods are in `api`.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use sudoku::grid::Grid;
use sudoku::puzzle::Puzzle;

use crate::faults::BoardFault;

/// A Sudoku grid: immutable, hashable, and compared by its cells and box shape.
///
/// `puzzle` is text holding one puzzle, nested or flat sequences, an array or another Grid.
/// Sequences and arrays give their size by their shape. Text is 9x9 unless `box=(rows, cols)` is
/// passed. `grid[row, col]` is a digit, or 0 for a blank. A malformed puzzle raises BoardError.
#[pyclass(name = "Grid", module = "sudoku_dlx", frozen, mapping, eq, hash)]
pub struct PyGrid {
    pub grid: Grid,
    pub givens: Option<Grid>,
    /// The variant that this solves. It decides the picture, and nothing else.
    pub variant: Option<Py<PyVariant>>,
}

impl PyGrid {
    /// A grid that was worked out from a puzzle.
    pub fn solved_from(givens: Grid, grid: Grid) -> Self {
        Self { grid, givens: Some(givens), variant: None }
    }

    pub fn drawn_as(self, variant: Option<Py<PyVariant>>) -> Self {
        Self { variant, ..self }
    }

    /// Applies the same change to a grid and to its givens.
    pub fn map(&self, change: impl Fn(&Grid) -> Grid) -> Self {
        Self { grid: change(&self.grid), givens: self.givens.as_ref().map(change), variant: None }
    }
}

impl From<Grid> for PyGrid {
    fn from(grid: Grid) -> Self {
        Self { grid, givens: None, variant: None }
    }
}

impl PartialEq for PyGrid {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
    }
}

impl Hash for PyGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.grid.hash(state);
    }
}

/// The base of Variant, which the solvers read.
#[pyclass(name = "VariantCore", module = "sudoku_dlx._native", frozen, subclass)]
pub struct PyVariant {
    pub puzzle: Puzzle,
}

impl PyVariant {
    /// The value, if it is a variant.
    pub fn of(value: &Bound<PyAny>) -> Option<Py<Self>> {
        value.cast().ok().cloned().map(Bound::unbind)
    }

    /// Fails if the value is a variant, which `function` cannot take.
    pub fn refuse(value: &Bound<PyAny>, function: &str) -> Result<(), BoardFault> {
        if value.is_instance_of::<Self>() {
            Err(BoardFault::Variant { function: function.into() })
        } else {
            Ok(())
        }
    }
}

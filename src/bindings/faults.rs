//! What can be wrong with a puzzle that Python passes, as data.

use pyo3::PyErr;

use crate::grid::Shape;
use crate::text::ReadError;

/// How the caller wrote a puzzle, and so how messages point at its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// `board[2][4]`
    Nested,
    /// `board[22]`
    Flat,
    /// `r3c5`
    Drawn,
}

/// A cell of the caller's puzzle.
#[derive(Clone, Copy)]
pub struct CellName {
    pub cell: usize,
    pub shape: Shape,
    pub layout: Layout,
}

/// A list or array that `solve_sudoku` writes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Board,
    Row(usize),
}

/// A `found` string is the `repr` of the value at fault.
pub enum Fault {
    Text(ReadError),
    Missing,
    Number,
    WrongType { type_name: String },
    NotClassic { function: &'static str, size: usize },
    Variant { function: String },
    BoxDoesNotFit { size: usize },
    ArrayTooLarge { cells: usize },
    BatchShape(Vec<usize>),
    ItemCount { found: usize, shape: Shape },
    RowCount { found: usize, shape: Shape },
    RowLength { row: usize, found: usize, shape: Shape },
    NotARow { row: usize, found: String, shape: Shape },
    BadCell { at: CellName, found: String },
    BadNumber { at: CellName, found: String },
    MixedBlanks { at: CellName, found: String, usual: String },
    MixedGivens { at: CellName, found: String, first: CellName, first_is_string: bool },
    SharedRow { first: usize, second: usize },
    SharedMemory(Target),
    RowResized(usize),
    Immutable { target: Target, type_name: String },
    ReadOnly(Target),
    RowsAreItems,
}

impl Fault {
    /// Whether the value is the wrong kind of thing, rather than a malformed board.
    pub fn is_about_type(&self) -> bool {
        use Fault::{Immutable, ReadOnly, RowsAreItems, Variant, WrongType};
        matches!(
            self,
            WrongType { .. } | Variant { .. } | Immutable { .. } | ReadOnly(_) | RowsAreItems
        )
    }
}

/// Why a value gave no puzzle. A batch records a fault and goes on, with no exception made.
pub enum Refusal {
    Fault(Fault),
    /// Python code raised: the caller's own, or a signal handler.
    Raised(PyErr),
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<PyErr> for Refusal {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

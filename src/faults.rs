//! What can be wrong with a puzzle that Python passes, as data.

use pyo3::PyErr;
use reader::ReadError;
use sudoku::grid::Shape;

/// How the caller wrote a puzzle, and so how messages point at its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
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
    pub notation: Notation,
}

/// A list or array that `solve_sudoku` writes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WriteTarget {
    Board,
    Row(usize),
}

/// A `found` string is the `repr` of the value at fault.
pub enum BoardFault {
    Text(ReadError),
    Missing,
    Number,
    WrongType { type_name: String },
    NotClassic { function: &'static str, size: usize },
    Variant { function: String },
    BoxDoesNotFit { size: usize },
    ArrayTooLarge { cells: usize },
    BatchDimensions(Vec<usize>),
    ItemCount { found: usize, shape: Shape },
    RowCount { found: usize, shape: Shape },
    RowLength { row: usize, found: usize, shape: Shape },
    NotARow { row: usize, found: String, shape: Shape },
    BadCell { at: CellName, found: String },
    BadNumber { at: CellName, found: String },
    MixedBlanks { at: CellName, found: String, usual: String },
    MixedGivens { at: CellName, found: String, first: CellName, first_is_string: bool },
    SharedRow { first: usize, second: usize },
    SharedMemory(WriteTarget),
    RowResized(usize),
    Immutable { target: WriteTarget, type_name: String },
    ReadOnly(WriteTarget),
    RowsAreItems,
}

impl BoardFault {
    /// Whether the value is the wrong kind of thing, rather than a malformed board.
    pub fn is_about_type(&self) -> bool {
        use BoardFault::{Immutable, ReadOnly, RowsAreItems, Variant, WrongType};
        matches!(
            self,
            WrongType { .. } | Variant { .. } | Immutable { .. } | ReadOnly(_) | RowsAreItems
        )
    }
}

/// Why a value gave no puzzle. A batch records a fault and goes on, with no exception made.
pub enum Refusal {
    Fault(BoardFault),
    /// Python code raised: the caller's own, or a signal handler.
    Raised(PyErr),
}

impl From<BoardFault> for Refusal {
    fn from(fault: BoardFault) -> Self {
        Self::Fault(fault)
    }
}

impl From<PyErr> for Refusal {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

//! Every call from Rust back into the Python package.
//!
//! Exceptions are Python classes so that they can be subclassed and pickled, and `Grid` leaves
//! drawing to Python. Both are looked up when first needed, which keeps the import short.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::exit_guard;

/// A class or function of the package.
#[derive(Clone, Copy)]
pub enum Callback {
    BoardError,
    ConflictError,
    MultipleSolutionsError,
    UnsolvableError,
    GridHtml,
    GridSvg,
    GridText,
    Array,
}

impl Callback {
    pub fn call<'py>(
        self,
        py: Python<'py>,
        arguments: impl IntoPyObject<'py, Target = PyTuple>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (module, name) = match self {
            Self::BoardError => ("sudoku_dlx._core.errors", "BoardError"),
            Self::ConflictError => ("sudoku_dlx._core.errors", "conflict_error"),
            Self::MultipleSolutionsError => ("sudoku_dlx._core.errors", "MultipleSolutionsError"),
            Self::UnsolvableError => ("sudoku_dlx._core.errors", "UnsolvableError"),
            Self::GridHtml => ("sudoku_dlx._display.html", "grid_html"),
            Self::GridSvg => ("sudoku_dlx._display.svg", "grid_svg"),
            Self::GridText => ("sudoku_dlx._display.text", "grid_text"),
            Self::Array => ("sudoku_dlx._core.arrays", "array_of"),
        };
        exit_guard::call(&py.import(module)?.getattr(name)?, arguments)
    }

    /// Makes an exception. The outer error is whatever interrupted that, and must not be dropped.
    pub fn exception<'py>(
        self,
        py: Python<'py>,
        arguments: impl IntoPyObject<'py, Target = PyTuple>,
    ) -> PyResult<PyErr> {
        self.call(py, arguments).map(PyErr::from_value)
    }
}

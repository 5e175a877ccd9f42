//! The methods of `Grid`.

use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyTuple, PyType};
use reader::AddedRules;
use sudoku::grid::symbols;
use sudoku::grid::{Grid, Shape};

use crate::convert::classes::{PyGrid, PyVariant};
use crate::convert::{arguments, errors, forms};
use crate::faults::{BoardFault, Refusal};
use crate::runtime::package::Callback;
use crate::runtime::probing::{attempt, describe};
use crate::wording;

const PICKLE_VERSION: u32 = 1;

#[pymethods]
impl PyGrid {
    #[new]
    #[pyo3(signature = (puzzle, *, r#box = None))]
    pub fn new(puzzle: &Bound<PyAny>, r#box: Option<&Bound<PyAny>>) -> PyResult<Self> {
        Ok(read(puzzle, arguments::shape(r#box)?, AddedRules::NONE)?)
    }

    /// The number of rows, which is also the largest digit.
    #[getter]
    fn size(&self) -> usize {
        self.grid.shape().size()
    }

    /// The (rows, cols) of one box.
    #[getter(r#box)]
    fn box_shape(&self) -> (usize, usize) {
        (self.grid.shape().box_rows(), self.grid.shape().box_cols())
    }

    /// The puzzle that this solution came from, or else this grid itself.
    #[getter]
    fn givens<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        match &this.get().givens {
            Some(givens) => Bound::new(this.py(), Self::from(givens.clone())),
            None => Ok(this.clone()),
        }
    }

    #[getter]
    fn _variant(&self) -> Option<&Py<PyVariant>> {
        self.variant.as_ref()
    }

    fn __getitem__(&self, row_col: &Bound<PyAny>) -> PyResult<u8> {
        let Some((row, col)) = attempt(row_col.py(), row_col.extract::<(i128, i128)>())? else {
            return Err(PyTypeError::new_err(format!(
                "index a Grid as grid[row, col], not with {}",
                describe(row_col)?
            )));
        };
        let size = self.size() as i128;
        if !(-size..size).contains(&row) || !(-size..size).contains(&col) {
            return Err(PyIndexError::new_err(format!(
                "grid[{row}, {col}] is outside a {size}x{size} grid"
            )));
        }
        Ok(self.grid.cells()[(row.rem_euclid(size) * size + col.rem_euclid(size)) as usize])
    }

    /// Return one character for each cell: "." for a blank, then 1-9, then letters.
    fn to_line(&self) -> String {
        symbols::to_line(self.grid.cells())
    }

    /// Return new lists of one-character strings, as LeetCode has them.
    fn to_board(&self) -> Vec<Vec<char>> {
        self.grid
            .cells()
            .chunks(self.size())
            .map(|row| symbols::to_line(row).chars().collect())
            .collect()
    }

    /// Return a picture as SVG. With `candidates`, blanks show the digits that their peers allow.
    #[pyo3(signature = (*, candidates = false))]
    fn to_svg<'py>(this: &Bound<'py, Self>, candidates: bool) -> PyResult<Bound<'py, PyAny>> {
        Callback::GridSvg.call(this.py(), (this, candidates))
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::to_svg(this, false)
    }

    // An untrusted notebook shows no SVG output, but does show an image within HTML.
    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Callback::GridHtml.call(this.py(), (this,))
    }

    fn __str__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Callback::GridText.call(this.py(), (this,))
    }

    fn __repr__(&self) -> String {
        let shape =
            if self.size() == 9 { String::new() } else { format!(", box={:?}", self.box_shape()) };
        format!("Grid('{}'{shape})", self.to_line())
    }

    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let arguments =
            (PyByteArray::new(py, self.grid.cells()), (self.size(), self.size()), dtype, copy);
        Callback::Array.call(py, arguments)
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let (grid, bytes) = (this.get(), |grid: &Grid| PyBytes::new(this.py(), grid.cells()));
        let (shape, cells, givens) =
            (grid.box_shape(), bytes(&grid.grid), grid.givens.as_ref().map(bytes));
        let state = match &grid.variant {
            Some(variant) => {
                (PICKLE_VERSION, shape, cells, givens, variant).into_pyobject(this.py())
            }
            None => (PICKLE_VERSION, shape, cells, givens).into_pyobject(this.py()),
        }?;
        Ok((this.get_type().getattr("_unpickle")?, state))
    }

    // Stored pickles name this method and rely on its arguments.
    #[classmethod]
    #[pyo3(signature = (version, r#box, cells, givens, variant = None))]
    fn _unpickle(
        _class: &Bound<PyType>,
        version: u32,
        r#box: (usize, usize),
        cells: &[u8],
        givens: Option<&[u8]>,
        variant: Option<Py<PyVariant>>,
    ) -> PyResult<Self> {
        let fits =
            |shape: &Shape| variant.as_ref().is_none_or(|it| it.get().puzzle.shape() == *shape);
        let shape = Shape::new(r#box.0, r#box.1).filter(|it| version == PICKLE_VERSION && fits(it));
        let read = |cells| {
            let grid = shape.and_then(|shape| Grid::new(shape, cells));
            grid.ok_or_else(|| {
                PyValueError::new_err("this pickled Grid is damaged, or from a newer sudoku-dlx")
            })
        };
        Ok(Self { grid: read(cells)?, givens: givens.map(read).transpose()?, variant })
    }
}

/// Return a copy of `grid` that was worked out from `givens`, under a variant's rules if any.
#[pyfunction]
#[pyo3(signature = (givens, grid, variant = None))]
pub fn solved_from(
    givens: &PyGrid,
    grid: &PyGrid,
    variant: Option<Py<PyVariant>>,
) -> PyResult<PyGrid> {
    if givens.grid.shape() != grid.grid.shape() {
        return Err(BoardFault::BoxDoesNotFit { size: grid.size() }.into());
    }
    Ok(PyGrid::solved_from(givens.grid.clone(), grid.grid.clone()).drawn_as(variant))
}

/// Return the grid with no digits, which is 9x9 unless `box` is given.
#[pyfunction]
pub fn empty_grid(r#box: Option<&Bound<PyAny>>) -> PyResult<PyGrid> {
    Ok(Grid::empty(arguments::shape(r#box)?.unwrap_or(Shape::CLASSIC)).into())
}

/// Return a player's board, which must have the shape of `givens`.
#[pyfunction]
pub fn filled_grid(filled: &Bound<PyAny>, givens: &PyGrid) -> PyResult<PyGrid> {
    read(filled, Some(givens.grid.shape()), AddedRules::Any).map_err(|refusal| match refusal {
        Refusal::Fault(fault) => {
            errors::fault_error(&fault, wording::puzzles::fault_in_filled(&fault, givens.size()))
        }
        Refusal::Raised(error) => error,
    })
}

/// The givens of a variant, whose text may have any title.
#[pyfunction]
pub fn givens_grid(puzzle: &Bound<PyAny>, r#box: Option<&Bound<PyAny>>) -> PyResult<PyGrid> {
    Ok(read(puzzle, arguments::shape(r#box)?, AddedRules::Any)?)
}

fn read(puzzle: &Bound<PyAny>, shape: Option<Shape>, added: AddedRules) -> Result<PyGrid, Refusal> {
    let Ok(other) = puzzle.cast::<PyGrid>().map(Bound::get) else {
        PyVariant::refuse(puzzle, "Grid")?;
        return Ok(forms::read_adding(puzzle, shape, added)?.0.into());
    };
    let (shape, size) = (shape.unwrap_or(other.grid.shape()), other.size());
    if shape.size() != size {
        return Err(BoardFault::BoxDoesNotFit { size }.into());
    }
    Ok(other.map(|grid| Grid::from_checked(shape, grid.cells())))
}

//! Cells, units, digit sets, candidates and singles.
//!
//! Cells are numbered row by row from 0. A cell holds a digit from 1 to the grid's size, or 0 when
//! it is blank. A *unit* is a row, column or box, and a cell's *peers* share a unit with it. A
//! *candidate* is a digit that a blank cell may still take.

mod candidates;
pub mod classic;
mod sets;
mod shape;
pub mod symbols;
mod totals;

pub use candidates::{Candidates, Draft, Tally, UnitDigits};
pub use sets::{CellSet, DigitSet, set_bits};
pub use shape::{Geometry, Shape, Unit, UnitKind};
pub use totals::combinations;

/// The cells of a 9x9 grid.
pub type Cells = [u8; 81];

/// Digits and a shape, with no rules. The digits are in range, but they may clash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    cells: Box<[u8]>,
}

impl Grid {
    /// Returns `None` unless there is one value for each cell, none above the size.
    pub fn new(shape: Shape, cells: &[u8]) -> Option<Self> {
        let fits = cells.len() == shape.cell_count()
            && cells.iter().all(|&digit| usize::from(digit) <= shape.size());
        fits.then(|| Self::from_checked(shape, cells))
    }

    /// For cells that the caller has made or already checked.
    #[inline]
    pub fn from_checked(shape: Shape, cells: &[u8]) -> Self {
        debug_assert_eq!(cells.len(), shape.cell_count());
        Self { shape, cells: cells.into() }
    }

    /// The grid with no digits.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, cells: vec![0; shape.cell_count()].into() }
    }

    /// The shape of the boxes, and so the size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether it has no blank.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.cells.iter().fold(u8::MAX, |least, &digit| least.min(digit)) != 0
    }

    /// Whether some cells have every digit that it has.
    pub fn is_kept_by(&self, cells: &[u8]) -> bool {
        self.cells.len() == cells.len() && is_kept(&self.cells, cells)
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }
}

/// Whether some cells have every digit of some givens.
pub fn is_kept(givens: &[u8], cells: &[u8]) -> bool {
    givens.iter().zip(cells).all(|(&given, &digit)| given == 0 || given == digit)
}

impl From<Cells> for Grid {
    fn from(cells: Cells) -> Self {
        Self::from_checked(Shape::CLASSIC, &cells)
    }
}

//! Cells, digit sets, units and box shapes: plain data.
//!
//! Cells are numbered row by row from 0. A cell holds a digit from 1 to the grid's size, or 0 when
//! it is blank. A *unit* is a row, column or box, and a cell's *peers* share a unit with it.

mod digits;
mod shape;

pub use digits::DigitSet;
pub use shape::{Shape, Unit, UnitKind};

/// The cells of a 9x9 grid.
pub type Cells = [u8; 81];

/// A grid of any shape. Its digits are in range, but they may clash.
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

    /// For cells that this crate has made or already checked.
    pub(crate) fn from_checked(shape: Shape, cells: &[u8]) -> Self {
        debug_assert_eq!(cells.len(), shape.cell_count());
        Self { shape, cells: cells.into() }
    }

    /// The shape of the boxes, and so the size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The cells, if this is a 9x9 grid.
    pub fn classic(&self) -> Option<&Cells> {
        self.cells().try_into().ok()
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = bits.trailing_zeros() as usize;
        (bits != 0).then(|| {
            bits &= bits - 1;
            position
        })
    })
}

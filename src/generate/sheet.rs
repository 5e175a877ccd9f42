//! A grid being filled or emptied, which knows the digits of each unit.

use crate::grid::{DigitSet, Grid, Shape};

#[derive(Clone)]
pub struct Sheet {
    pub shape: Shape,
    cells: Vec<u8>,
    /// Each cell's row, column and box, as indexes into `held`.
    units: Vec<[u8; 3]>,
    held: [DigitSet; 256],
}

impl Sheet {
    pub fn empty(shape: Shape) -> Self {
        let size = shape.size();
        let units = (0..size).flat_map(|row| {
            (0..size).map(move |col| {
                [row, size + col, 2 * size + shape.box_at(row, col)].map(|unit| unit as u8)
            })
        });
        Self {
            shape,
            cells: vec![0; shape.cell_count()],
            units: units.collect(),
            held: [DigitSet::EMPTY; 256],
        }
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub fn to_grid(&self) -> Grid {
        Grid::from_checked(self.shape, &self.cells)
    }

    /// Writes a digit that does not clash, or a blank.
    #[inline]
    pub fn set(&mut self, cell: usize, digit: u8) {
        let old = std::mem::replace(&mut self.cells[cell], digit);
        for unit in self.units[cell] {
            let held = &mut self.held[usize::from(unit)];
            *held = (*held - DigitSet::of(old)) | DigitSet::of(digit);
        }
    }

    /// The digits that a blank cell's units lack.
    #[inline]
    pub fn candidates(&self, cell: usize) -> DigitSet {
        let [row, col, boxed] = self.units[cell].map(|unit| self.held[usize::from(unit)]);
        DigitSet::up_to(self.shape.size()) - (row | col | boxed)
    }
}

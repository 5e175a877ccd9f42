//! The units of the 9x9 grid as sets of cells, worked out while compiling.

use super::{CellSet, Shape, Unit};

const SHAPE: Shape = Shape::CLASSIC;

/// The digits of a 9x9 grid.
pub const DIGITS: std::ops::RangeInclusive<u8> = 1..=9;

static UNIT_CELLS: [CellSet; 27] = {
    let (mut sets, mut index) = ([CellSet::EMPTY; 27], 0);
    while index < 27 * 9 {
        let cell = SHAPE.cell_at(SHAPE.unit_numbered(index / 9), index % 9);
        sets[index / 9] = CellSet::from_bits(sets[index / 9].bits() | 1 << cell);
        index += 1;
    }
    sets
};

static PEERS: [CellSet; 81] = {
    let (mut sets, mut cell) = ([CellSet::EMPTY; 81], 0);
    while cell < 81 {
        let [row, col, boxed] = SHAPE.units_of(cell);
        let around = cells_of(row).bits() | cells_of(col).bits() | cells_of(boxed).bits();
        sets[cell] = CellSet::from_bits(around & !(1 << cell));
        cell += 1;
    }
    sets
};

/// The row, column and box that hold a cell.
#[inline]
pub const fn units_of(cell: usize) -> [Unit; 3] {
    SHAPE.units_of(cell)
}

/// The cells of a unit.
#[inline]
pub const fn cells_of(unit: Unit) -> CellSet {
    UNIT_CELLS[SHAPE.number_of(unit)]
}

/// The cells that share a unit with this one.
#[inline]
pub const fn peers(cell: usize) -> CellSet {
    PEERS[cell]
}

/// The cells that are peers of all of `cells`.
#[inline]
pub fn seeing_all(cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::ALL, |seeing, cell| seeing & peers(cell))
}

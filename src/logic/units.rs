//! The geometry of the 9x9 grid, as tables. Digits count from 0 throughout `logic`.
//!
//! A *candidate* is a digit in a cell. A *group* is nine candidates of which exactly one is true:
//! the digits of a cell, or the places for a digit in a unit. Most techniques treat both alike.

use crate::grid::{Shape, set_bits};

/// Rows are 0 to 8, columns 9 to 17 and boxes 18 to 26.
pub type UnitId = usize;
pub const LINES: std::ops::Range<UnitId> = 0..18;
pub const BOXES: std::ops::Range<UnitId> = 18..27;

/// Boxes first, where a pattern is easier to see.
pub fn all_units() -> impl Iterator<Item = UnitId> {
    BOXES.chain(LINES)
}

/// A set of cells, one bit each.
pub type CellSet = u128;

pub fn cells_in(set: CellSet) -> impl Iterator<Item = usize> {
    set_bits(set as u64).chain(set_bits((set >> 64) as u64).map(|cell| cell + 64))
}

/// The members of a set of digits or places.
pub fn bits(mask: u16) -> impl Iterator<Item = usize> {
    set_bits(mask.into())
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate(u16);

impl Candidate {
    pub(super) const COUNT: usize = 729;

    pub(super) const fn new(cell: usize, digit: usize) -> Self {
        Self((9 * cell + digit) as u16)
    }

    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell, from 0.
    pub const fn cell(self) -> usize {
        self.index() / 9
    }

    /// The digit, from 0.
    pub const fn digit(self) -> usize {
        self.index() % 9
    }

    /// Its groups, its cell's first, each with its own bit in that group's mask.
    #[inline]
    pub(super) fn groups(self) -> [(Group, u16); 4] {
        TABLES.groups[self.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group(u16);

impl Group {
    pub const COUNT: usize = 324;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    pub const fn of_cell(cell: usize) -> Self {
        Self(cell as u16)
    }

    pub const fn of_unit(unit: UnitId, digit: usize) -> Self {
        Self((81 + 9 * unit + digit) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The unit, unless this is a cell's group.
    pub fn unit(self) -> Option<UnitId> {
        self.index().checked_sub(81).map(|index| index / 9)
    }

    /// The candidates at the set bits of `mask`.
    #[inline]
    pub fn members(self, mask: u16) -> impl Iterator<Item = Candidate> {
        bits(mask).map(move |place| TABLES.members[self.index()][place])
    }
}

/// The row, column and box of a cell.
pub const fn units_of(cell: usize) -> [UnitId; 3] {
    let [row, col, boxed] = Shape::CLASSIC.unit_indexes(cell);
    [row, 9 + col, 18 + boxed]
}

/// The cell at a place in a unit, in reading order.
pub fn cell_at(unit: UnitId, place: usize) -> usize {
    TABLES.members[Group::of_unit(unit, 0).index()][place].cell()
}

/// The cells at some places in a unit. Bits past the ninth stand for no cell.
pub fn cells_at(unit: UnitId, places: u16) -> CellSet {
    bits(places & 0x1FF).fold(0, |cells, place| cells | 1 << cell_at(unit, place))
}

pub fn unit_cells(unit: UnitId) -> CellSet {
    TABLES.unit_cells[unit]
}

/// The cells that are peers of all of `cells`.
pub fn seeing_all(cells: CellSet) -> CellSet {
    cells_in(cells).fold(!0, |seeing, cell| seeing & TABLES.peers[cell])
}

struct Tables {
    groups: [[(Group, u16); 4]; Candidate::COUNT],
    members: [[Candidate; 9]; Group::COUNT],
    unit_cells: [CellSet; 27],
    peers: [CellSet; 81],
}

static TABLES: Tables = {
    let mut tables = Tables {
        groups: [[(Group(0), 0); 4]; Candidate::COUNT],
        members: [[Candidate(0); 9]; Group::COUNT],
        unit_cells: [0; 27],
        peers: [0; 81],
    };
    let mut index = 0;
    while index < Candidate::COUNT {
        let (cell, digit) = (index / 9, index % 9);
        let (units, row, col) = (units_of(cell), cell / 9, cell % 9);
        let places = [digit, col, row, row % 3 * 3 + col % 3];
        let mut kind = 0;
        while kind < 4 {
            let mut group = Group::of_cell(cell);
            if kind > 0 {
                group = Group::of_unit(units[kind - 1], digit);
                tables.unit_cells[units[kind - 1]] |= 1 << cell;
            }
            tables.groups[index][kind] = (group, 1 << places[kind]);
            tables.members[group.index()][places[kind]] = Candidate::from_index(index);
            kind += 1;
        }
        index += 1;
    }
    let mut cell = 0;
    while cell < 81 {
        let ([row, col, boxed], units) = (units_of(cell), &tables.unit_cells);
        tables.peers[cell] = (units[row] | units[col] | units[boxed]) & !(1 << cell);
        cell += 1;
    }
    tables
};

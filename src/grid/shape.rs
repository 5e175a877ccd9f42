//! Box shapes, and the units they divide a grid into.

/// The rows and columns of one box. A grid's side is their product.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_cols: u8,
}

/// The three kinds of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    /// Numbered from the top.
    Row,
    /// Numbered from the left.
    Column,
    /// Numbered in reading order.
    Box,
}

/// A row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// Which of the three it is.
    pub kind: UnitKind,
    /// Its number among those of its kind, from 0.
    pub index: usize,
}

impl UnitKind {
    /// Every kind, in the order [`Shape::unit_indexes`] uses.
    pub const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Box];

    /// The kind's name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
        }
    }
}

impl Shape {
    /// The 9x9 grid.
    pub const CLASSIC: Self = Self { box_rows: 3, box_cols: 3 };

    /// The side of the largest grid.
    pub const MAX_SIZE: usize = 25;

    /// Returns `None` unless both sides are at least 2 and the grid is at most [`Self::MAX_SIZE`].
    pub fn new(box_rows: usize, box_cols: usize) -> Option<Self> {
        let fits = box_rows.min(box_cols) >= 2 && box_rows.checked_mul(box_cols)? <= Self::MAX_SIZE;
        fits.then_some(Self { box_rows: box_rows as u8, box_cols: box_cols as u8 })
    }

    /// The shapes that a grid's size implies.
    pub fn usual() -> impl Iterator<Item = Self> {
        [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4), (5, 5)]
            .into_iter()
            .map(|(box_rows, box_cols)| Self { box_rows, box_cols })
    }

    /// The usual shape of a grid with this side.
    pub fn for_size(size: usize) -> Option<Self> {
        Self::usual().find(|shape| shape.size() == size)
    }

    /// The usual shape of a grid with this many cells.
    pub fn for_cell_count(count: usize) -> Option<Self> {
        Self::usual().find(|shape| shape.cell_count() == count)
    }

    /// The height of a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The width of a box.
    pub const fn box_cols(self) -> usize {
        self.box_cols as usize
    }

    /// The grid's side, which is also its largest digit.
    pub const fn size(self) -> usize {
        self.box_rows() * self.box_cols()
    }

    /// The number of cells in the grid.
    pub const fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// The row, column and box that hold a cell.
    #[inline]
    pub const fn unit_indexes(self, cell: usize) -> [usize; 3] {
        let (row, col) = (cell / self.size(), cell % self.size());
        [row, col, self.box_at(row, col)]
    }

    /// The box that holds a position.
    #[inline]
    pub const fn box_at(self, row: usize, col: usize) -> usize {
        row / self.box_rows() * self.box_rows() + col / self.box_cols()
    }

    /// Every row, then every column, then every box.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        UnitKind::ALL
            .into_iter()
            .flat_map(move |kind| (0..self.size()).map(move |index| Unit { kind, index }))
    }

    /// The cells of a unit, in reading order.
    pub fn cells_of(self, unit: Unit) -> impl Iterator<Item = usize> + Clone {
        let (size, rows, cols) = (self.size(), self.box_rows(), self.box_cols());
        (0..size).map(move |place| match unit.kind {
            UnitKind::Row => unit.index * size + place,
            UnitKind::Column => place * size + unit.index,
            UnitKind::Box => {
                let (top, left) = (unit.index / rows * rows, unit.index % rows * cols);
                (top + place / cols) * size + left + place % cols
            }
        })
    }
}

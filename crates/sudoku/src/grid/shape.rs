//! Box shapes, and the units they divide a grid into. Every table of geometry is made from these.

use std::sync::OnceLock;

/// The rows and columns of one box. A grid's side is their product.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_cols: u8,
}

/// The three kinds of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    index: u8,
}

impl UnitKind {
    /// Every kind, in the order of [`Shape::units_of`].
    pub const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Box];
}

impl Unit {
    /// `index` counts from 0.
    #[inline]
    pub const fn new(kind: UnitKind, index: usize) -> Self {
        Self { kind, index: index as u8 }
    }

    /// Its number among those of its kind, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// Whether it is a box rather than a line.
    #[inline]
    pub const fn is_box(self) -> bool {
        matches!(self.kind, UnitKind::Box)
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl Shape {
    /// The 9x9 grid.
    pub const CLASSIC: Self = Self { box_rows: 3, box_cols: 3 };

    /// The side of the largest grid.
    pub const MAX_SIZE: usize = 25;

    /// Sides that no box divides. Such a grid has its rows for boxes, so that it can be a jigsaw.
    const PRIME_SIZES: [usize; 7] = [5, 7, 11, 13, 17, 19, 23];

    /// Returns `None` unless the grid is at most [`Self::MAX_SIZE`], and both sides are at least 2
    /// or the box is a row of prime length.
    pub fn new(box_rows: usize, box_cols: usize) -> Option<Self> {
        let is_row = box_rows == 1 && Self::PRIME_SIZES.contains(&box_cols);
        let fits = (box_rows.min(box_cols) >= 2 || is_row)
            && box_rows.checked_mul(box_cols)? <= Self::MAX_SIZE;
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

    /// What the digits of a row add up to.
    pub const fn house_total(self) -> usize {
        self.size() * (self.size() + 1) / 2
    }

    /// Whether some lists hold every cell just once between them.
    pub fn is_tiled_by<'a>(self, lists: impl Iterator<Item = &'a [usize]>) -> bool {
        let mut cells: Vec<_> = lists.flatten().copied().collect();
        cells.sort_unstable();
        cells.into_iter().eq(0..self.cell_count())
    }

    /// A cell's row and column.
    #[inline]
    pub const fn position(self, cell: usize) -> (usize, usize) {
        (cell / self.size(), cell % self.size())
    }

    /// The row, column and box that hold a position.
    #[inline]
    pub const fn units_at(self, row: usize, col: usize) -> [Unit; 3] {
        let boxed = row / self.box_rows() * self.box_rows() + col / self.box_cols();
        [
            Unit::new(UnitKind::Row, row),
            Unit::new(UnitKind::Column, col),
            Unit::new(UnitKind::Box, boxed),
        ]
    }

    /// The row, column and box that hold a cell.
    #[inline]
    pub const fn units_of(self, cell: usize) -> [Unit; 3] {
        let (row, col) = self.position(cell);
        self.units_at(row, col)
    }

    /// Every row, then every column, then every box.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        UnitKind::ALL.into_iter().flat_map(move |kind| self.units_of_kind(kind))
    }

    /// Every row, every column or every box.
    pub fn units_of_kind(self, kind: UnitKind) -> impl Iterator<Item = Unit> + Clone {
        (0..self.size()).map(move |index| Unit::new(kind, index))
    }

    /// Where a unit comes in [`Self::units`].
    #[inline]
    pub const fn number_of(self, unit: Unit) -> usize {
        unit.kind as usize * self.size() + unit.index()
    }

    /// The unit with this [number](Self::number_of).
    #[inline]
    pub const fn unit_numbered(self, number: usize) -> Unit {
        Unit::new(UnitKind::ALL[number / self.size()], number % self.size())
    }

    /// The cell at a place in a unit. Places count from 0, in reading order.
    pub const fn cell_at(self, unit: Unit, place: usize) -> usize {
        let (index, rows, cols) = (unit.index(), self.box_rows(), self.box_cols());
        let (row, col) = match unit.kind {
            UnitKind::Row => (index, place),
            UnitKind::Column => (place, index),
            UnitKind::Box => {
                (index / rows * rows + place / cols, index % rows * cols + place % cols)
            }
        };
        row * self.size() + col
    }

    /// This shape's tables, which are made on first use.
    pub fn geometry(self) -> &'static Geometry {
        const SIDES: usize = Shape::MAX_SIZE + 1;
        static MADE: [[OnceLock<Geometry>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        MADE[self.box_rows()][self.box_cols()].get_or_init(|| Geometry::new(self))
    }
}

/// A shape's units as tables, which spare loops a division at every step.
#[derive(Debug)]
pub struct Geometry {
    shape: Shape,
    units: Vec<[Unit; 3]>,
    /// The cells of each unit, end to end.
    cells: Vec<u16>,
}

impl Geometry {
    fn new(shape: Shape) -> Self {
        let cells_of = |unit| (0..shape.size()).map(move |place| shape.cell_at(unit, place) as u16);
        Self {
            shape,
            units: (0..shape.cell_count()).map(|cell| shape.units_of(cell)).collect(),
            cells: shape.units().flat_map(cells_of).collect(),
        }
    }

    /// The shape that these tables are for.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The row, column and box that hold a cell.
    #[inline]
    pub fn units_of(&self, cell: usize) -> [Unit; 3] {
        self.units[cell]
    }

    /// The cells of a unit, in reading order.
    #[inline]
    pub fn cells_of(&self, unit: Unit) -> impl Iterator<Item = usize> + Clone {
        let size = self.shape.size();
        self.cells[self.shape.number_of(unit) * size..][..size].iter().map(|&cell| cell.into())
    }
}

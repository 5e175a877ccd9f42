//! The digits that a cell's peers leave it, and the singles that follow.

use super::{DigitSet, Geometry, Grid, Shape, Unit};

/// The digits that each row, column and box holds.
#[derive(Clone)]
pub struct UnitDigits([[DigitSet; Shape::MAX_SIZE]; 3]);

impl UnitDigits {
    /// Collects the digits of every unit. Also says whether none of them repeats.
    #[inline(always)]
    pub fn collect(shape: Shape, cells: &[u8]) -> (Self, bool) {
        let mut held = Self([[DigitSet::EMPTY; Shape::MAX_SIZE]; 3]);
        let weight = |set: DigitSet| u64::from(set.bits());
        let ([rows, cols, boxes], mut given_weight) = (&mut held.0, 0);
        for (row, digits) in cells.chunks_exact(shape.size()).take(shape.size()).enumerate() {
            // A few cells at a time, since each update of a set waits for the one before.
            for first in (0..shape.box_rows()).map(|stack| stack * shape.box_cols()) {
                let mut in_box = DigitSet::EMPTY;
                for (col, &digit) in (first..).zip(&digits[first..][..shape.box_cols()]) {
                    in_box |= DigitSet::of(digit);
                    cols[col] |= DigitSet::of(digit);
                    given_weight += weight(DigitSet::of(digit));
                }
                rows[row] |= in_box;
                boxes[shape.units_at(row, first)[2].index()] |= in_box;
            }
        }
        // A set swallows a repeat. So the sets weigh as much as the givens, thrice over, only if
        // there is none; that is cheaper than a test at every cell.
        let sets = held.0.iter().flat_map(|sets| &sets[..shape.size()]);
        let is_valid = sets.copied().map(weight).sum::<u64>() == 3 * given_weight;
        (held, is_valid)
    }

    #[inline(always)]
    fn replace(&mut self, units: [Unit; 3], old: u8, new: u8) {
        for (sets, unit) in self.0.iter_mut().zip(units) {
            sets[unit.index()] = (sets[unit.index()] - DigitSet::of(old)) | DigitSet::of(new);
        }
    }

    #[inline(always)]
    fn around(&self, [row, col, boxed]: [Unit; 3]) -> DigitSet {
        self.0[0][row.index()] | self.0[1][col.index()] | self.0[2][boxed.index()]
    }
}

/// The digits that some sets hold at least once, and at least twice.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// In one set or more.
    pub once: DigitSet,
    /// In two sets or more.
    pub twice: DigitSet,
}

impl FromIterator<DigitSet> for Tally {
    #[inline]
    fn from_iter<I: IntoIterator<Item = DigitSet>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), |Self { once, twice }, set| Self {
            once: once | set,
            twice: twice | (once & set),
        })
    }
}

/// A grid whose blank cells have candidates. Singles are the same whatever narrowed them down.
pub trait Candidates {
    /// The grid's units.
    fn geometry(&self) -> &'static Geometry;

    /// The digits that a cell may take; none if it is filled.
    fn candidates(&self, cell: usize) -> DigitSet;

    /// How often each digit is a candidate in a unit.
    #[inline]
    fn tally(&self, unit: Unit) -> Tally {
        self.geometry().cells_of(unit).map(|cell| self.candidates(cell)).collect()
    }

    /// A cell's only candidate.
    #[inline]
    fn naked_single(&self, cell: usize) -> Option<u8> {
        self.candidates(cell).only()
    }

    /// The digits with just one place in a unit.
    #[inline]
    fn hidden_singles(&self, unit: Unit) -> DigitSet {
        let Tally { once, twice } = self.tally(unit);
        once - twice
    }

    /// The least digit that a cell must take as a single of either kind.
    #[inline]
    fn single(&self, cell: usize) -> Option<u8> {
        self.naked_single(cell).or_else(|| {
            let mut units = self.geometry().units_of(cell).into_iter();
            units.find_map(|unit| (self.hidden_singles(unit) & self.candidates(cell)).first())
        })
    }
}

/// A grid being filled or emptied. A blank's candidates are the digits that no peer holds.
#[derive(Clone)]
pub struct Draft {
    geometry: &'static Geometry,
    all: DigitSet,
    cells: Vec<u8>,
    held: UnitDigits,
}

impl Draft {
    /// The grid's digits may clash, as long as none of those is later erased.
    pub fn new(grid: &Grid) -> Self {
        let (shape, cells) = (grid.shape(), grid.cells().to_vec());
        let (held, _) = UnitDigits::collect(shape, &cells);
        Self { geometry: shape.geometry(), all: DigitSet::up_to(shape.size()), cells, held }
    }

    /// The shape of the boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.geometry.shape()
    }

    /// The cells, row by row.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The digits as they stand.
    pub fn to_grid(&self) -> Grid {
        Grid::from_checked(self.shape(), &self.cells)
    }

    /// Writes a digit that does not clash, or a blank.
    #[inline]
    pub fn set(&mut self, cell: usize, digit: u8) {
        let old = std::mem::replace(&mut self.cells[cell], digit);
        self.held.replace(self.geometry.units_of(cell), old, digit);
    }
}

impl Candidates for Draft {
    #[inline]
    fn geometry(&self) -> &'static Geometry {
        self.geometry
    }

    #[inline]
    fn candidates(&self, cell: usize) -> DigitSet {
        let free = self.all - self.held.around(self.geometry.units_of(cell));
        std::hint::select_unpredictable(self.cells[cell] == 0, free, DigitSet::EMPTY)
    }
}

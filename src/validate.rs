//! Whether the filled cells clash, by one digit set for each row, column and box.

use crate::grid::{DigitSet, Shape, Unit};

/// The digits placed so far in every unit.
#[derive(Clone)]
pub struct UnitSets {
    shape: Shape,
    rows: [DigitSet; Shape::MAX_SIZE],
    columns: [DigitSet; Shape::MAX_SIZE],
    boxes: [DigitSet; Shape::MAX_SIZE],
}

impl UnitSets {
    /// Collects the digits of every unit, or returns `None` if one repeats.
    #[inline(always)]
    pub fn collect(shape: Shape, cells: &[u8]) -> Option<Self> {
        let empty = [DigitSet::EMPTY; Shape::MAX_SIZE];
        let mut sets = Self { shape, rows: empty, columns: empty, boxes: empty };
        let mut given_total = 0;
        for (row, digits) in cells.chunks_exact(shape.size()).take(shape.size()).enumerate() {
            let boxes = &mut sets.boxes[shape.box_at(row, 0)..];
            for (col, &digit) in digits.iter().enumerate() {
                let digit = DigitSet::of(digit);
                sets.rows[row] = sets.rows[row] | digit;
                sets.columns[col] = sets.columns[col] | digit;
                boxes[col / shape.box_cols()] = boxes[col / shape.box_cols()] | digit;
                given_total += digit.weight();
            }
        }
        // A set swallows a repeat. So the sets weigh as much as the givens, thrice over, only if
        // there is none; that is cheaper than a test at every cell.
        let units = [&sets.rows, &sets.columns, &sets.boxes]
            .into_iter()
            .flat_map(|sets| &sets[..shape.size()]);
        (units.map(|set| set.weight()).sum::<u64>() == 3 * given_total).then_some(sets)
    }

    /// The digits that none of a cell's units holds.
    pub fn candidates(&self, cell: usize) -> DigitSet {
        let [row, col, boxed] = self.shape.unit_indexes(cell);
        DigitSet::up_to(self.shape.size())
            - (self.rows[row] | self.columns[col] | self.boxes[boxed])
    }
}

/// Whether no digit repeats in a row, column or box. A valid grid may still have no solution.
pub fn is_valid(shape: Shape, cells: &[u8]) -> bool {
    // With the shape a constant, the compiler unrolls the loops and drops the divisions.
    match <&[u8; 81]>::try_from(cells) {
        Ok(cells) => UnitSets::collect(Shape::CLASSIC, cells).is_some(),
        Err(_) => UnitSets::collect(shape, cells).is_some(),
    }
}

/// A digit that stands more than once in a unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The repeated digit.
    pub digit: u8,
    /// Where it repeats.
    pub unit: Unit,
    /// The cells that hold it there, in reading order.
    pub cells: Vec<usize>,
}

/// Every conflict: those in rows, then in columns, then in boxes.
pub fn conflicts(shape: Shape, cells: &[u8]) -> Vec<Conflict> {
    let mut found = Vec::new();
    for unit in shape.units() {
        let (mut seen, mut repeated) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for cell in shape.cells_of(unit) {
            let digit = DigitSet::of(cells[cell]);
            repeated = repeated | (seen & digit);
            seen = seen | digit;
        }
        found.extend(repeated.iter().map(|digit| Conflict {
            digit,
            unit,
            cells: shape.cells_of(unit).filter(|&cell| cells[cell] == digit).collect(),
        }));
    }
    found
}

/// A place where a valid grid that has no solution goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    /// Every digit is in one of this blank cell's peers.
    NoDigit(usize),
    /// The unit lacks the digit, and every blank in it has a peer with that digit.
    NoPlace(Unit, u8),
    /// Nothing so plain: each candidate of this cell fails further on.
    EveryGuess(usize),
}

/// The plainest dead end of a grid known to have no solution, or `None` if its givens clash.
pub fn dead_end(shape: Shape, cells: &[u8]) -> Option<DeadEnd> {
    let sets = UnitSets::collect(shape, cells)?;
    let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0);
    let tightest = blanks.min_by_key(|&cell| sets.candidates(cell).len())?;
    if sets.candidates(tightest).is_empty() {
        return Some(DeadEnd::NoDigit(tightest));
    }
    let homeless = shape.units().find_map(|unit| {
        let missing = shape.cells_of(unit).fold(DigitSet::up_to(shape.size()), |missing, cell| {
            missing
                - if cells[cell] == 0 { sets.candidates(cell) } else { DigitSet::of(cells[cell]) }
        });
        missing.iter().next().map(|digit| DeadEnd::NoPlace(unit, digit))
    });
    Some(homeless.unwrap_or(DeadEnd::EveryGuess(tightest)))
}

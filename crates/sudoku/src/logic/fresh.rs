//! What has changed since a family of techniques last found nothing.
//!
//! A hard step takes away a candidate or two, and then every easier family is tried again. Any
//! pattern that it finds now must touch something that has changed.

use super::contests::all_units;
use super::marks::PencilMarks;
use crate::grid::classic::{DIGITS, cells_of};
use crate::grid::{CellSet, DigitSet, Unit};

/// The cells and the digits that have lost a candidate.
#[derive(Clone, Copy)]
pub struct Fresh {
    pub cells: CellSet,
    digits: DigitSet,
}

impl Fresh {
    pub const ALL: Self = Self { cells: CellSet::ALL, digits: DigitSet::up_to(9) };
    pub const NOTHING: Self = Self { cells: CellSet::EMPTY, digits: DigitSet::EMPTY };

    /// Takes each digit's cells as they were before a step.
    pub fn since(before: &[CellSet; 10], marks: &PencilMarks) -> Self {
        DIGITS.fold(Self::NOTHING, |fresh, digit| {
            let cells = before[usize::from(digit)] - marks.cells_with(digit);
            fresh
                .and(Self { cells, digits: DigitSet::of(if cells.is_empty() { 0 } else { digit }) })
        })
    }

    pub fn and(self, other: Self) -> Self {
        Self { cells: self.cells | other.cells, digits: self.digits | other.digits }
    }

    pub fn digits(self) -> impl Iterator<Item = u8> {
        self.digits.iter()
    }

    pub fn units(self) -> impl Iterator<Item = Unit> {
        all_units().filter(move |&unit| cells_of(unit).meets(self.cells))
    }
}

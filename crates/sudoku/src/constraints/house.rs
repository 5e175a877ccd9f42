//! A house holds every digit, so a digit with one place left in it goes there.
//!
//! Pointing is left out, since it costs more here than it saves.

use super::constraint::{claimed, survey};
use super::{CandidateGrid, Constraint, Contradiction};
use crate::grid::{DigitSet, Tally};

/// Hidden singles.
pub struct House {
    /// A cell for every digit.
    pub cells: Vec<usize>,
}

impl Constraint for House {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        let (Tally { once, twice }, fixed) = survey(&self.cells, grid);
        if once != DigitSet::up_to(self.cells.len()) {
            return Err(Contradiction(self.cells[0]));
        }
        let singles = once - twice - fixed;
        if !singles.is_empty() {
            self.cells.iter().for_each(|&cell| grid.keep(cell, claimed(grid.get(cell), singles)));
        }
        Ok(())
    }
}

//! A killer's cage.

use crate::grid::{DigitSet, Grid, combinations};

/// Cells that hold different digits, which add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cage {
    /// What the digits add up to.
    pub total: u32,
    /// The cells, in reading order.
    pub cells: Vec<usize>,
}

impl Cage {
    /// Whether its blanks can take different digits that, with its givens, make the total.
    pub fn is_reachable(&self, givens: &Grid) -> bool {
        let digits = self.cells.iter().map(|&cell| givens.cells()[cell]);
        let blanks = digits.clone().filter(|&digit| digit == 0).count();
        let pool = DigitSet::up_to(givens.shape().size()) - digits.clone().collect();
        let rest = self.total.checked_sub(digits.map(u32::from).sum());
        rest.is_some_and(|rest| combinations(pool, blanks, rest, 0).is_none())
    }
}

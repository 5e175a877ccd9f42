//! Different digits that make one of some listed sets, such as the *combinations* of a total.
//!
//! Three cells that add up to 8 hold 1, 2, 5 or 1, 3, 4. So none of them holds 6 or more. And one of
//! them holds 1, so no cell that sees all its places does.

use dlx::simd::{self, Level};
use fearless_simd::{Simd, dispatch, prelude::*, u32x16};

use super::constraint::{claimed, survey};
use super::{CandidateGrid, Constraint, Contradiction, Onlookers, Peers, PlainSum};
use crate::grid::{DigitSet, Tally};

/// No total has more than 12 combinations on a 9x9 grid, so one vector holds them.
const LANES: usize = 16;

/// Cells that hold all the digits of one combination.
pub struct Combinations {
    cells: Vec<usize>,
    /// The bits of each combination, filled out with empty sets.
    vectors: Vec<[u32; LANES]>,
    onlookers: Onlookers,
    level: Level,
}

impl Combinations {
    /// Each set has a digit for each cell.
    pub fn new(cells: &[usize], sets: &[DigitSet], peers: &Peers) -> Self {
        let mut vectors = vec![[0; LANES]; sets.len().div_ceil(LANES)];
        vectors.as_flattened_mut().iter_mut().zip(sets).for_each(|(lane, set)| *lane = set.bits());
        let onlookers = Onlookers::of(cells, peers);
        Self { cells: cells.to_vec(), vectors, onlookers, level: simd::level() }
    }

    /// The digits in some combination that the cells can still hold, and those in every such one.
    #[inline(always)]
    fn possible_and_required<S: Simd>(
        &self,
        simd: S,
        grid: &CandidateGrid,
        available: DigitSet,
    ) -> (DigitSet, DigitSet) {
        let splat = |bits| u32x16::splat(simd, bits);
        let (mut possible, mut required) = (splat(0), splat(!0));
        for vector in &self.vectors {
            let sets = u32x16::from_slice(simd, vector);
            let mut is_out = !(sets & splat(!available.bits())).simd_eq(splat(0));
            for &cell in &self.cells {
                is_out |= (sets & splat(grid.get(cell).bits())).simd_eq(splat(0));
            }
            possible |= is_out.select(splat(0), sets);
            required &= is_out.select(splat(!0), sets);
        }
        let possible = possible.as_slice().iter().fold(0, |all, set| all | set);
        let required = required.as_slice().iter().fold(possible, |all, set| all & set);
        (DigitSet::from_bits(possible), DigitSet::from_bits(required))
    }

    #[inline(always)]
    fn prune_with(&self, simd: impl Simd, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        let (Tally { once, twice }, fixed) = survey(&self.cells, grid);
        let (possible, required) = self.possible_and_required(simd, grid, once);
        if possible.is_empty() {
            return Err(Contradiction(self.cells[0]));
        }
        let unplaced = required - fixed;
        if possible != once || !unplaced.is_within(twice) {
            for &cell in &self.cells {
                grid.keep(cell, claimed(grid.get(cell), unplaced - twice) & possible);
            }
        }
        self.onlookers.strike(&self.cells, unplaced & twice, grid);
        Ok(())
    }
}

impl Constraint for Combinations {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn as_plain_sum(&self) -> Option<PlainSum> {
        let sets = self.vectors.as_flattened().iter().map(|&bits| DigitSet::from_bits(bits));
        let combinations: Vec<_> = sets.filter(|set| !set.is_empty()).collect();
        let mut totals = combinations.iter().map(|set| set.iter().map(i32::from).sum());
        let total = totals.next().filter(|&first: &i32| totals.all(|other| other == first))?;
        let (added, onlookers) = (self.cells.clone(), self.onlookers.clone());
        Some(PlainSum { added, total, combinations, onlookers, ..PlainSum::default() })
    }

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        dispatch!(self.level, simd => self.prune_with(simd, grid))
    }
}

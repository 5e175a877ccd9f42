//! Different digits with a known total, pruned by the *combinations* that reach it.
//!
//! Three cells that add up to 8 hold 1, 2, 5 or 1, 3, 4. So none of them holds 6 or more. And one of
//! them holds 1, so no cell that sees all its places does.

use std::ops::ControlFlow;

use fearless_simd::{Simd, dispatch, prelude::*, u32x16};

use super::constraint::{claimed, survey};
use super::peers::Peers;
use super::{CandidateGrid, Constraint, Contradiction};
use crate::grid::{DigitSet, Tally, set_bits};
use crate::puzzle::visit_combinations;
use crate::simd::{self, Level};

/// Only a large cage on a grid beyond 16x16 has more.
const MOST_COMBINATIONS: usize = 4096;
/// No total has more than 12 combinations on a 9x9 grid, so one vector holds them.
const LANES: usize = 16;

pub struct Combinations {
    cells: Vec<usize>,
    /// The bits of each combination, filled out with empty sets.
    vectors: Vec<[u32; LANES]>,
    views: Vec<View>,
    level: Level,
}

/// Cells outside a cage that are peers of the same ones in it.
struct View {
    /// A bit for each cell of the cage that they do not see.
    unseen: u32,
    cells: Vec<usize>,
}

impl Combinations {
    /// Takes cells that are all peers. Returns `None` if there are too many combinations to list.
    pub fn new(cells: &[usize], total: u32, size: usize, peers: &Peers) -> Option<Self> {
        let mut sets = Vec::with_capacity(LANES);
        let mut list = |set: DigitSet| {
            sets.push(set.bits());
            if sets.len() > MOST_COMBINATIONS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        visit_combinations(DigitSet::up_to(size), cells.len(), total, &mut list)
            .continue_value()?;
        sets.resize(sets.len().next_multiple_of(LANES), 0);
        let (vectors, views) = (sets.as_chunks().0.to_vec(), views(cells, peers));
        Some(Self { cells: cells.to_vec(), vectors, views, level: simd::level() })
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
        let wandering = unplaced & twice;
        if !wandering.is_empty() {
            for View { unseen, cells } in &self.views {
                let unseen = set_bits((*unseen).into()).map(|place| grid.get(self.cells[place]));
                let seen_only = unseen.fold(wandering, |digits, set| digits - set);
                if !seen_only.is_empty() {
                    grid.strike(cells, seen_only);
                }
            }
        }
        Ok(())
    }
}

impl Constraint for Combinations {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        dispatch!(self.level, simd => self.prune_with(simd, grid))
    }
}

/// The views of at least two cells. A digit with one place is a single, which needs none.
fn views(cage: &[usize], peers: &Peers) -> Vec<View> {
    let mut seen = vec![0_u32; peers.cell_count()];
    for (place, &cell) in cage.iter().enumerate() {
        peers.of(cell).iter().for_each(|&peer| seen[peer] |= 1 << place);
    }
    cage.iter().for_each(|&cell| seen[cell] = 0);
    let mut views: Vec<View> = Vec::new();
    for (cell, seen) in seen.into_iter().enumerate().filter(|(_, seen)| seen.count_ones() > 1) {
        let unseen = ((1 << cage.len()) - 1) & !seen;
        match views.iter_mut().find(|view| view.unseen == unseen) {
            Some(view) => view.cells.push(cell),
            None => views.push(View { unseen, cells: vec![cell] }),
        }
    }
    views
}

//! Why a constraint pruned: the candidates whose absence forced it.
//!
//! A constraint explains itself by being run again. Give back some of the candidates that its cells
//! had lost: if it still forbids the digit, they played no part. So a new rule needs no more code.

use crate::constraints::{CandidateGrid, Constraint};
use crate::grid::DigitSet;

/// Giving back digit after digit would take too long on all the cells of a long line.
const MOST_CELLS_BY_DIGIT: usize = 32;

/// Room to try a constraint in.
pub struct Rehearsal {
    grid: CandidateGrid,
}

impl Rehearsal {
    /// For a grid of this many cells.
    pub fn new(cell_count: usize) -> Self {
        Self { grid: CandidateGrid::new(vec![DigitSet::EMPTY; cell_count], vec![0; cell_count]) }
    }

    /// Takes candidates for each of a constraint's cells, with which it forbids a cell some digit,
    /// or without `forbidden` has no solution at all. Widens them towards `widest` while that stays so.
    pub fn widen(
        &mut self,
        constraint: &dyn Constraint,
        forbidden: Option<(usize, DigitSet)>,
        sets: &mut [DigitSet],
        widest: &[DigitSet],
        work: &mut usize,
    ) {
        let mut give_back = |sets: &mut [DigitSet], place: usize, digits: DigitSet| {
            let before = sets[place];
            sets[place] |= digits;
            if sets[place] != before {
                *work += constraint.work();
                if !self.fails(constraint, forbidden, sets) {
                    sets[place] = before;
                }
            }
        };
        // Whole cells go first, since a reason that names few cells is of most use.
        for (place, &cell) in constraint.cells().iter().enumerate() {
            if forbidden.is_some_and(|(target, _)| target == cell) {
                sets[place] = widest[place];
            }
            give_back(sets, place, widest[place]);
        }
        for (place, &widest) in widest.iter().enumerate().take(MOST_CELLS_BY_DIGIT) {
            let lost = widest - sets[place];
            if lost.len() > 1 {
                lost.iter().for_each(|digit| give_back(sets, place, DigitSet::of(digit)));
            }
        }
    }

    fn fails(
        &mut self,
        constraint: &dyn Constraint,
        supposed: Option<(usize, DigitSet)>,
        sets: &[DigitSet],
    ) -> bool {
        let cells = constraint.cells().iter().copied();
        let stage = cells.zip(sets.iter().copied()).chain(supposed);
        stage.clone().for_each(|(cell, digits)| self.grid.reset(cell, digits));
        constraint.prune(&mut self.grid).is_err()
            || stage.into_iter().any(|(cell, _)| self.grid.get(cell).is_empty())
    }
}

//! Which cell of a killer to guess in.
//!
//! A sum prunes hard only when few of its cells are open. So the best cell is in many sums that are
//! nearly closed, has few digits left, and has often led to a dead end.

use crate::grid::DigitSet;
use crate::prune::Pruner;

/// Each open cell in a sum multiplies its worth by this.
const OPEN_CELL_DISCOUNT: f32 = 0.25;
/// What a cell in no sum is worth: about as much as one in a sum of eight open cells.
const LEAST_WORTH: f32 = 0.00001;

pub struct BySums {
    /// Each cell with each sum that holds it.
    memberships: Vec<(u16, u32)>,
    dead_ends: Vec<f32>,
    /// Room for the worth of each sum, and for the score of each cell.
    worths: Vec<f32>,
    scores: Vec<f32>,
}

impl BySums {
    pub fn new(pruner: &Pruner) -> Self {
        let count = pruner.grid.sets().len();
        let (mut memberships, mut dead_ends) = (Vec::new(), vec![0.01; count]);
        for (sum, cells) in (0..).zip(pruner.scopes()) {
            for &cell in cells {
                memberships.push((cell as u16, sum));
                dead_ends[cell] += 1.0 / cells.len() as f32;
            }
        }
        memberships.sort_unstable();
        let worths = vec![0.0; pruner.scopes().count()];
        Self { memberships, dead_ends, worths, scores: vec![0.0; count] }
    }

    /// A guess in this cell has failed at once.
    #[inline(always)]
    pub fn blame(&mut self, cell: usize) {
        self.dead_ends[cell] += 1.0;
    }

    /// The best open cell, if there is one.
    #[inline(always)]
    pub fn choose(&mut self, sets: &[DigitSet]) -> Option<usize> {
        self.worths.fill(1.0);
        for (factor, set) in self.scores.iter_mut().zip(sets) {
            *factor = if set.is_at_most_one() { 1.0 } else { OPEN_CELL_DISCOUNT };
        }
        for &(cell, sum) in &self.memberships {
            self.worths[sum as usize] *= self.scores[usize::from(cell)];
        }
        self.scores.fill(LEAST_WORTH);
        for &(cell, sum) in &self.memberships {
            self.scores[usize::from(cell)] += self.worths[sum as usize];
        }
        let mut best = 0;
        for ((score, dead_ends), set) in self.scores.iter_mut().zip(&self.dead_ends).zip(sets) {
            let digits = set.len() as f32;
            *score = if digits > 1.0 { *score * dead_ends.sqrt() / (digits * digits) } else { 0.0 };
            // Positive floats are ordered as their bits are, and integers make vector code.
            best = best.max(score.to_bits());
        }
        self.scores.iter().position(|score| score.to_bits() == best).filter(|_| best > 0)
    }
}

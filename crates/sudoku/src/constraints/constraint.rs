//! What a rule must provide in order to prune.

use super::{CandidateGrid, Contradiction, Onlookers};
use crate::grid::{DigitSet, Tally};

/// A condition on some cells.
pub trait Constraint: Send + Sync {
    /// The cells whose candidates it reads, each once.
    fn cells(&self) -> &[usize];

    /// Takes away candidates that no solution has. It may miss some, but if all its cells are fixed
    /// and break it, it must fail or empty one. None is empty until it makes it so.
    ///
    /// It is also run on supposed candidates, to learn why it pruned. So it keeps no state, reads no
    /// other cells, and must bear candidates that break other rules, such as a repeat in a row.
    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction>;

    /// The same condition as data, if it is a plain sum.
    fn as_plain_sum(&self) -> Option<PlainSum> {
        None
    }

    /// About how long one run takes, in the units that a `Stop` counts.
    fn work(&self) -> usize {
        self.cells().len().div_ceil(16).max(1)
    }
}

/// That some cells, less some others, come to a total: for a search that does its own pruning.
#[derive(Default)]
pub struct PlainSum {
    /// The cells with a plus sign.
    pub added: Vec<usize>,
    /// Those with a minus sign.
    pub subtracted: Vec<usize>,
    /// What they come to.
    pub total: i32,
    /// Each two of the added cells that are in one clique of peers. No cell is in two cliques.
    pub rivals: Vec<[usize; 2]>,
    /// The sets that make the total, if all the cells are added and differ.
    pub combinations: Vec<DigitSet>,
    /// Those of the added cells, if there are combinations.
    pub onlookers: Onlookers,
}

/// How often each digit is a candidate of some cells, and the digits of those that are fixed.
#[inline(always)]
pub(super) fn survey(cells: &[usize], grid: &CandidateGrid) -> (Tally, DigitSet) {
    let mut fixed = DigitSet::EMPTY;
    let sets = cells.iter().map(|&cell| grid.get(cell)).inspect(|&set| {
        fixed |= std::hint::select_unpredictable(set.is_at_most_one(), set, DigitSet::EMPTY);
    });
    (sets.collect(), fixed)
}

/// What a cell may keep, if each of `singles` must stand somewhere and has just one place.
#[inline(always)]
pub(super) fn claimed(set: DigitSet, singles: DigitSet) -> DigitSet {
    let claim = set & singles;
    let claim = std::hint::select_unpredictable(claim.is_at_most_one(), claim, DigitSet::EMPTY);
    std::hint::select_unpredictable(set.meets(singles), claim, set)
}

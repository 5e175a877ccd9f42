//! The digits left to each cell, and a note of what has yet to hear that they changed.

use std::hint::select_unpredictable;

use crate::grid::DigitSet;

/// No solution is left. The cell is one that has run out of digits, or of a constraint that has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction(pub usize);

/// A set of constraints. Where there are more than it has bits, several share one.
pub type Watchers = u128;

/// The candidates of every cell. A cell with just one is *fixed*, and otherwise *open*.
pub struct CandidateGrid {
    sets: Vec<DigitSet>,
    /// For each cell, the constraints that read it.
    watchers: Vec<Watchers>,
    /// The constraints that have a changed cell.
    pub(crate) stale: Watchers,
    /// A stack of the cells that have come down to one digit or none.
    scarce: Vec<usize>,
    scarce_count: usize,
}

impl CandidateGrid {
    /// Every constraint starts stale.
    pub(crate) fn new(sets: Vec<DigitSet>, watchers: Vec<Watchers>) -> Self {
        let mut scarce: Vec<_> = (0..sets.len()).filter(|&cell| sets[cell].len() <= 1).collect();
        let scarce_count = scarce.len();
        // A cell is pushed at one digit and again at none, and `keep` writes a slot ahead.
        scarce.resize(2 * sets.len() + 1, 0);
        Self { sets, watchers, stale: Watchers::MAX, scarce, scarce_count }
    }

    /// A cell's candidates.
    #[inline(always)]
    pub fn get(&self, cell: usize) -> DigitSet {
        self.sets[cell]
    }

    /// Every cell's candidates.
    #[inline(always)]
    pub fn sets(&self) -> &[DigitSet] {
        &self.sets
    }

    /// Writes the digit of each cell, once all are fixed.
    pub fn write_digits(&self, cells: &mut [u8]) {
        cells.iter_mut().zip(&self.sets).for_each(|(cell, set)| *cell = set.first().unwrap_or(0));
    }

    /// Holds a cell to some digits. A cell left with none is found later, so this cannot fail.
    #[inline(always)]
    pub fn keep(&mut self, cell: usize, digits: DigitSet) {
        let old = self.sets[cell];
        let new = old & digits;
        self.sets[cell] = new;
        // No branch, since it would mispredict.
        self.stale |= select_unpredictable(new != old, self.watchers[cell], 0);
        self.scarce[self.scarce_count] = cell;
        self.scarce_count += usize::from((new != old) & new.is_at_most_one());
    }

    /// Holds each of several cells to its own digits.
    #[inline(always)]
    pub fn keep_each(&mut self, cells: &[usize], sets: &[DigitSet]) {
        cells.iter().zip(sets).for_each(|(&cell, &digits)| self.keep(cell, digits));
    }

    /// Takes some digits away from each of several cells.
    #[inline(always)]
    pub fn strike(&mut self, cells: &[usize], digits: DigitSet) {
        for cells in cells.chunks(64) {
            let mut holders = 0_u64;
            for &cell in cells.iter().rev() {
                holders = holders << 1 | u64::from(self.sets[cell].meets(digits));
            }
            for place in crate::grid::set_bits(holders) {
                self.keep(cells[place], DigitSet::from_bits(!digits.bits()));
            }
        }
    }

    /// Returns to candidates from which everything had been pruned.
    #[inline(always)]
    pub fn restore(&mut self, sets: &[DigitSet]) {
        self.sets.copy_from_slice(sets);
        (self.stale, self.scarce_count) = (0, 0);
    }

    /// Gives a cell any candidates, for a caller that does not ask for scarce cells.
    #[inline(always)]
    pub(crate) fn reset(&mut self, cell: usize, digits: DigitSet) {
        (self.sets[cell], self.scarce_count) = (digits, 0);
    }

    /// Whether [`Self::next_scarce`] has a cell to give.
    #[inline(always)]
    pub(crate) fn has_scarce(&self) -> bool {
        self.scarce_count > 0
    }

    /// A cell that has come down to one digit or none since this was last asked.
    #[inline(always)]
    pub(crate) fn next_scarce(&mut self) -> Option<usize> {
        self.scarce_count = self.scarce_count.checked_sub(1)?;
        Some(self.scarce[self.scarce_count])
    }
}

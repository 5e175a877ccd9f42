//! What each lane should do next: back up, report, guess or keep sweeping.

use fearless_simd::prelude::*;

use super::layout::{ALL_DIGITS, Columns, TOTAL_SLOT};
use crate::grid::Shape;

/// A grid that lost this many candidates in a round is swept again. Waiting for a true fixed point
/// costs more in sweeps than it saves in guesses.
const STILL_MOVING: u16 = 24;

/// The low bits of a score hold the cell it belongs to.
const CELL_BITS: u32 = 7;

/// Verdicts, one bit a lane. A lane has at most one.
pub struct Survey<S: Simd> {
    pub dead: u64,
    pub solved: u64,
    pub stalled: u64,
    best_scores: S::u16s,
}

impl<S: Simd> Survey<S> {
    /// Also records each grid's candidate total, for the next round to compare with.
    #[inline(always)]
    pub fn take(simd: S, cells: &mut Columns<S>) -> Self {
        let zero = S::u16s::splat(simd, 0);
        let mut counts = [zero; 81];
        let mut emptiest = !zero;
        let (mut digits, mut candidates) = ([[zero; 9]; 3], [[zero; 9]; 3]);
        for row in 0..9 {
            for col in 0..9 {
                let cell = cells[9 * row + col];
                let count = cell.count_ones();
                counts[9 * row + col] = count;
                emptiest = emptiest.min(count);
                for (kind, unit) in unit_indexes(row, col).into_iter().enumerate() {
                    digits[kind][unit] |= cell;
                    candidates[kind][unit] += count;
                }
            }
        }
        let (mut in_every_unit, mut total) = (!zero, zero);
        for unit in 0..9 {
            in_every_unit &= digits[0][unit] & digits[1][unit] & digits[2][unit];
            total += candidates[0][unit];
        }

        // The fewest candidates in the cell, then the most in its units, so a guess reaches far.
        let mut best_scores = zero;
        for row in 0..9 {
            for col in 0..9 {
                let [_, _, boxed] = unit_indexes(row, col);
                let reach = candidates[0][row] + candidates[1][col] + candidates[2][boxed];
                let count = counts[9 * row + col];
                let narrowness = (zero + 5 * 128).saturating_sub(count << 7);
                let score = ((reach >> 1) + narrowness) << CELL_BITS | (9 * row + col) as u16;
                best_scores = best_scores.max(count.simd_eq(1).select(zero, score));
            }
        }

        let lost = std::mem::replace(&mut cells[TOTAL_SLOT], total) - total;
        let dead = (emptiest.simd_eq(0) | in_every_unit.simd_ne(ALL_DIGITS)).to_bitmask();
        let solved = total.simd_eq(81).to_bitmask() & !dead;
        let stalled = lost.simd_lt(STILL_MOVING).to_bitmask() & !(dead | solved);
        Self { dead, solved, stalled, best_scores }
    }

    /// The cell for a stalled lane to guess in.
    #[inline(always)]
    pub fn branch_cell(&self, lane: usize) -> usize {
        usize::from(self.best_scores[lane]) % (1 << CELL_BITS)
    }
}

#[inline(always)]
fn unit_indexes(row: usize, col: usize) -> [usize; 3] {
    [row, col, Shape::CLASSIC.units_at(row, col)[2].index()]
}

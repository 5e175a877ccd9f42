//! What each lane should do next: back up, report, guess or keep sweeping.

use fearless_simd::prelude::*;

use super::tiles::{ALL_DIGITS, Columns, TOTAL_SLOT};

/// A cell's *rank* holds, from the top: its candidates less two, how few its units have, its column.
const COUNT_SHIFT: u32 = 13;
const COLUMN_BITS: u32 = 4;

/// Verdicts, one bit a lane. A lane has at most one.
pub struct Survey<S: Simd> {
    pub dead: u64,
    pub solved: u64,
    pub stalled: u64,
    best_cells: S::u16s,
}

/// What a set of cells holds.
#[derive(Clone, Copy)]
struct Contents<S: Simd> {
    digits: S::u16s,
    candidates: S::u16s,
}

impl<S: Simd> Contents<S> {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { digits: self.digits | other.digits, candidates: self.candidates + other.candidates }
    }
}

/// The number of candidates in each cell and unit. It outlives a survey to save clearing it.
pub struct Counts<S: Simd> {
    cells: [S::u16s; 81],
    rows: [S::u16s; 9],
    cols: [S::u16s; 9],
    boxes: [S::u16s; 9],
}

impl<S: Simd> Survey<S> {
    /// Judges the `busy` lanes. One that lost `still_moving` candidates in this round is to be swept
    /// again. Also records each grid's candidate total, for the next round to compare with.
    #[inline(always)]
    pub fn take(
        simd: S,
        cells: &mut Columns<S>,
        counts: &mut Counts<S>,
        busy: u64,
        still_moving: u16,
    ) -> Self {
        let zero = S::u16s::splat(simd, 0);
        let nothing = Contents::<S> { digits: zero, candidates: zero };
        let mut cols = [nothing; 9];
        let (mut emptiest, mut in_every_unit, mut total) = (!zero, !zero, zero);
        for band in 0..3 {
            let mut rows = [nothing; 3];
            for stack in 0..3 {
                let mut boxed = nothing;
                for offset in 0..3 {
                    let col = 3 * stack + offset;
                    let mut triple = nothing;
                    for (line, row) in rows.iter_mut().enumerate() {
                        let index = 27 * band + 9 * line + col;
                        let digits = cells[index];
                        let cell = Contents { digits, candidates: digits.count_ones() };
                        counts.cells[index] = cell.candidates;
                        emptiest = emptiest.min(digits);
                        (*row, triple) = (row.and(cell), triple.and(cell));
                    }
                    (cols[col], boxed) = (cols[col].and(triple), boxed.and(triple));
                }
                in_every_unit &= boxed.digits;
                counts.boxes[3 * band + stack] = boxed.candidates;
            }
            for (line, row) in rows.iter().enumerate() {
                in_every_unit &= row.digits;
                counts.rows[3 * band + line] = row.candidates;
            }
        }
        for (col, count) in cols.iter().zip(&mut counts.cols) {
            in_every_unit &= col.digits;
            total += col.candidates;
            *count = col.candidates;
        }

        let lost = std::mem::replace(&mut cells[TOTAL_SLOT], total) - total;
        let dead = (emptiest.simd_eq(0) | in_every_unit.simd_ne(ALL_DIGITS)).to_bitmask() & busy;
        let solved = total.simd_eq(81).to_bitmask() & busy & !dead;
        let stalled = lost.simd_lt(still_moving).to_bitmask() & busy & !(dead | solved);
        let best_cells = if stalled == 0 { zero } else { counts.best_cells(simd) };
        Self { dead, solved, stalled, best_cells }
    }

    /// The cell for a stalled lane to guess in.
    #[inline(always)]
    pub fn branch_cell(&self, lane: usize) -> usize {
        self.best_cells[lane].into()
    }
}

impl<S: Simd> Counts<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        Self { cells: [zero; 81], rows: [zero; 9], cols: [zero; 9], boxes: [zero; 9] }
    }

    /// The fewest candidates in the cell, then the most in its units, so a guess reaches far.
    #[inline(always)]
    fn best_cells(&self, simd: S) -> S::u16s {
        let zero = S::u16s::splat(simd, 0);
        let (mut best, mut best_row) = (!zero, zero);
        for band in 0..3 {
            // Taking two wraps a fixed cell round to the back.
            const START: u16 = (255_u16 << COLUMN_BITS).wrapping_sub(2 << COUNT_SHIFT);
            let mut ranks = [!zero; 3];
            for col in 0..9 {
                let reach = self.cols[col] + self.boxes[3 * band + col / 3];
                let shared = zero + (START + col as u16) - (reach << COLUMN_BITS);
                for (line, rank) in ranks.iter_mut().enumerate() {
                    let count = self.cells[27 * band + 9 * line + col];
                    *rank = (*rank).min((count << COUNT_SHIFT) + shared);
                }
            }
            for (row, rank) in (3 * band..).zip(ranks) {
                let rank = rank - (self.rows[row] << COLUMN_BITS);
                best_row = rank.simd_lt(best).select(zero + 9 * row as u16, best_row);
                best = best.min(rank);
            }
        }
        best_row + (best & ((1 << COLUMN_BITS) - 1))
    }
}

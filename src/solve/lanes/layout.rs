//! The two ways a set of grids lies in memory, and the moves between them.
//!
//! ```text
//! grids: one array a grid             columns: one vector a cell
//!
//! grid 0   c0 c1 c2 … c80             cell 0    g0 g1 g2 … g31
//! grid 1   c0 c1 c2 … c80     ⇄       cell 1    g0 g1 g2 … g31
//!   …                                   …
//! grid 31  c0 c1 c2 … c80             cell 80   g0 g1 g2 … g31
//! ```
//!
//! Propagation wants columns. Loading, guessing and backtracking touch one grid, and want grids.

use fearless_simd::{prelude::*, u8x16, u16x16};

use crate::grid::{Cells, DigitSet};

/// The 81 cells, rounded up to a whole number of the widest vectors.
pub const SLOTS: usize = 96;
/// The spare slot that holds a grid's number of candidates at the last survey.
pub const TOTAL_SLOT: usize = 81;
/// The most 16-bit lanes that any level has.
pub const MAX_LANES: usize = 32;
/// A cell with all nine candidates. A slot holds the bits of a [`DigitSet`].
pub const ALL_DIGITS: u16 = DigitSet::up_to(9).bits() as u16;

/// The candidates of one grid's cells.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct LaneGrid(pub [u16; SLOTS]);

/// The candidates of each cell, with one grid in each lane.
pub type Columns<S> = [<S as Simd>::u16s; SLOTS];

impl LaneGrid {
    /// Gives each given its digit and each blank all nine, by table look-up on each byte.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, cells: &Cells) {
        let low_bytes =
            u8x16::simd_from(simd, [255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
        let high_bytes = u8x16::simd_from(simd, [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
        for (digits, slots) in cells.chunks_exact(16).zip(self.0.chunks_exact_mut(16)) {
            let digits = u8x16::from_slice(simd, digits);
            let (low, high) = (low_bytes.swizzle_dyn(digits), high_bytes.swizzle_dyn(digits));
            let (first, second) = if cfg!(target_endian = "little") {
                low.interleave(high)
            } else {
                high.interleave(low)
            };
            first.combine(second).bitcast::<u16x16<S>>().store_slice(slots);
        }
        self.0[80] = if cells[80] == 0 { ALL_DIGITS } else { 1 << (cells[80] - 1) };
        self.0[TOTAL_SLOT] = 81 * 9;
    }

    /// The digits of a solved grid.
    #[inline(always)]
    pub fn digits<S: Simd>(&self, simd: S) -> Cells {
        let mut cells = [0; 81];
        for (digits, slots) in cells.chunks_exact_mut(16).zip(self.0.chunks_exact(16)) {
            let (first, second) = (u16x16::from_slice(simd, slots) - 1).count_ones().split();
            (first.relaxed_narrow(second) + 1).store_slice(digits);
        }
        cells[80] = self.0[80].trailing_zeros() as u8 + 1;
        cells
    }
}

#[inline(always)]
pub fn grids_to_columns<S: Simd>(simd: S, grids: &[LaneGrid; MAX_LANES], columns: &mut Columns<S>) {
    let lanes = S::u16s::LEN;
    for start in (0..81).step_by(lanes) {
        let mut square = [S::u16s::splat(simd, 0); MAX_LANES];
        for lane in 0..lanes {
            square[lane] = S::u16s::from_slice(simd, &grids[lane].0[start..start + lanes]);
        }
        columns[start..start + lanes].copy_from_slice(&transpose::<S>(square)[..lanes]);
    }
}

#[inline(always)]
pub fn columns_to_grids<S: Simd>(simd: S, columns: &Columns<S>, grids: &mut [LaneGrid; MAX_LANES]) {
    let lanes = S::u16s::LEN;
    for start in (0..81).step_by(lanes) {
        let mut square = [S::u16s::splat(simd, 0); MAX_LANES];
        square[..lanes].copy_from_slice(&columns[start..start + lanes]);
        let square = transpose::<S>(square);
        for lane in 0..lanes {
            square[lane].store_slice(&mut grids[lane].0[start..start + lanes]);
        }
    }
}

/// Transposes as many vectors as there are lanes, by perfect shuffles.
#[inline(always)]
fn transpose<S: Simd>(square: [S::u16s; MAX_LANES]) -> [S::u16s; MAX_LANES] {
    let mut square = shuffle::<S>(shuffle::<S>(shuffle::<S>(square)));
    if S::u16s::LEN >= 16 {
        square = shuffle::<S>(square);
    }
    if S::u16s::LEN >= 32 {
        square = shuffle::<S>(square);
    }
    square
}

#[inline(always)]
fn shuffle<S: Simd>(square: [S::u16s; MAX_LANES]) -> [S::u16s; MAX_LANES] {
    let half = S::u16s::LEN / 2;
    let mut shuffled = square;
    for index in 0..half {
        (shuffled[2 * index], shuffled[2 * index + 1]) =
            square[index].interleave(square[index + half]);
    }
    shuffled
}

//! The two ways a set of grids lies in vectors, and the move between them.
//!
//! ```text
//! columns: one vector a cell            tiles: eight cells of a grid in each 128-bit block
//!
//! cell 0   g0 g1 … g7 | g8 … g15        grid 0: c0 c1 … c7  | grid 8:  c0 c1 … c7
//!   …                              ⇄      …
//! cell 7   g0 g1 … g7 | g8 … g15        grid 7: c0 c1 … c7  | grid 15: c0 c1 … c7
//! cell 8   g0 g1 … g7 | g8 … g15        grid 0: c8 c9 … c15 | grid 8:  c8 c9 … c15
//! ```
//!
//! Propagation wants columns. Loading, guessing and backtracking touch one grid, and want tiles.
//! Nothing moves from one block to another, which is slow with AVX2.

use fearless_simd::{prelude::*, u8x16, u16x8, u16x16};

use crate::grid::{CellSet, Cells, DigitSet};

/// The slots in a 128-bit block.
const BLOCK: usize = 8;
/// The 81 cells, rounded up to whole blocks.
pub const SLOTS: usize = 88;
/// The spare slot that holds a grid's number of candidates at the last survey.
pub const TOTAL_SLOT: usize = 81;
/// The most 16-bit lanes that any level has.
pub const MAX_LANES: usize = 32;
/// A cell with all nine candidates. A slot holds the bits of a [`DigitSet`].
pub const ALL_DIGITS: u16 = DigitSet::up_to(9).bits() as u16;

/// The candidates of one grid's cells.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct LaneGrid(pub [u16; SLOTS]);

/// The candidates of each cell, with one grid in each lane.
pub type Columns<S> = [<S as Simd>::u16s; SLOTS];

impl LaneGrid {
    /// Gives each given its digit and each blank all nine, by table look-up on each byte.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, cells: &Cells) -> Self {
        let mut grid = [0; SLOTS];
        let low_bytes =
            u8x16::simd_from(simd, [255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
        let high_bytes = u8x16::simd_from(simd, [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
        for (digits, slots) in cells.chunks_exact(16).zip(grid.chunks_exact_mut(16)) {
            let digits = u8x16::from_slice(simd, digits);
            let (low, high) = (low_bytes.swizzle_dyn(digits), high_bytes.swizzle_dyn(digits));
            let (first, second) = if cfg!(target_endian = "little") {
                low.interleave(high)
            } else {
                high.interleave(low)
            };
            first.combine(second).bitcast::<u16x16<S>>().store_slice(slots);
        }
        grid[80] = if cells[80] == 0 { ALL_DIGITS } else { 1 << (cells[80] - 1) };
        grid[TOTAL_SLOT] = 81 * 9;
        Self(grid)
    }

    /// Takes the cells where each digit may stand.
    #[inline(always)]
    pub fn from_places<S: Simd>(simd: S, places: &[CellSet; 9]) -> Self {
        let (mut grid, bits) = ([0; SLOTS], u16x8::simd_from(simd, [1, 2, 4, 8, 16, 32, 64, 128]));
        for (block, slots) in grid.chunks_exact_mut(BLOCK).enumerate() {
            let mut digits = u16x8::splat(simd, 0);
            for (bit, cells) in places.iter().enumerate() {
                let is_absent = (bits & u16::from(cells.bits().to_le_bytes()[block])).simd_eq(0);
                digits = is_absent.select(digits, digits | 1 << bit);
            }
            digits.store_slice(slots);
        }
        grid[TOTAL_SLOT] = 81 * 9;
        Self(grid)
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

/// A stack of grids still to be searched. They are written and read where they lie, since a copy
/// by way of a wider vector stalls.
#[derive(Default)]
pub struct Alternatives {
    grids: Vec<LaneGrid>,
    count: usize,
}

impl Alternatives {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { grids: Vec::with_capacity(capacity), count: 0 }
    }

    /// Returns the new top, to be written over.
    #[inline(always)]
    pub fn push(&mut self) -> &mut LaneGrid {
        if self.count == self.grids.len() {
            self.grids.push(LaneGrid([0; SLOTS]));
        }
        self.count += 1;
        &mut self.grids[self.count - 1]
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<&LaneGrid> {
        self.count = self.count.checked_sub(1)?;
        Some(&self.grids[self.count])
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }
}

/// A grid for each lane, in the form that is quick to read and write one at a time.
pub struct Tiles<S: Simd>(pub [S::u16s; SLOTS]);

impl<S: Simd> Tiles<S> {
    #[inline(always)]
    pub fn grid(&self, lane: usize) -> LaneGrid {
        let mut grid = LaneGrid([0; SLOTS]);
        self.copy_grid(lane, &mut grid);
        grid
    }

    #[inline(always)]
    pub fn copy_grid(&self, lane: usize, grid: &mut LaneGrid) {
        let (vector, start) = Self::place(lane);
        for (slots, tile) in grid.0.chunks_exact_mut(BLOCK).zip(self.0.chunks_exact(BLOCK)) {
            slots.copy_from_slice(&tile[vector].as_slice()[start..start + BLOCK]);
        }
    }

    /// Places a cell's lowest candidate, and stacks the grid without it.
    #[inline(always)]
    pub fn guess(&mut self, lane: usize, cell: usize, alternatives: &mut Alternatives) {
        // Copied whole and then changed: the other order stalls the copy on the narrow store.
        let alternative = alternatives.push();
        self.copy_grid(lane, alternative);
        let digits = self.cell(lane, cell);
        let others = *digits & (*digits - 1);
        alternative.0[cell] = others;
        *digits ^= others;
    }

    #[inline(always)]
    pub fn set_grid(&mut self, lane: usize, grid: &LaneGrid) {
        let (vector, start) = Self::place(lane);
        for (slots, tile) in grid.0.chunks_exact(BLOCK).zip(self.0.chunks_exact_mut(BLOCK)) {
            tile[vector].as_mut_slice()[start..start + BLOCK].copy_from_slice(slots);
        }
    }

    #[inline(always)]
    pub fn cell(&mut self, lane: usize, cell: usize) -> &mut u16 {
        let (vector, start) = Self::place(lane);
        &mut self.0[cell / BLOCK * BLOCK + vector].as_mut_slice()[start + cell % BLOCK]
    }

    /// Which vector of a tile holds a lane's block, and where in it.
    #[inline(always)]
    fn place(lane: usize) -> (usize, usize) {
        (lane % BLOCK, lane % S::u16s::LEN / BLOCK * BLOCK)
    }
}

/// Turns tiles into columns, or columns into tiles, by three perfect shuffles.
#[inline(always)]
pub fn transpose<S: Simd>(from: &[S::u16s; SLOTS], to: &mut [S::u16s; SLOTS]) {
    for (from, to) in from.as_chunks().0.iter().zip(to.as_chunks_mut().0) {
        *to = shuffle::<S>(shuffle::<S>(shuffle::<S>(*from)));
    }
}

#[inline(always)]
fn shuffle<S: Simd>([a, b, c, d, e, f, g, h]: [S::u16s; BLOCK]) -> [S::u16s; BLOCK] {
    [
        zip::<0, S>(a, e),
        zip::<4, S>(a, e),
        zip::<0, S>(b, f),
        zip::<4, S>(b, f),
        zip::<0, S>(c, g),
        zip::<4, S>(c, g),
        zip::<0, S>(d, h),
        zip::<4, S>(d, h),
    ]
}

/// Interleaves four slots of each block, from `START` on. The compiler makes it one instruction.
#[inline(always)]
fn zip<const START: u8, S: Simd>(even: S::u16s, odd: S::u16s) -> S::u16s {
    let simd = even.token();
    let each_twice = u8x16::simd_from(simd, [0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7]);
    let sources = S::u8s::block_splat(each_twice + 2 * START);
    let is_even = S::u16s::block_splat(u16x8::simd_from(simd, [0, 1, 0, 1, 0, 1, 0, 1])).simd_eq(0);
    is_even.select(even.swizzle_dyn_within_blocks(sources), odd.swizzle_dyn_within_blocks(sources))
}

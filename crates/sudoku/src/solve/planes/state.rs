//! The nine digit planes in vector registers, and the sweep over them.

use std::hint::select_unpredictable;

use fearless_simd::{mask8x32, prelude::*, u8x32, u32x4, u32x16};

use super::rules::{BAND, alone_in_row, matched_in_band, matched_in_stack, rows_holding};
use crate::grid::Cells;

/// A set of cells: three bands and a spare lane of zeros.
pub type Bands = [u32; 4];

/// The planes in memory: for each digit, the cells where it may stand.
#[derive(Clone, Copy)]
pub struct StoredPlanes(pub [Bands; 9]);

/// The planes in registers: three with AVX-512, five with AVX2, nine with NEON or SSE.
#[derive(Clone, Copy)]
pub struct Planes<S: Simd> {
    one_to_four: u32x16<S>,
    five_to_eight: u32x16<S>,
    nine: u32x4<S>,
}

/// Evaluates an expression for each of the three vectors of some planes, with the names before
/// `=>` bound to that vector's parts. It is a macro because the vectors differ in type.
macro_rules! each {
    ($($planes:ident),+ => $body:expr) => {
        Planes {
            one_to_four: { $(let $planes = $planes.one_to_four;)+ $body },
            five_to_eight: { $(let $planes = $planes.five_to_eight;)+ $body },
            nine: { $(let $planes = $planes.nine;)+ $body },
        }
    };
}

/// When to stop sweeping.
#[derive(Clone, Copy)]
pub enum Until {
    NothingChanges,
    /// A search does better to guess than to wait for the last few eliminations.
    NoCellCloses,
}

/// How propagation ended.
pub enum Outcome<S: Simd> {
    Contradiction,
    Solved,
    /// These cells still have a choice.
    Open(u32x4<S>),
}

impl<S: Simd> Planes<S> {
    #[inline(always)]
    pub fn load(simd: S, stored: &StoredPlanes) -> Self {
        let words = stored.0.as_flattened();
        Self {
            one_to_four: u32x16::from_slice(simd, &words[..16]),
            five_to_eight: u32x16::from_slice(simd, &words[16..32]),
            nine: u32x4::from_slice(simd, &words[32..]),
        }
    }

    #[inline(always)]
    pub fn store(self) -> StoredPlanes {
        let mut stored = StoredPlanes([[0; 4]; 9]);
        let words = stored.0.as_flattened_mut();
        self.one_to_four.store_slice(&mut words[..16]);
        self.five_to_eight.store_slice(&mut words[16..32]);
        self.nine.store_slice(&mut words[32..]);
        stored
    }

    /// Reads a grid with byte compares, a band at a time.
    #[inline(always)]
    pub fn from_cells(simd: S, cells: &Cells) -> Self {
        let mut givens = StoredPlanes([[0; 4]; 9]);
        for band in 0..3 {
            // The last band's 32 bytes start early, so as to end with the grid.
            let start = (27 * band).min(81 - 32);
            let bytes = u8x32::from_slice(simd, &cells[start..start + 32]);
            for (digit, plane) in (1..).zip(&mut givens.0) {
                plane[band] =
                    (bytes.simd_eq(digit).to_bitmask() >> (27 * band - start)) as u32 & BAND;
            }
        }
        let givens = Self::load(simd, &givens);
        let blanks = Self::repeat(all_cells(simd) & !givens.union());
        each!(givens, blanks => givens | blanks & !rows_holding(givens))
    }

    /// Sweeps to a standstill.
    #[inline(always)]
    pub fn propagate(&mut self, until: Until, sweeps: &mut u64) -> Outcome<S> {
        let all = all_cells(self.nine.simd);
        let mut was_open = !all;
        loop {
            *sweeps += 1;
            let before = *self;
            let planes = each!(before => before & matched_in_stack(before));
            let planes = each!(planes => planes & matched_in_band(planes));

            // A digit with one place in a row claims that cell from the other digits.
            let placed = each!(planes => alone_in_row(planes));
            let claimed_cells = placed.union();
            let claimed = Self::repeat(claimed_cells);
            let planes = each!(planes, claimed, placed => planes & !claimed | placed);

            // A cell with one candidate claims that digit from the rest of its row.
            let (once, twice) = planes.once_and_twice();
            let open = Self::repeat(twice);
            *self = each!(planes, open => planes & !(open & rows_holding(planes & !open)));

            if once.simd_ne(all).any_true() {
                return Outcome::Contradiction;
            }
            let after = *self;
            let changes = match until {
                Until::NothingChanges => each!(before, after => before ^ after).union(),
                Until::NoCellCloses => std::mem::replace(&mut was_open, twice) ^ twice,
            };
            if changes.simd_eq(0).all_true() {
                // A claimed cell with two candidates was claimed twice. An unclaimed cell with one
                // shares its row with another such cell of the same digit.
                return if (claimed_cells ^ twice).simd_ne(all).any_true() {
                    Outcome::Contradiction
                } else if twice.simd_eq(0).all_true() {
                    Outcome::Solved
                } else {
                    Outcome::Open(twice)
                };
            }
        }
    }

    /// The planes with the lowest candidate of `cell` placed, and with it ruled out.
    #[inline(always)]
    pub fn split(self, cell: u32x4<S>) -> (Self, Self) {
        let (planes, simd, cell) = (self, cell.simd, Self::repeat(cell));
        let held = each!(planes, cell => planes & cell);
        let lanes = held.one_to_four.simd_ne(0).to_bitmask()
            | held.five_to_eight.simd_ne(0).to_bitmask() << 16;
        // There are two candidates or more, so the lowest is not 9.
        let lowest = lanes.trailing_zeros() / 4;
        let digits = u32x16::from_fn(simd, |lane| lane as u32 / 4);
        let zero = u32x16::splat(simd, 0);
        let guess = Self {
            one_to_four: digits.simd_eq(lowest).select(held.one_to_four, zero),
            five_to_eight: (digits + 4).simd_eq(lowest).select(held.five_to_eight, zero),
            nine: u32x4::splat(simd, 0),
        };
        let placed = each!(planes, cell, guess => planes & !(cell | rows_holding(guess)) | guess);
        // If one candidate is left, claiming its row now saves the other side a sweep.
        let rest = each!(held, guess => held & !guess);
        let open = Self::repeat(rest.once_and_twice().1);
        let cleared = each!(rest, open, cell => rows_holding(rest & !open) & !cell);
        (placed, each!(planes, guess, cleared => planes & !(guess | cleared)))
    }

    /// The planes with a digit, from 0, placed in the cell at some bit of its plane.
    #[inline(always)]
    pub fn placing(self, digit: usize, bit: usize) -> Self {
        let (planes, simd) = (self, self.nine.simd);
        let (zero, digit) = (u32x16::splat(simd, 0), digit as u32);
        let bands = u32x4::simd_from(simd, [0, 1, 2, 3]).simd_eq(bit as u32 / 32);
        let cell = bands.select(u32x4::splat(simd, 1 << (bit % 32)), u32x4::splat(simd, 0));
        let (cell, digits) = (Self::repeat(cell), u32x16::from_fn(simd, |lane| lane as u32 / 4));
        let guess = Self {
            one_to_four: digits.simd_eq(digit).select(cell.one_to_four, zero),
            five_to_eight: (digits + 4).simd_eq(digit).select(cell.five_to_eight, zero),
            nine: cell.nine & u32::from(digit == 8).wrapping_neg(),
        };
        each!(planes, cell, guess => planes & !(cell | rows_holding(guess)) | guess)
    }

    /// The candidates that `other` lacks.
    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        let planes = self;
        each!(planes, other => planes & !other)
    }

    /// The number of each bit that is set, lowest first. It is one loop, since each loop's end
    /// mispredicts.
    #[inline(always)]
    pub fn bits(self) -> impl Iterator<Item = usize> {
        let mut unfinished = self.one_to_four.simd_ne(0).to_bitmask()
            | self.five_to_eight.simd_ne(0).to_bitmask() << 16
            | self.nine.simd_ne(0).to_bitmask() << 32;
        let (stored, mut word, mut at) = (self.store(), 0_u32, 0);
        let mut is_finished = true;
        std::iter::from_fn(move || {
            if is_finished & (unfinished == 0) {
                return None;
            }
            let next = (unfinished | 1 << 35).trailing_zeros() as usize;
            word = select_unpredictable(is_finished, stored.0.as_flattened()[next], word);
            at = select_unpredictable(is_finished, next, at);
            unfinished &= unfinished.wrapping_sub(is_finished.into());
            let bit = 32 * at + word.trailing_zeros() as usize;
            word &= word - 1;
            is_finished = word == 0;
            Some(bit)
        })
    }

    /// The candidates of `cells` alone.
    #[inline(always)]
    pub fn within(self, cells: u32x4<S>) -> Self {
        let (planes, cells) = (self, Self::repeat(cells));
        each!(planes, cells => planes & cells)
    }

    #[inline(always)]
    pub fn equals(self, stored: &StoredPlanes) -> bool {
        let (planes, other) = (self, Self::load(self.nine.simd, stored));
        each!(planes, other => planes ^ other).union().simd_eq(0).all_true()
    }

    /// A hash of the candidates.
    #[inline(always)]
    pub fn digest(self) -> u32 {
        let (low, high) =
            (self.one_to_four + (self.five_to_eight << 1) + (self.five_to_eight >> 9)).split();
        let (low, high) = (low + (high << 2) + (high >> 5)).split();
        let [a, b, c, _] = *(low + (high << 4) + (high >> 3) + (self.nine << 3));
        let mixed = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((mixed ^ mixed >> 32 ^ u64::from(c)).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32
    }

    /// The cells with three candidates or more.
    #[inline(always)]
    pub fn thrice(self) -> u32x4<S> {
        let (a, b) = (self.one_to_four, self.five_to_eight);
        let ((once_a, once_b), (twice_a, twice_b)) = ((a | b).split(), (a & b).split());
        let thrice = twice_a & once_b | once_a & twice_b;
        let twice = twice_a | twice_b | once_a & once_b;
        let ((once_a, once_b), (twice_a, twice_b)) = ((once_a | once_b).split(), twice.split());
        let (thrice_a, thrice_b) = thrice.split();
        let twice = twice_a | twice_b | once_a & once_b;
        thrice_a | thrice_b | twice_a & once_b | once_a & twice_b | twice & self.nine
    }

    /// The cells with a candidate, and those with two or more.
    #[inline(always)]
    fn once_and_twice(self) -> (u32x4<S>, u32x4<S>) {
        let (a, b) = (self.one_to_four, self.five_to_eight);
        let ((once_a, once_b), (twice_a, twice_b)) = ((a | b).split(), (a & b).split());
        let twice = twice_a | twice_b | once_a & once_b;
        let ((once_a, once_b), (twice_a, twice_b)) = ((once_a | once_b).split(), twice.split());
        let once = once_a | once_b;
        (once | self.nine, twice_a | twice_b | once_a & once_b | once & self.nine)
    }

    #[inline(always)]
    fn union(self) -> u32x4<S> {
        let (low, high) = (self.one_to_four | self.five_to_eight).split();
        let (low, high) = (low | high).split();
        low | high | self.nine
    }

    /// The same cells for every digit.
    #[inline(always)]
    fn repeat(cells: u32x4<S>) -> Self {
        let four = u32x16::block_splat(cells);
        Self { one_to_four: four, five_to_eight: four, nine: cells }
    }
}

impl StoredPlanes {
    /// The digits of a solved grid.
    #[inline(always)]
    pub fn digits<S: Simd>(&self, simd: S) -> Cells {
        let mut padded = [0; 96];
        for band in 0..3 {
            let mut bytes = u8x32::splat(simd, 0);
            for bit in [1, 2, 4, 8] {
                let digits = (1..).zip(&self.0).filter(|(digit, _)| digit & bit != 0);
                let cells = digits.fold(0, |cells, (_, plane)| cells | plane[band]);
                bytes = mask8x32::from_bitmask(simd, cells.into()).select(bytes | bit, bytes);
            }
            bytes.store_slice(&mut padded[27 * band..][..32]);
        }
        std::array::from_fn(|cell| padded[cell])
    }
}

#[inline(always)]
fn all_cells<S: Simd>(simd: S) -> u32x4<S> {
    u32x4::simd_from(simd, [BAND, BAND, BAND, 0])
}

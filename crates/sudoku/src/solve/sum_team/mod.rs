//! Narrowing for a puzzle of groups and sums, with sixteen lanes that share one stack of subtrees.
//!
//! A *round* sweeps all the lanes once. Then each guesses, goes on pruning or takes a new subtree.
//! There are as many lanes on every CPU, since which solution comes first depends on their number.
//!
//! It makes more guesses than narrowing, but each is far cheaper. That suits a half-built killer,
//! whose few solutions lie in a large tree, where restarts hardly help.

mod sweep;

use dlx::simd;
use dlx::stop::{Stop, Stopped};
use fearless_simd::{dispatch, prelude::*, u16x16};

use self::sweep::{CELLS, Sets, sweep};
use crate::constraints::PlainSum;
use crate::grid::{DigitSet, set_bits};
use crate::prune::{Depth, Pruner};
use crate::puzzle::Puzzle;

const LANES: usize = 16;
/// A lane in which a sweep changed this many cells is swept again before it guesses.
const STILL_MOVING: u16 = 12;
/// What a cell is worth by itself, and for each sum that holds it. Each open cell halves the latter.
const CELL_WORTH: u16 = 512;
const SUM_WORTH: u16 = 1 << 14;

/// Candidates, and the cell whose guess led to them.
struct Subtree {
    sets: [u16; CELLS],
    guessed: usize,
}

pub struct SumTeam {
    size: usize,
    groups: Vec<Vec<usize>>,
    sums: Vec<PlainSum>,
    sets: [[u16; LANES]; CELLS],
    guessed: [usize; LANES],
    /// A bit for each lane that is searching, and for each whose solution is still to be left behind.
    busy: u64,
    solved: u64,
    waiting: Vec<Subtree>,
    dead_ends: [f32; CELLS],
    rounds: u64,
}

impl SumTeam {
    /// A search that has not begun, if the grid is up to 9x9 and all its constraints are plain sums.
    pub fn new(puzzle: &Puzzle) -> Option<Box<Self>> {
        let size = Some(puzzle.shape().size()).filter(|size| size * size <= CELLS)?;
        let pruner = Pruner::new(puzzle, Depth::Thorough);
        // A smaller grid is filled out with fixed cells.
        let stated =
            |cell| pruner.grid.sets().get(cell).map_or(1, |it: &DigitSet| it.bits() as u16);
        Some(Box::new(Self {
            size,
            groups: puzzle.groups().into_iter().map(|group| group.cells).collect(),
            sums: pruner.plain_sums()?,
            sets: [[0; LANES]; CELLS],
            guessed: [0; LANES],
            busy: 0,
            solved: 0,
            waiting: vec![Subtree { sets: std::array::from_fn(stated), guessed: 0 }],
            dead_ends: [1.0; CELLS],
            rounds: 0,
        }))
    }

    /// Moves to the next solution, or returns false when none is left, or `None` after
    /// `most_rounds` in all. Another call goes on from there, as it does after [`Stopped`].
    pub fn advance_until(
        &mut self,
        most_rounds: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        self.solved &= self.solved.wrapping_sub(1);
        while self.solved == 0 {
            if self.busy == 0 && self.waiting.is_empty() {
                return Ok(Some(false));
            } else if self.rounds >= most_rounds {
                return Ok(None);
            }
            self.rounds += 1;
            dispatch!(simd::level(), simd => self.round(simd));
            if self.solved == 0 {
                stop.spend(self.groups.len() + self.sums.len())?;
            }
        }
        Ok(Some(true))
    }

    /// Writes the solution just found over one slot for each cell.
    pub fn write_solution(&self, cells: &mut [u8]) {
        let lane = self.solved.trailing_zeros() as usize % LANES;
        for (cell, sets) in cells.iter_mut().zip(&self.sets) {
            *cell = sets[lane].trailing_zeros() as u8 + 1;
        }
    }

    /// The number of rounds so far.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    #[inline(always)]
    fn round<S: Simd>(&mut self, simd: S) {
        for lane in set_bits(!self.busy & ((1 << LANES) - 1)) {
            let Some(Subtree { sets, guessed }) = self.waiting.last() else { break };
            self.sets.iter_mut().zip(sets).for_each(|(lanes, &set)| lanes[lane] = set);
            (self.guessed[lane], self.busy) = (*guessed, self.busy | 1 << lane);
            self.waiting.pop();
        }
        let zero = u16x16::splat(simd, 0);
        let mut sets = [zero; CELLS];
        for (set, lanes) in sets.iter_mut().zip(&self.sets) {
            *set = u16x16::from_slice(simd, lanes);
        }
        let faults = sweep(simd, self.size, &self.groups, &self.sums, &mut sets);
        let (mut changes, mut emptiest, mut open) = (zero, !zero, zero);
        for (&set, lanes) in sets.iter().zip(&mut self.sets) {
            changes += (set ^ u16x16::from_slice(simd, lanes)).min(1);
            (emptiest, open) = (emptiest.min(set), open | set & (set - 1));
            lanes.copy_from_slice(set.as_slice());
        }
        let dead = (faults.simd_ne(0) | emptiest.simd_eq(0)).to_bitmask() & self.busy;
        set_bits(dead).for_each(|lane| self.dead_ends[self.guessed[lane]] += 1.0);
        // Only a sweep that began with every cell fixed has checked every rule.
        self.solved = (changes | open).simd_eq(0).to_bitmask() & self.busy & !dead;
        self.busy &= !(dead | self.solved);
        let stalled = (changes.simd_lt(STILL_MOVING) & open.simd_ne(0)).to_bitmask() & self.busy;
        if stalled != 0 {
            let cells = self.best_cells(simd, &sets);
            set_bits(stalled).for_each(|lane| self.guess(lane, cells[lane] as usize));
        }
    }

    /// As in narrowing: in many sums that are nearly closed, with few digits and many dead ends.
    #[inline(always)]
    fn best_cells<S: Simd>(&self, simd: S, sets: &Sets<S>) -> [u32; LANES] {
        /// The low bits of a rank hold its cell. Positive floats are ordered as their bits are.
        const CELL_BITS: u32 = 127;
        let mut worths = [u16x16::splat(simd, CELL_WORTH); CELLS];
        for PlainSum { added, subtracted, .. } in &self.sums {
            let mut worth = u16x16::splat(simd, SUM_WORTH);
            for &cell in added.iter().chain(subtracted) {
                worth = (sets[cell] & (sets[cell] - 1)).simd_eq(0).select(worth, worth >> 1);
            }
            for &cell in added.iter().chain(subtracted) {
                worths[cell] = worths[cell].saturating_add(worth);
            }
        }
        let mut best = [0; LANES];
        for cell in 0..CELLS {
            let (counts, weight) = (sets[cell].count_ones(), self.dead_ends[cell].sqrt());
            for (lane, best) in best.iter_mut().enumerate() {
                let count = f32::from(counts[lane]);
                let score = f32::from(worths[cell][lane]) * weight / (count * count);
                let rank = score.to_bits() & !CELL_BITS | cell as u32;
                *best = (*best).max(if count > 1.0 { rank } else { 0 });
            }
        }
        best.map(|rank| rank & CELL_BITS)
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: usize) {
        let mut sets = std::array::from_fn(|at| self.sets[at][lane]);
        let lower = DigitSet::from_bits(self.sets[cell][lane].into()).lower_half().bits() as u16;
        (self.sets[cell][lane], self.guessed[lane]) = (sets[cell] & lower, cell);
        sets[cell] &= !lower;
        self.waiting.push(Subtree { sets, guessed: cell });
    }
}

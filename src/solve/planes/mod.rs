//! Digit planes: the vector engine for one 9x9 grid at a time.
//!
//! Each digit is a 128-bit map of the cells where it may stand. One *sweep* applies every rule to
//! all nine maps with no branch and no table. The search sweeps to a standstill, then guesses.

mod branch;
pub mod counting;
mod memo;
mod pairs;
mod rules;
mod state;

use fearless_simd::{dispatch, prelude::*, u32x4};

use self::state::{Bands, Outcome, Planes, StoredPlanes, Until};
use super::Effort;
use super::lanes::team;
use crate::grid::{CellSet, Cells, DigitSet};
use crate::simd::Level;
use crate::stop::{Stop, Stopped};

/// What propagation leaves of a grid that it does not settle.
pub struct Remainder {
    /// The given and forced digits.
    pub known: Cells,
    /// The candidates of the other cells.
    pub digits: [DigitSet; 81],
}

/// What [`PlaneSearch::current`] holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Unexplored,
    UnreportedSolution,
    Spent,
}

/// A depth-first search of one grid.
pub struct PlaneSearch {
    level: Level,
    current: StoredPlanes,
    phase: Phase,
    /// The other side of each guess on the way to `current`.
    alternatives: Vec<StoredPlanes>,
    effort: Effort,
}

impl PlaneSearch {
    /// A search that has not begun. Givens that clash leave it with no solution.
    #[inline]
    pub fn new(cells: &Cells, level: Level) -> Self {
        let current = dispatch!(level, simd => Planes::from_cells(simd, cells).store());
        Self {
            level,
            current,
            phase: Phase::Unexplored,
            alternatives: Vec::new(),
            effort: Effort::default(),
        }
    }

    /// Keeps a digit out of a cell, before the search begins.
    pub fn forbid(&mut self, cell: usize, digit: u8) {
        self.current.0[usize::from(digit) - 1][cell / 27] &= !(1 << (cell % 27));
    }

    /// Removes what the rules and pairs force, before the search begins. Returns what is left, or `None` if
    /// [`Self::advance`] now needs no guess.
    pub fn propagate(&mut self) -> Option<Remainder> {
        dispatch!(self.level, simd => self.propagate_with(simd))
    }

    /// Moves to the next solution, or returns false when none is left. After [`Stopped`], another
    /// call goes on from where this one paused.
    pub fn advance(&mut self, stop: &mut Stop) -> Result<bool, Stopped> {
        Ok(self.advance_until(u64::MAX, stop)? == Some(true))
    }

    /// As [`Self::advance`], but pauses, with `None`, after `most_guesses` in all.
    pub fn advance_until(
        &mut self,
        most_guesses: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        if self.phase == Phase::UnreportedSolution {
            self.phase = Phase::Spent;
            return Ok(Some(true));
        }
        dispatch!(self.level, simd => self.advance_with(simd, most_guesses, stop))
    }

    /// The solution just found.
    pub fn solution(&self) -> Cells {
        dispatch!(self.level, simd => self.current.digits(simd, [0; 4]))
    }

    /// Whether it has met several dead ends, and has several guesses yet to take back.
    pub fn is_bushy(&self) -> bool {
        let depth = self.alternatives.len() as u64;
        depth >= 3 && self.effort.guesses >= depth + 3
    }

    /// Counts the solutions yet to be found as far as `limit`, on lanes, or returns `None` if they
    /// get lost. This search stays as it is.
    pub fn count_rest(&self, limit: u64) -> Option<u64> {
        let current = (self.phase != Phase::Spent).then_some(&self.current);
        let subtrees = self.alternatives.iter().chain(current);
        team::count(&mut subtrees.map(|planes| planes.0.map(to_cells)), limit, self.level)
    }

    /// The work done so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    #[inline(always)]
    fn propagate_with<S: Simd>(&mut self, simd: S) -> Option<Remainder> {
        loop {
            let mut planes = Planes::load(simd, &self.current);
            let outcome = planes.propagate(Until::NothingChanges, &mut self.effort.sweeps);
            self.current = planes.store();
            let Outcome::Open(open) = outcome else {
                let solved = matches!(outcome, Outcome::Solved);
                self.phase = if solved { Phase::UnreportedSolution } else { Phase::Spent };
                return None;
            };
            let before = self.current.0.map(|plane| to_cells(plane) & to_cells(*open));
            let mut places = before;
            if !pairs::apply(&mut places, to_cells(*open) - to_cells(*planes.thrice())) {
                let mut digits = [DigitSet::EMPTY; 81];
                for (digit, cells) in (1..).zip(places) {
                    cells.iter().for_each(|cell| digits[cell] |= DigitSet::of(digit));
                }
                return Some(Remainder { known: self.current.digits(simd, *open), digits });
            }
            for (digit, (before, after)) in (1..).zip(before.into_iter().zip(places)) {
                (before - after).iter().for_each(|cell| self.forbid(cell, digit));
            }
        }
    }

    #[inline(always)]
    fn advance_with<S: Simd>(
        &mut self,
        simd: S,
        most_guesses: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        if self.phase == Phase::Spent {
            let Some(alternative) = self.alternatives.pop() else { return Ok(Some(false)) };
            self.current = alternative;
        }
        self.phase = Phase::Spent;
        let mut planes = Planes::load(simd, &self.current);
        loop {
            if let Err(stopped) = stop.spend(2) {
                (self.current, self.phase) = (planes.store(), Phase::Unexplored);
                return Err(stopped);
            }
            match planes.propagate(Until::NoCellCloses, &mut self.effort.sweeps) {
                Outcome::Solved => {
                    self.current = planes.store();
                    return Ok(Some(true));
                }
                Outcome::Contradiction => match self.alternatives.pop() {
                    Some(alternative) => planes = Planes::load(simd, &alternative),
                    None => return Ok(Some(false)),
                },
                Outcome::Open(_) if self.effort.guesses >= most_guesses => {
                    (self.current, self.phase) = (planes.store(), Phase::Unexplored);
                    return Ok(None);
                }
                Outcome::Open(open) => {
                    self.effort.guesses += 1;
                    let cell = branch::choose_cell(*open, *planes.thrice());
                    let (placed, ruled_out) = planes.split(u32x4::simd_from(simd, cell));
                    if self.alternatives.capacity() == 0 {
                        self.alternatives.reserve(7);
                    }
                    self.alternatives.push(ruled_out.store());
                    planes = placed;
                }
            }
        }
    }
}

#[inline(always)]
fn to_cells([top, middle, bottom, _]: Bands) -> CellSet {
    CellSet::from_bits(u128::from(top) | u128::from(middle) << 27 | u128::from(bottom) << 54)
}

//! Digit planes: the vector engine for one 9x9 grid at a time.
//!
//! Each digit is a 128-bit map of the cells where it may stand. One *sweep* applies every rule to
//! all nine maps with no branch and no table. The search sweeps to a standstill, then guesses.

mod branch;
pub mod counting;
mod look_ahead;
mod matrix;
mod memo;
mod rules;
mod state;

use dlx::simd::Level;
use dlx::stop::{Stop, Stopped};
use fearless_simd::{dispatch, prelude::*, u32x4};

pub use self::look_ahead::LookAhead;
use self::state::{Bands, Outcome, Planes, StoredPlanes, Until};
use super::Effort;
use super::lanes::team::{Purpose, Team};
use crate::grid::{CellSet, Cells};

const DEAD_ENDS_WHEN_BUSHY: u64 = 3;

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
    bushy_depth: usize,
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
            bushy_depth: usize::MAX,
            effort: Effort::default(),
        }
    }

    /// Keeps a digit out of a cell, before the search begins.
    pub fn forbid(&mut self, cell: usize, digit: u8) {
        self.current.0[usize::from(digit) - 1][cell / 27] &= !(1 << (cell % 27));
    }

    /// Sweeps to a standstill, before the search begins, and links what is left. Returns `None` if
    /// [`Self::advance`] now needs no guess.
    #[inline]
    pub fn link(&mut self) -> Option<LookAhead> {
        let open = dispatch!(self.level, simd => self.propagate(simd))?;
        Some(LookAhead::new(self.current, open, self.level))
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
        dispatch!(self.level, simd => self.current.digits(simd))
    }

    /// Makes [`Self::advance_until`] also pause once it has met several dead ends, and has `depth`
    /// guesses yet to take back.
    pub fn pause_when_bushy(&mut self, depth: usize) {
        self.bushy_depth = depth;
    }

    /// Hands what is left of the search to all the lanes.
    pub fn team(&self, purpose: Purpose) -> Box<Team> {
        let current = (self.phase != Phase::Spent).then_some(&self.current);
        let subtrees = self.alternatives.iter().chain(current);
        Team::new(
            &mut subtrees.map(|planes| planes.0.map(to_cells)),
            purpose,
            self.effort,
            self.level,
        )
    }

    /// The work done so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Returns the open cells, unless the grid is settled.
    #[inline(always)]
    fn propagate<S: Simd>(&mut self, simd: S) -> Option<Bands> {
        let mut planes = Planes::load(simd, &self.current);
        let outcome = planes.propagate(Until::NothingChanges, &mut self.effort.sweeps);
        self.current = planes.store();
        match outcome {
            Outcome::Open(open) => return Some(*open),
            Outcome::Solved => self.phase = Phase::UnreportedSolution,
            Outcome::Contradiction => self.phase = Phase::Spent,
        }
        None
    }

    #[inline(always)]
    fn is_bushy(&self) -> bool {
        let depth = self.alternatives.len();
        depth >= self.bushy_depth && self.effort.guesses >= depth as u64 + DEAD_ENDS_WHEN_BUSHY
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
                Outcome::Open(_) if self.effort.guesses >= most_guesses || self.is_bushy() => {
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

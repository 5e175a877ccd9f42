//! All the lanes on one puzzle. They share one stack of subtrees.
//!
//! Which solution comes first depends on how many lanes there are. So a team has the same number on
//! every CPU, in two vectors where one is too narrow. Only a proof may have more.

use dlx::simd::Level;
use dlx::stop::{Stop, Stopped};
use fearless_simd::{dispatch, prelude::*};

use super::round::{Grids, STILL_MOVING, SWEEPS_PER_ROUND};
use super::tiles::{Alternatives, LaneGrid, SLOTS};
use crate::grid::{CellSet, Cells, set_bits};
use crate::solve::Effort;

const SIZE: usize = 16;
/// The lanes of the widest vector.
const MOST_LANES: usize = 32;

/// What a team is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Its solutions come in the same order on every CPU.
    Solving,
    /// Only how many solutions it finds matters, so it takes every lane that the CPU has.
    Proving,
}

/// A search that can pause and resume.
pub struct Team {
    level: Level,
    purpose: Purpose,
    /// The grids of the busy lanes, during a pause.
    lanes: [LaneGrid; MOST_LANES],
    busy: u64,
    waiting: Alternatives,
    /// The solutions of the last round. The last of them has been reported.
    found: Vec<Cells>,
    effort: Effort,
}

impl Team {
    /// Takes over some grids, each given as the cells where each digit may stand, the likeliest last.
    pub fn new(
        subtrees: &mut dyn Iterator<Item = [CellSet; 9]>,
        purpose: Purpose,
        effort: Effort,
        level: Level,
    ) -> Box<Self> {
        let mut waiting = Alternatives::with_capacity(64);
        dispatch!(level, simd => for places in subtrees {
            *waiting.push() = LaneGrid::from_places(simd, &places);
        });
        let lanes = [LaneGrid([0; SLOTS]); MOST_LANES];
        Box::new(Self { level, purpose, lanes, busy: 0, waiting, found: Vec::new(), effort })
    }

    /// Moves to the next solution, or returns false when none is left. It pauses, with `None`, after
    /// `most_guesses` in all.
    pub fn advance_until(
        &mut self,
        most_guesses: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        self.found.pop();
        if self.found.is_empty() {
            dispatch!(self.level, simd => self.search(simd, most_guesses, stop))?;
        }
        let is_over = self.busy == 0 && self.waiting.is_empty();
        Ok(if self.found.is_empty() { is_over.then_some(false) } else { Some(true) })
    }

    /// The solution just found.
    pub fn solution(&self) -> &Cells {
        &self.found[self.found.len() - 1]
    }

    /// The work done so far, with that of the search that it took over.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        most_guesses: u64,
        stop: &mut Stop,
    ) -> Result<(), Stopped> {
        let size = if self.purpose == Purpose::Proving { S::u16s::LEN.max(SIZE) } else { SIZE };
        let (width, every_lane) = (S::u16s::LEN.min(size), (1 << size) - 1);
        let (mut first, mut second) = (Grids::new(simd), None);
        if S::u16s::LEN < SIZE {
            second = Some(Grids::new(simd));
        }
        let mut vectors = [Some(&mut first), second.as_mut()];
        // The lanes of one vector, numbered from 0.
        let part = |lanes: u64, vector: usize| lanes >> (vector * width) & ((1 << width) - 1);
        for (vector, grids) in vectors.iter_mut().flatten().enumerate() {
            for lane in set_bits(part(self.busy, vector)) {
                grids.tiles.set_grid(lane, &self.lanes[vector * width + lane]);
            }
        }
        let mut outcome = Ok(());
        while self.found.is_empty() && self.effort.guesses <= most_guesses && outcome.is_ok() {
            for (vector, grids) in vectors.iter_mut().flatten().enumerate() {
                for lane in set_bits(part(!self.busy, vector)) {
                    let Some(grid) = self.waiting.pop() else { break };
                    grids.tiles.set_grid(lane, grid);
                    self.busy |= 1 << (vector * width + lane);
                }
            }
            if self.busy == 0 {
                break;
            }
            // While a lane is idle, a hasty guess costs nothing.
            let still_moving = if self.busy == every_lane { STILL_MOVING } else { u16::MAX };
            for (vector, grids) in vectors.iter_mut().flatten().enumerate() {
                let ended = self.round(simd, grids, part(self.busy, vector), still_moving);
                self.busy &= !(ended << (vector * width));
            }
            outcome = if self.found.is_empty() { stop.spend(size) } else { Ok(()) };
        }
        for (vector, grids) in vectors.iter().flatten().enumerate() {
            for lane in set_bits(part(self.busy, vector)) {
                grids.tiles.copy_grid(lane, &mut self.lanes[vector * width + lane]);
            }
        }
        outcome
    }

    /// Takes one step in the busy lanes of one vector, and returns those that are now idle.
    #[inline(always)]
    fn round<S: Simd>(
        &mut self,
        simd: S,
        grids: &mut Grids<S>,
        busy: u64,
        still_moving: u16,
    ) -> u64 {
        if busy == 0 {
            return 0;
        }
        let survey = grids.round(simd, busy, still_moving);
        for lane in set_bits(survey.stalled) {
            grids.tiles.guess(lane, survey.branch_cell(lane), &mut self.waiting);
        }
        for lane in set_bits(survey.solved) {
            self.found.push(grids.tiles.grid(lane).digits(simd));
        }
        self.effort.sweeps += u64::from(SWEEPS_PER_ROUND * busy.count_ones());
        self.effort.guesses += u64::from(survey.stalled.count_ones());
        survey.dead | survey.solved
    }
}

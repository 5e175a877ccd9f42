//! Lanes: the vector engine for batches, with a different 9x9 grid in every lane.
//!
//! A *round* sweeps all the lanes together and surveys them. Then each lane takes its own next step
//! in a depth-first search, and one that has finished takes a new puzzle. Lanes never affect each
//! other, so an answer depends neither on the vector width nor on the rest of the batch.

mod round;
mod survey;
mod sweep;
pub mod team;
mod tiles;

use dlx::simd::Level;
use dlx::stop::{Stop, Stopped};
use fearless_simd::{dispatch, prelude::*};

use self::round::{Grids, STILL_MOVING, SWEEPS_PER_ROUND};
pub(super) use self::sweep::{if_single, place_hidden};
use self::tiles::{Alternatives, LaneGrid, MAX_LANES, Tiles};
use super::Effort;
use crate::grid::{Cells, DigitSet, set_bits};

/// A puzzle for a lane.
pub struct LanePuzzle<'a> {
    /// The number by which to report on it.
    pub ticket: usize,
    /// Its givens.
    pub cells: &'a Cells,
    /// A cell, and a digit to keep out of it.
    pub forbidden: Option<(usize, u8)>,
}

/// Where the engine gets its puzzles and leaves its answers, in no particular order.
pub trait Feed {
    /// Another puzzle, if one is ready.
    fn next_puzzle(&mut self, stop: &mut Stop) -> Result<Option<LanePuzzle<'_>>, Stopped>;
    /// Takes a puzzle's first solution.
    fn solved(&mut self, ticket: usize, solution: &Cells);
    /// Learns that a puzzle has a second solution.
    fn ambiguous(&mut self, ticket: usize);
    /// Learns that a puzzle has no solution.
    fn unsolvable(&mut self, ticket: usize);
    /// Takes back a puzzle that its lane is lost on, and finds what is still unknown in another way.
    fn lost(&mut self, ticket: usize, stop: &mut Stop) -> Result<(), Stopped>;
}

/// About ten times what a very hard puzzle needs, and under 2 ms. A search this long has chosen its
/// cells badly, as on Norvig's impossible board, and a lane cannot learn from its dead ends.
pub const MOST_GUESSES: u32 = 640;

/// Solves puzzles until the feed has none ready. With `unique`, looks for a second solution too.
pub fn solve_all(
    feed: &mut dyn Feed,
    unique: bool,
    level: Level,
    stop: &mut Stop,
) -> Result<Effort, Stopped> {
    let mut lanes = Lanes {
        feed,
        unique,
        alternatives: Default::default(),
        tickets: [0; MAX_LANES],
        guesses: [0; MAX_LANES],
        busy: 0,
        has_solution: 0,
    };
    dispatch!(level, simd => lanes.run(simd, stop))
}

/// The work that one puzzle takes, which is the same in any batch.
pub fn effort(
    cells: &Cells,
    unique: bool,
    level: Level,
    stop: &mut Stop,
) -> Result<Effort, Stopped> {
    struct Lone<'a> {
        cells: &'a Cells,
        is_waiting: bool,
    }
    impl Feed for Lone<'_> {
        fn next_puzzle(&mut self, _: &mut Stop) -> Result<Option<LanePuzzle<'_>>, Stopped> {
            let puzzle = LanePuzzle { ticket: 0, cells: self.cells, forbidden: None };
            Ok(std::mem::take(&mut self.is_waiting).then_some(puzzle))
        }
        fn solved(&mut self, _: usize, _: &Cells) {}
        fn ambiguous(&mut self, _: usize) {}
        fn unsolvable(&mut self, _: usize) {}
        fn lost(&mut self, _: usize, _: &mut Stop) -> Result<(), Stopped> {
            Ok(())
        }
    }
    solve_all(&mut Lone { cells, is_waiting: true }, unique, level, stop)
}

/// The search in each lane. Sets of lanes are bit masks, so that each step is a short loop over the
/// lanes that need it rather than a branch in every lane.
struct Lanes<'a> {
    feed: &'a mut dyn Feed,
    unique: bool,
    /// The other side of each guess on the way to a lane's grid.
    alternatives: [Alternatives; MAX_LANES],
    tickets: [usize; MAX_LANES],
    guesses: [u32; MAX_LANES],
    busy: u64,
    has_solution: u64,
}

impl Lanes<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, stop: &mut Stop) -> Result<Effort, Stopped> {
        let mut grids = Grids::new(simd);
        let mut effort = Effort::default();
        loop {
            self.refill(simd, &mut grids.tiles, stop)?;
            if self.busy == 0 {
                return Ok(effort);
            }
            stop.spend(MAX_LANES)?;

            let survey = grids.round(simd, self.busy, STILL_MOVING);
            let tiles = &mut grids.tiles;
            effort.sweeps += u64::from(SWEEPS_PER_ROUND * self.busy.count_ones());
            effort.guesses += u64::from(survey.stalled.count_ones());

            for lane in set_bits(survey.stalled) {
                tiles.guess(lane, survey.branch_cell(lane), &mut self.alternatives[lane]);
                self.guesses[lane] += 1;
                if self.guesses[lane] > MOST_GUESSES {
                    self.busy &= !(1 << lane);
                    self.feed.lost(self.tickets[lane], stop)?;
                }
            }
            for lane in set_bits(survey.solved) {
                self.report_solution(lane, &tiles.grid(lane).digits(simd));
            }
            for lane in set_bits(self.busy & (survey.dead | survey.solved)) {
                self.backtrack(tiles, lane);
            }
        }
    }

    #[inline(always)]
    fn refill<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut Tiles<S>,
        stop: &mut Stop,
    ) -> Result<(), Stopped> {
        for lane in set_bits(Grids::<S>::LANES & !self.busy) {
            let Some(LanePuzzle { ticket, cells, forbidden }) = self.feed.next_puzzle(stop)? else {
                break;
            };
            tiles.set_grid(lane, &LaneGrid::new(simd, cells));
            if let Some((cell, digit)) = forbidden {
                *tiles.cell(lane, cell) &= !(DigitSet::of(digit).bits() as u16);
            }
            self.alternatives[lane].clear();
            self.tickets[lane] = ticket;
            self.guesses[lane] = 0;
            self.busy |= 1 << lane;
            self.has_solution &= !(1 << lane);
        }
        Ok(())
    }

    #[inline(always)]
    fn report_solution(&mut self, lane: usize, solution: &Cells) {
        let is_second = self.has_solution & 1 << lane != 0;
        if is_second {
            self.feed.ambiguous(self.tickets[lane]);
        } else {
            self.feed.solved(self.tickets[lane], solution);
        }
        self.has_solution |= 1 << lane;
        if is_second || !self.unique {
            self.busy &= !(1 << lane);
        }
    }

    #[inline(always)]
    fn backtrack<S: Simd>(&mut self, tiles: &mut Tiles<S>, lane: usize) {
        if let Some(grid) = self.alternatives[lane].pop() {
            tiles.set_grid(lane, grid);
            return;
        }
        self.busy &= !(1 << lane);
        if self.has_solution & 1 << lane == 0 {
            self.feed.unsolvable(self.tickets[lane]);
        }
    }
}

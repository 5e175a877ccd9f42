//! Lanes: the vector engine for batches, with a different 9x9 grid in every lane.
//!
//! A *round* sweeps all the lanes together and surveys them. Then each lane takes its own next step
//! in a depth-first search, and one that has finished takes a new puzzle. Lanes never affect each
//! other, so an answer depends neither on the vector width nor on the rest of the batch.

mod layout;
mod survey;
mod sweep;

use fearless_simd::{dispatch, prelude::*};

use self::layout::{LaneGrid, MAX_LANES, SLOTS};
use self::survey::Survey;
use super::{Effort, Engine, Solver};
use crate::grid::{Cells, set_bits};
use crate::simd::Level;
use crate::stop::{Stop, Stopped};

/// Where the engine gets its puzzles and leaves its answers, in no particular order.
pub trait Feed {
    /// Another puzzle, if one is ready, and a ticket by which to report on it.
    fn next_puzzle(&mut self) -> Option<(usize, &Cells)>;
    /// A puzzle that was handed out earlier.
    fn givens(&mut self, ticket: usize) -> Cells;
    /// Takes a puzzle's first solution.
    fn solved(&mut self, ticket: usize, solution: &Cells);
    /// Learns that a puzzle has a second solution.
    fn ambiguous(&mut self, ticket: usize);
    /// Learns that a puzzle has no solution.
    fn unsolvable(&mut self, ticket: usize);
}

/// Enough to repay the transposes and the survey, and few enough that dead lanes do not idle long.
const SWEEPS_PER_ROUND: u32 = 2;

/// Several times what the hardest known puzzles need. A search this long has chosen its cells badly,
/// as on Norvig's impossible board, and dancing links learns from its dead ends where a lane cannot.
pub const MOST_GUESSES: u32 = 4096;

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
        grids: [LaneGrid([0; SLOTS]); MAX_LANES],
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
        fn next_puzzle(&mut self) -> Option<(usize, &Cells)> {
            std::mem::take(&mut self.is_waiting).then_some((0, self.cells))
        }
        fn givens(&mut self, _: usize) -> Cells {
            *self.cells
        }
        fn solved(&mut self, _: usize, _: &Cells) {}
        fn ambiguous(&mut self, _: usize) {}
        fn unsolvable(&mut self, _: usize) {}
    }
    solve_all(&mut Lone { cells, is_waiting: true }, unique, level, stop)
}

/// The search in each lane. Sets of lanes are bit masks, so that each step is a short loop over the
/// lanes that need it rather than a branch in every lane.
struct Lanes<'a> {
    feed: &'a mut dyn Feed,
    unique: bool,
    grids: [LaneGrid; MAX_LANES],
    /// The other side of each guess on the way to a lane's grid.
    alternatives: [Vec<LaneGrid>; MAX_LANES],
    tickets: [usize; MAX_LANES],
    guesses: [u32; MAX_LANES],
    busy: u64,
    has_solution: u64,
}

impl Lanes<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, stop: &mut Stop) -> Result<Effort, Stopped> {
        let mut columns = [S::u16s::splat(simd, 0); SLOTS];
        let mut effort = Effort::default();
        loop {
            self.refill(simd);
            if self.busy == 0 {
                return Ok(effort);
            }
            stop.spend(MAX_LANES)?;

            layout::grids_to_columns(simd, &self.grids, &mut columns);
            for _ in 0..SWEEPS_PER_ROUND {
                sweep::sweep::<S>(&mut columns);
            }
            let survey = Survey::take(simd, &mut columns);
            layout::columns_to_grids(simd, &columns, &mut self.grids);
            effort.sweeps += u64::from(SWEEPS_PER_ROUND * self.busy.count_ones());
            effort.guesses += u64::from((self.busy & survey.stalled).count_ones());

            for lane in set_bits(self.busy & survey.stalled) {
                self.guess(lane, survey.branch_cell(lane));
                if self.guesses[lane] > MOST_GUESSES {
                    self.finish_with_links(lane, simd.level(), stop)?;
                }
            }
            for lane in set_bits(self.busy & survey.solved) {
                self.report_solution(simd, lane);
            }
            for lane in set_bits(self.busy & (survey.dead | survey.solved)) {
                self.backtrack(lane);
            }
        }
    }

    #[inline(always)]
    fn refill<S: Simd>(&mut self, simd: S) {
        for lane in set_bits(!self.busy & ((1 << S::u16s::LEN) - 1)) {
            let Some((ticket, cells)) = self.feed.next_puzzle() else { return };
            self.grids[lane].fill(simd, cells);
            self.alternatives[lane].clear();
            self.tickets[lane] = ticket;
            self.guesses[lane] = 0;
            self.busy |= 1 << lane;
            self.has_solution &= !(1 << lane);
        }
    }

    /// Places the cell's lowest candidate, and saves the grid without it.
    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: usize) {
        let (grid, alternatives) = (&mut self.grids[lane], &mut self.alternatives[lane]);
        let others = grid.0[cell] & (grid.0[cell] - 1);
        // Copied whole and then changed: the other order stalls the copy on the narrow store.
        let depth = alternatives.len();
        alternatives.push(*grid);
        alternatives[depth].0[cell] = others;
        grid.0[cell] ^= others;
        self.guesses[lane] += 1;
    }

    /// Frees a lane, and searches its puzzle afresh for whatever is still unknown.
    #[cold]
    fn finish_with_links(
        &mut self,
        lane: usize,
        level: Level,
        stop: &mut Stop,
    ) -> Result<(), Stopped> {
        self.busy &= !(1 << lane);
        let ticket = self.tickets[lane];
        let mut solver = Solver::classic(&self.feed.givens(ticket), Engine::Dlx, level);
        if !solver.advance(stop)? {
            self.feed.unsolvable(ticket);
            return Ok(());
        }
        if self.has_solution & 1 << lane == 0 {
            let mut solution = [0; 81];
            solver.write_solution(&mut solution);
            self.feed.solved(ticket, &solution);
        }
        if self.unique && solver.advance(stop)? {
            self.feed.ambiguous(ticket);
        }
        Ok(())
    }

    #[inline(always)]
    fn report_solution<S: Simd>(&mut self, simd: S, lane: usize) {
        let is_second = self.has_solution & 1 << lane != 0;
        if is_second {
            self.feed.ambiguous(self.tickets[lane]);
        } else {
            self.feed.solved(self.tickets[lane], &self.grids[lane].digits(simd));
        }
        self.has_solution |= 1 << lane;
        if is_second || !self.unique {
            self.busy &= !(1 << lane);
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        if let Some(grid) = self.alternatives[lane].pop() {
            self.grids[lane] = grid;
            return;
        }
        self.busy &= !(1 << lane);
        if self.has_solution & 1 << lane == 0 {
            self.feed.unsolvable(self.tickets[lane]);
        }
    }
}

//! Counting the solutions of one grid, in whichever way suits their number.

use dlx::simd::Level;
use dlx::stop::{Stop, Stopped};

use super::planes::counting::PlaneCount;
use super::{Engine, Solver};
use crate::grid::Cells;
use crate::puzzle::Puzzle;

/// This many solutions are visited one by one first, since [`Solver`] guesses better and needs no
/// table.
const FEW: u64 = 256;

/// The nodes without a solution that [`PlaneCount`] is allowed: about a millisecond's worth, and
/// more when the limit is high, since visiting each solution is then slow too.
fn patience(limit: u64) -> u64 {
    6000 + limit.min(1 << 18)
}

/// A count that can pause and resume.
pub struct Counter {
    limit: u64,
    level: Level,
    solver: Solver,
    visited: u64,
    /// The givens, while [`PlaneCount`] is still worth a try.
    cells: Option<Cells>,
    bulk: Option<Box<PlaneCount>>,
}

impl Counter {
    /// A count that ends at `limit`, if there are that many solutions.
    #[inline]
    pub fn new(puzzle: &Puzzle, engine: Engine, limit: u64, level: Level) -> Self {
        let classic = puzzle.as_classic();
        let solver = match classic {
            Some(cells) => Solver::classic(cells, engine, level),
            None => Solver::new(puzzle, engine),
        };
        let cells = classic.filter(|_| engine == Engine::Auto && limit > 4 * FEW).copied();
        Self { limit, level, solver, visited: 0, cells, bulk: None }
    }

    /// The count. After [`Stopped`], another call goes on from where this one paused.
    #[inline]
    pub fn run(&mut self, stop: &mut Stop) -> Result<u64, Stopped> {
        if let Some(cells) = &self.cells {
            self.solver.count_up_to(FEW, &mut self.visited, stop)?;
            if self.visited < FEW {
                return Ok(self.visited);
            }
            let bulk =
                self.bulk.get_or_insert_with(|| Box::new(PlaneCount::new(cells, self.level)));
            if let Some(count) = bulk.run(self.limit, patience(self.limit), stop)? {
                return Ok(count);
            }
            (self.cells, self.bulk) = (None, None);
        }
        self.solver.count_up_to(self.limit, &mut self.visited, stop)?;
        Ok(self.visited)
    }
}

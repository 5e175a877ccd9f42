//! Counting solutions without visiting each one.
//!
//! What is left to do at a node depends only on its *remainder*: the candidates of the open cells.
//! The search fills one band at a time, and a full band matters to the others only through the
//! digits in its columns. So the same remainder keeps coming up, and its count is remembered.

use dlx::simd::Level;
use dlx::stop::{Stop, Stopped};
use fearless_simd::{dispatch, prelude::*, u32x4};

use super::branch;
use super::memo::Memo;
use super::state::{Outcome, Planes, StoredPlanes, Until};
use crate::grid::Cells;

/// A guess on the way to the current node.
struct Fork {
    remainder: StoredPlanes,
    digest: u32,
    /// The solutions found before the guess.
    earlier: u64,
    /// The other side, and whether it has been entered.
    alternative: StoredPlanes,
    is_entered: bool,
}

/// A count of the solutions of one grid.
pub struct PlaneCount {
    level: Level,
    current: StoredPlanes,
    path: Vec<Fork>,
    memo: Memo,
    count: u64,
    /// The nodes since the count last rose.
    barren: u64,
}

impl PlaneCount {
    /// A count that has not begun.
    pub fn new(cells: &Cells, level: Level) -> Self {
        let turned = std::array::from_fn(|cell| cells[cell % 9 * 9 + cell / 9]);
        let cells = if unevenness(&turned) > unevenness(cells) { &turned } else { cells };
        let current = dispatch!(level, simd => Planes::from_cells(simd, cells).store());
        Self { level, current, path: Vec::new(), memo: Memo::new(), count: 0, barren: 0 }
    }

    /// The number of solutions, up to `limit`, or `None` once more than `patience` nodes in a row
    /// have none. Call it again only after [`Stopped`], to go on.
    pub fn run(
        &mut self,
        limit: u64,
        patience: u64,
        stop: &mut Stop,
    ) -> Result<Option<u64>, Stopped> {
        dispatch!(self.level, simd => self.run_with(simd, limit, patience, stop))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        limit: u64,
        patience: u64,
        stop: &mut Stop,
    ) -> Result<Option<u64>, Stopped> {
        let mut planes = Planes::load(simd, &self.current);
        while self.barren <= patience {
            if let Err(stopped) = stop.spend(3) {
                self.current = planes.store();
                return Err(stopped);
            }
            self.barren += 1;
            let found = match planes.propagate(Until::NothingChanges, &mut 0) {
                Outcome::Contradiction => 0,
                Outcome::Solved => 1,
                Outcome::Open(open) => {
                    let remainder = planes.within(open);
                    let digest = remainder.digest();
                    if let Some(known) = self.memo.get(digest, remainder) {
                        known
                    } else {
                        let cell = branch::choose_in_fullest_band(*open, *planes.thrice());
                        let (placed, ruled_out) = planes.split(u32x4::simd_from(simd, cell));
                        self.path.push(Fork {
                            remainder: remainder.store(),
                            digest,
                            earlier: self.count,
                            alternative: ruled_out.store(),
                            is_entered: false,
                        });
                        planes = placed;
                        continue;
                    }
                }
            };
            self.count = self.count.saturating_add(found);
            self.barren = if found == 0 { self.barren } else { 0 };
            if self.count >= limit {
                return Ok(Some(limit));
            }
            let Some(alternative) = self.back_up() else { return Ok(Some(self.count)) };
            planes = Planes::load(simd, alternative);
        }
        Ok(None)
    }

    /// Records the guesses that are finished, and enters the other side of the last that is not.
    #[inline(always)]
    fn back_up(&mut self) -> Option<&StoredPlanes> {
        while let Some(fork) = self.path.last().filter(|fork| fork.is_entered) {
            self.memo.insert(fork.digest, &fork.remainder, self.count - fork.earlier);
            self.path.truncate(self.path.len() - 1);
        }
        let fork = self.path.last_mut()?;
        fork.is_entered = true;
        Some(&fork.alternative)
    }
}

/// How unevenly the bands share the givens. A full band has few fillings to try, and an empty one
/// has many solutions for each remainder, so a grid is transposed if that raises this.
fn unevenness(cells: &Cells) -> usize {
    cells.chunks(27).map(|band| band.iter().filter(|&&digit| digit != 0).count().pow(2)).sum()
}

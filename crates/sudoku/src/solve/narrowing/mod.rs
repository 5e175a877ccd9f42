//! The fastest search for killers and clues: guess that a cell has some of its digits, and prune.

mod by_failures;
mod by_sums;
mod choice;

use dlx::simd;
use dlx::stop::{Stop, Stopped};
use fearless_simd::dispatch;

use self::choice::{Choice, Chooser};
use crate::constraints::{CandidateGrid, Contradiction};
use crate::grid::DigitSet;
use crate::prune::{Depth, Pruner};
use crate::puzzle::Puzzle;

/// The dead ends in a row before the first restart, and how much longer each wait is than the last.
const PATIENCE: u64 = 200;
const PATIENCE_GROWTH: u64 = 3;

/// That a cell has one of some digits.
#[derive(Clone, Copy)]
struct Guess {
    cell: usize,
    digits: DigitSet,
    /// Whether the cell's other digits have been searched already.
    is_last: bool,
}

/// A depth-first search that restarts when it is lost, and yet visits no solution twice.
pub struct NarrowingSearch {
    pruner: Pruner,
    chooser: Chooser,
    path: Vec<Guess>,
    /// The candidates before each guess of the path, end to end.
    saved: Vec<DigitSet>,
    /// The path as it stood at each restart. Everything to its left is done.
    abandoned: Vec<Vec<Guess>>,
    must_backtrack: bool,
    guesses: u64,
    dead_ends: u64,
    patience: u64,
}

impl NarrowingSearch {
    /// A search that has not begun.
    pub fn new(puzzle: &Puzzle) -> Self {
        let pruner = Pruner::new(puzzle, Depth::Thorough);
        Self {
            chooser: Chooser::new(puzzle, &pruner),
            pruner,
            path: Vec::new(),
            saved: Vec::new(),
            abandoned: Vec::new(),
            must_backtrack: false,
            guesses: 0,
            dead_ends: 0,
            patience: PATIENCE,
        }
    }

    /// Moves to the next solution, or returns false when none is left, or `None` in place of any
    /// guess after `most_guesses` in all. Another call goes on from there, as it does after
    /// [`Stopped`].
    pub fn advance_until(
        &mut self,
        most_guesses: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        dispatch!(simd::level(), _ => self.advance_inline(most_guesses, stop))
    }

    /// Writes the solution just found over one slot for each cell.
    pub fn write_solution(&self, cells: &mut [u8]) {
        self.pruner.grid.write_digits(cells);
    }

    /// The number of guesses so far.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    #[inline(always)]
    fn advance_inline(
        &mut self,
        most_guesses: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        loop {
            if self.must_backtrack && !self.try_other_half() {
                return Ok(Some(false));
            }
            let mut work = self.pruner.grid.sets().len() / 16;
            if self.prune(&mut work).is_err() {
                self.path.last().inspect(|guess| self.chooser.blame(guess.cell, &self.pruner));
                self.dead_ends += 1;
                self.must_backtrack = true;
            } else if let Some(choice) = self.chooser.choose(self.pruner.grid.sets()) {
                if self.guesses >= most_guesses {
                    return Ok(None);
                }
                if self.dead_ends < self.patience { self.guess(choice) } else { self.restart() }
            } else {
                (self.dead_ends, self.must_backtrack) = (0, true);
                return Ok(Some(true));
            }
            stop.spend(work)?;
        }
    }

    #[inline(always)]
    fn prune(&mut self, work: &mut usize) -> Result<(), Contradiction> {
        loop {
            self.pruner.run(work)?;
            if !self.abandoned.iter().any(|path| skip_searched(path, &mut self.pruner.grid)) {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn guess(&mut self, Choice { cell, digits }: Choice) {
        let grid = &mut self.pruner.grid;
        self.guesses += 1;
        self.saved.extend_from_slice(grid.sets());
        self.path.push(Guess { cell, digits, is_last: false });
        grid.keep(cell, digits);
    }

    /// Backs up to the latest guess that has another half, and takes that.
    #[inline(always)]
    fn try_other_half(&mut self) -> bool {
        let grid = &mut self.pruner.grid;
        let count = grid.sets().len();
        while let Some(Guess { cell, digits, is_last }) = self.path.pop() {
            if !is_last {
                let start = self.path.len() * count;
                self.saved.truncate(start + count);
                grid.restore(&self.saved[start..]);
                let digits = DigitSet::from_bits(!digits.bits());
                self.path.push(Guess { cell, digits, is_last: true });
                grid.keep(cell, digits);
                self.must_backtrack = false;
                return true;
            }
        }
        false
    }

    /// Begins again from the top, where the cells that have failed most now come first.
    #[cold]
    fn restart(&mut self) {
        self.patience = self.patience.saturating_mul(PATIENCE_GROWTH);
        self.dead_ends = 0;
        if let Some(root) = self.saved.get(..self.pruner.grid.sets().len()) {
            self.pruner.grid.restore(root);
        }
        self.saved.clear();
        self.abandoned.push(std::mem::take(&mut self.path));
    }
}

/// As far as the grid follows an abandoned path, keeps it out of the halves searched beside that.
/// Returns whether anything changed.
#[inline(always)]
fn skip_searched(path: &[Guess], grid: &mut CandidateGrid) -> bool {
    let parting = path.iter().find(|guess| !grid.get(guess.cell).is_within(guess.digits));
    parting.filter(|guess| guess.is_last).inspect(|it| grid.keep(it.cell, it.digits)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Shape};
    use crate::puzzle::{Cage, Pattern, Rules};

    fn solutions(search: &mut NarrowingSearch, restart_every: usize) -> Vec<[u8; 36]> {
        let (mut found, mut cells) = (Vec::new(), [0; 36]);
        // Such small budgets also make it pause and resume.
        loop {
            match search.advance_until(search.guesses + 2, &mut Stop::after(50)) {
                Ok(Some(true)) => {
                    search.write_solution(&mut cells);
                    found.push(cells);
                    search.dead_ends =
                        if found.len() % restart_every == 0 { u64::MAX / 2 } else { 0 };
                    search.patience = u64::MAX / 4;
                }
                Ok(Some(false)) => break,
                Ok(None) | Err(Stopped) => {}
            }
        }
        found.sort_unstable();
        found
    }

    #[test]
    fn restarts_lose_no_solution_and_repeat_none() {
        let rules = Rules {
            patterns: vec![Pattern::Diagonal],
            cages: vec![Cage { total: 9, cells: vec![0, 9, 20] }],
            ..Rules::default()
        };
        let puzzle = Puzzle::variant(Grid::empty(Shape::new(2, 3).unwrap()), rules).unwrap();
        let mut hasty = NarrowingSearch::new(&puzzle);
        let expected = solutions(&mut NarrowingSearch::new(&puzzle), usize::MAX);
        assert_eq!(solutions(&mut hasty, 7), expected);
        assert!(hasty.abandoned.len() > 10, "{} solutions", expected.len());
    }
}

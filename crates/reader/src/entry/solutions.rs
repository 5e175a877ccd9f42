//! Leaving out the full grids that a text marks as solutions, and that do complete a puzzle.

use std::collections::VecDeque;

use sudoku::grid::{Grid, Shape};

use super::{Entry, Grouping};
use crate::error::{Limit, ReadError};
use crate::forms::cells::{extends, is_full};
use crate::words::roles::Role;

const MOST_APART: usize = Limit::GridsApart.most();

/// Takes parts, and hands all but the solutions to its `grouping`.
pub struct Solutions {
    pub grouping: Grouping,
    shape: Shape,
    /// The cells of the latest puzzles, end to end. The oldest is overwritten first.
    recent: Vec<u8>,
    puzzle_count: usize,
    /// Puzzles with no solution yet, and no good givens to check one against.
    unchecked: usize,
    /// Marked as solutions, but of no puzzle so far. Theirs may come next.
    early: VecDeque<Entry>,
    /// Whether so many came that some were let through.
    has_overflowed: bool,
    /// Whether the last mark was a solution's, so that a heading covers a whole run of them.
    is_under_mark: bool,
}

impl Solutions {
    pub fn new(shape: Shape) -> Self {
        let (grouping, recent, early, puzzle_count, unchecked) = Default::default();
        let (has_overflowed, is_under_mark) = (false, false);
        Self {
            grouping,
            shape,
            recent,
            puzzle_count,
            unchecked,
            early,
            has_overflowed,
            is_under_mark,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, part: Entry) -> Result<(), ReadError> {
        let is_marked =
            part.role == Role::Solution || part.role == Role::Unmarked && self.is_under_mark;
        self.is_under_mark = is_marked && part.is_full() && !part.rules().are_stated();
        match part.grid().filter(|grid| grid.shape() == self.shape) {
            _ if self.is_under_mark => return self.push_marked(part),
            Some(grid) if self.has_overflowed && !is_full(grid) => {
                return Err(Limit::GridsApart.error(part.start));
            }
            Some(grid) => {
                let solves =
                    |it: &Entry| it.grid().is_some_and(|it| extends(it.cells(), grid.cells()));
                if self.early.front().is_some_and(solves) {
                    self.early.pop_front();
                } else if !self.early.is_empty() {
                    self.let_through()?;
                }
                self.remember(grid);
            }
            // A layout's givens can be checked.
            None if part.is_puzzle()
                && (part.rules().layout.is_none() || self.puzzle_count == 0) =>
            {
                self.unchecked += usize::from(self.early.pop_front().is_none());
            }
            None => {}
        }
        self.grouping.push(part)
    }

    pub fn finish(&mut self) -> Result<(), ReadError> {
        self.let_through()?;
        self.grouping.finish();
        Ok(())
    }

    /// Takes the marked grids that turned out to solve nothing for ordinary ones.
    fn let_through(&mut self) -> Result<(), ReadError> {
        self.early.drain(..).try_for_each(|entry| self.grouping.push(entry))
    }

    fn push_marked(&mut self, part: Entry) -> Result<(), ReadError> {
        let mut puzzles = self.recent.chunks_exact(self.shape.cell_count()).rev();
        let cells = part.grid().map_or(&[][..], Grid::cells);
        if puzzles.any(|puzzle| puzzle.len() == cells.len() && extends(cells, puzzle)) {
            return Ok(());
        }
        if self.unchecked > 0 {
            self.unchecked -= 1;
            return Ok(());
        }
        Limit::GridsApart.check(self.puzzle_count, part.start)?;
        // A text may be nothing but solutions.
        if self.early.len() == MOST_APART {
            self.has_overflowed = true;
            self.let_through()?;
        }
        self.early.push_back(part);
        Ok(())
    }

    #[inline]
    fn remember(&mut self, grid: &Grid) {
        let cells = grid.cells();
        if self.puzzle_count < MOST_APART {
            self.recent.extend(cells);
        } else {
            let start = self.puzzle_count % MOST_APART * cells.len();
            self.recent[start..start + cells.len()].copy_from_slice(cells);
        }
        self.puzzle_count += 1;
    }
}

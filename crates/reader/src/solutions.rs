//! Leaving out the full grids that a text marks as solutions, and that do complete a puzzle.

use std::collections::VecDeque;

use sudoku::grid::{Grid, Shape};

use super::error::ReadError;
use super::labels::{Label, LabelledGrid};
use super::lookalike::{extends, is_full};

/// How far apart a puzzle and its marked solution may stand, in grids. It keeps memory flat.
const MOST_GRIDS_APART: usize = 4096;

pub struct SolutionFilter<Sink> {
    /// Takes what passes the filter.
    pub passed: Sink,
    cell_count: usize,
    /// The cells of the latest puzzles, end to end. The oldest is overwritten first.
    recent: Vec<u8>,
    puzzle_count: usize,
    /// Damaged puzzles with no solution yet. Nothing can be checked against those.
    damaged: usize,
    /// Marked as solutions, but of no puzzle so far. Theirs may come next.
    early: VecDeque<Grid>,
    /// Whether the last mark was a solution's, so that a heading covers a whole run of them.
    is_under_mark: bool,
}

impl<Sink: Default + Extend<Result<Grid, ReadError>>> SolutionFilter<Sink> {
    pub fn new(shape: Shape) -> Self {
        Self {
            passed: Sink::default(),
            cell_count: shape.cell_count(),
            recent: Vec::new(),
            puzzle_count: 0,
            damaged: 0,
            early: VecDeque::new(),
            is_under_mark: false,
        }
    }

    #[inline]
    pub fn push(&mut self, (label, grid): LabelledGrid) {
        let is_marked = label == Label::Solution || label == Label::Unmarked && self.is_under_mark;
        self.is_under_mark = is_marked && grid.as_ref().is_ok_and(is_full);
        match grid {
            Ok(grid) if self.is_under_mark => self.push_marked(grid),
            Ok(grid) => {
                if self.early.front().is_some_and(|full| extends(full.cells(), grid.cells())) {
                    self.early.pop_front();
                } else {
                    self.finish();
                }
                self.remember(grid.cells());
                self.passed.extend([Ok(grid)]);
            }
            Err(error) => {
                self.damaged += usize::from(self.early.pop_front().is_none());
                self.passed.extend([Err(error)]);
            }
        }
    }

    /// Lets through, as ordinary grids, the marked ones that turned out to solve nothing.
    #[inline]
    pub fn finish(&mut self) {
        while let Some(grid) = self.early.pop_front() {
            self.passed.extend([Ok(grid)]);
        }
    }

    fn push_marked(&mut self, grid: Grid) {
        let mut puzzles = self.recent.chunks_exact(self.cell_count).rev();
        if puzzles.any(|puzzle| extends(grid.cells(), puzzle)) {
            return;
        }
        if self.damaged > 0 {
            self.damaged -= 1;
            return;
        }
        if self.early.len() == MOST_GRIDS_APART {
            self.finish();
        }
        self.early.push_back(grid);
    }

    #[inline]
    fn remember(&mut self, cells: &[u8]) {
        if self.puzzle_count < MOST_GRIDS_APART {
            self.recent.extend(cells);
        } else {
            let start = self.puzzle_count % MOST_GRIDS_APART * self.cell_count;
            self.recent[start..start + self.cell_count].copy_from_slice(cells);
        }
        self.puzzle_count += 1;
    }
}

//! Leaving out the full grids that a text marks as solutions, and that do complete a puzzle.

use std::collections::VecDeque;

use sudoku::grid::{Grid, Shape, is_kept};

use super::{Entry, Grouping};
use crate::error::Limit;
use crate::words::Role;

const MOST_APART: usize = Limit::GridsApart.most();

/// Takes parts, and hands all but the solutions to its `grouping`.
#[derive(Default)]
pub struct Solutions {
    pub grouping: Grouping,
    /// The cells of the latest puzzles, end to end. The oldest is overwritten first.
    recent: Vec<u8>,
    puzzle_count: usize,
    /// Puzzles with no solution yet, and no good givens to check one against.
    unchecked: usize,
    /// Marked as solutions, but of no puzzle so far. Theirs may come next.
    early: VecDeque<Entry>,
    /// Whether so many came that some were let through, since a text may be nothing else.
    has_overflowed: bool,
    /// Whether the last mark was a solution's, so that a heading covers a whole run of them.
    is_under_mark: bool,
}

impl Solutions {
    #[inline(always)]
    pub fn push(&mut self, mut part: Entry, shape: Shape) {
        let is_marked =
            part.role == Role::Solution || part.role == Role::Unmarked && self.is_under_mark;
        self.is_under_mark = is_marked && part.is_full() && !part.rules().are_stated();
        match part.grid().filter(|grid| grid.shape() == shape) {
            _ if self.is_under_mark => return self.push_marked(part, shape),
            Some(grid) if self.has_overflowed && !grid.is_full() => part = too_far(&part),
            Some(grid) => {
                let next = self.early.front().and_then(Entry::grid);
                match next.map(|solution| grid.is_kept_by(solution.cells())) {
                    Some(true) => drop(self.early.pop_front()),
                    Some(false) => self.let_through(),
                    None => {}
                }
                self.remember(grid.cells());
            }
            // The givens beside a layout can be checked.
            None if part.rules().layout.is_some() && self.puzzle_count > 0 => {}
            None if part.is_puzzle() => {
                self.unchecked += usize::from(self.early.pop_front().is_none())
            }
            None => {}
        }
        self.grouping.push(part);
    }

    pub fn finish(&mut self) {
        self.let_through();
        self.grouping.finish();
    }

    /// Takes the marked grids that turned out to solve nothing for ordinary ones.
    fn let_through(&mut self) {
        self.early.drain(..).for_each(|entry| self.grouping.push(entry));
    }

    fn push_marked(&mut self, part: Entry, shape: Shape) {
        let cells = part.grid().map_or(&[][..], Grid::cells);
        if self.recent.chunks_exact(shape.cell_count()).rev().any(|it| is_kept(it, cells)) {
        } else if self.unchecked > 0 {
            self.unchecked -= 1;
        } else if self.puzzle_count > MOST_APART {
            self.grouping.push(too_far(&part));
        } else {
            self.early.push_back(part);
        }
        if self.early.len() > MOST_APART {
            self.has_overflowed = true;
            self.let_through();
        }
    }

    #[inline]
    fn remember(&mut self, cells: &[u8]) {
        let start = self.puzzle_count % MOST_APART * cells.len();
        match self.recent.get_mut(start..start + cells.len()) {
            Some(oldest) => oldest.copy_from_slice(cells),
            None => self.recent.extend(cells),
        }
        self.puzzle_count += 1;
    }
}

fn too_far(part: &Entry) -> Entry {
    Entry::of_fatal(Limit::GridsApart.error(part.start))
}

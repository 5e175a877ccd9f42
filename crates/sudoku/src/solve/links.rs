//! Dancing links on a puzzle of any size or kind.

use dlx::exact_cover::{CoverSearch, Links};

use super::pruning_veto::{PruningVeto, pruning_search};
use crate::encoding::Placement;
use crate::prune::Depth;
use crate::puzzle::Puzzle;

/// A search of one encoded puzzle.
pub struct LinkSearch {
    pub search: CoverSearch<Links, Option<PruningVeto>>,
    givens: Vec<u8>,
    placements: Vec<Placement>,
}

impl LinkSearch {
    /// If the puzzle is more than exact cover, it prunes after each choice.
    pub fn new(puzzle: &Puzzle, depth: Depth) -> Box<Self> {
        let (search, placements) = pruning_search(puzzle, depth);
        Box::new(Self { search, givens: puzzle.givens().cells().into(), placements })
    }

    /// Writes the solution just found over one slot for each cell.
    pub fn write_solution(&self, cells: &mut [u8]) {
        cells.copy_from_slice(&self.givens);
        for option in self.search.solution() {
            let Placement { cell, digit } = self.placements[option];
            cells[usize::from(cell)] = digit;
        }
    }
}

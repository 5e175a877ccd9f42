//! Dancing links on an encoded puzzle.

use crate::exact_cover::CoverSearch;
use crate::puzzle::{Encoding, Placement};
use crate::stop::{Stop, Stopped};

/// A dancing-links search of one puzzle.
pub struct LinkSearch {
    cover: CoverSearch,
    /// The digits known before the search.
    known: Vec<u8>,
    placements: Vec<Placement>,
}

impl LinkSearch {
    /// `encoding` must be of the blanks of `known`.
    pub fn new(known: &[u8], Encoding { links, placements }: Encoding) -> Self {
        Self { cover: CoverSearch::new(links), known: known.to_vec(), placements }
    }

    /// See [`CoverSearch::advance`].
    pub fn advance(&mut self, stop: &mut Stop) -> Result<bool, Stopped> {
        self.cover.advance(stop)
    }

    /// Writes the solution just found over one slot for each cell.
    pub fn write_solution(&self, cells: &mut [u8]) {
        cells.copy_from_slice(&self.known);
        for option in self.cover.solution() {
            let Placement { cell, digit } = self.placements[option];
            cells[usize::from(cell)] = digit;
        }
    }

    /// The number of options tried so far.
    pub fn nodes(&self) -> u64 {
        self.cover.nodes()
    }
}

//! Dancing links on a puzzle, in each of its forms.

use super::planes::Remainder;
use super::pruning_veto::{PruningVeto, pruning_search};
use crate::encoding::{Encoding, Placement};
use crate::exact_cover::{CompactLinks, CoverSearch, Links, Matrix};
use crate::grid::Shape;
use crate::prune::Depth;
use crate::puzzle::Puzzle;
use crate::stop::{Stop, Stopped};

enum Search {
    Links(CoverSearch),
    Compact(CoverSearch<CompactLinks>),
    Pruning(Box<CoverSearch<Links, Option<PruningVeto>>>),
}

/// A search of one encoded puzzle.
pub struct LinkSearch {
    search: Search,
    /// The digits known before the search.
    known: Vec<u8>,
    placements: Vec<Placement>,
}

impl LinkSearch {
    /// Dancing links on every digit that the givens allow.
    pub fn dancing(puzzle: &Puzzle) -> Box<Self> {
        let search = |links| Search::Links(CoverSearch::new(links));
        Self::new(puzzle.givens().cells(), Encoding::of(puzzle), search)
    }

    /// Dancing links that prunes after each choice.
    pub fn pruning(puzzle: &Puzzle, depth: Depth) -> Box<Self> {
        let (search, placements) = pruning_search(puzzle, depth);
        let (search, known) = (Search::Pruning(Box::new(search)), puzzle.givens().cells().into());
        Box::new(Self { search, known, placements })
    }

    /// Dancing links on what propagation has left of a classic puzzle.
    pub fn dancing_on(Remainder { known, digits }: &Remainder) -> Box<Self> {
        let blanks = known.iter().filter(|&&digit| digit == 0).count();
        // No cell has more than nine options, so counting them is seldom needed.
        if CompactLinks::fits(4 * blanks, 9 * blanks)
            || CompactLinks::fits(4 * blanks, digits.iter().map(|set| set.len()).sum())
        {
            let encoding = Encoding::of_candidates(Shape::CLASSIC, known, digits);
            Self::new(known, encoding, |links| Search::Compact(CoverSearch::new(links)))
        } else {
            let encoding = Encoding::of_candidates(Shape::CLASSIC, known, digits);
            Self::new(known, encoding, |links| Search::Links(CoverSearch::new(links)))
        }
    }

    #[inline(always)]
    fn new<M: Matrix>(
        known: &[u8],
        encoding: Encoding<M>,
        search: impl Fn(M) -> Search,
    ) -> Box<Self> {
        let Encoding { links, placements, .. } = encoding;
        Box::new(Self { search: search(links), known: known.to_vec(), placements })
    }

    /// See [`CoverSearch::advance_until`].
    pub fn advance_until(
        &mut self,
        most_nodes: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        match &mut self.search {
            Search::Links(search) => search.advance_until(most_nodes, stop),
            Search::Compact(search) => search.advance_until(most_nodes, stop),
            Search::Pruning(search) => search.advance_until(most_nodes, stop),
        }
    }

    /// See [`CoverSearch::restart`].
    pub fn restart(&mut self) {
        match &mut self.search {
            Search::Links(search) => search.restart(),
            Search::Compact(search) => search.restart(),
            Search::Pruning(search) => search.restart(),
        }
    }

    /// Writes the solution just found over one slot for each cell.
    pub fn write_solution(&self, cells: &mut [u8]) {
        cells.copy_from_slice(&self.known);
        let write = |option: usize| {
            let Placement { cell, digit } = self.placements[option];
            cells[usize::from(cell)] = digit;
        };
        match &self.search {
            Search::Links(search) => search.solution().for_each(write),
            Search::Compact(search) => search.solution().for_each(write),
            Search::Pruning(search) => search.solution().for_each(write),
        }
    }

    /// The number of options that dancing links has tried.
    pub fn nodes(&self) -> u64 {
        match &self.search {
            Search::Links(search) => search.nodes(),
            Search::Compact(search) => search.nodes(),
            Search::Pruning(search) => search.nodes(),
        }
    }
}

//! Clause learning on any puzzle.

use dlx::exact_cover::{LearningSearch, Theory};
use dlx::stop::{Stop, Stopped};

use super::pruning_theory::PruningTheory;
use crate::encoding::{Encoding, Placement};
use crate::puzzle::Puzzle;

/// A search of any puzzle that learns from its dead ends.
pub struct Learner {
    search: LearningSearch,
    known: Vec<u8>,
    placements: Vec<Placement>,
}

impl Learner {
    /// A search that has not begun.
    pub fn new(puzzle: &Puzzle) -> Box<Self> {
        let Encoding { links, placements, .. } = Encoding::of(puzzle);
        let theory = (!puzzle.is_exact_cover())
            .then(|| Box::new(PruningTheory::new(puzzle, &placements)) as Box<dyn Theory>);
        let (search, known) = (LearningSearch::new(&links, theory), puzzle.givens().cells().into());
        Box::new(Self { search, known, placements })
    }

    /// See [`LearningSearch::advance_until`].
    pub fn advance_until(
        &mut self,
        most_work: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        self.search.advance_until(most_work, stop)
    }

    /// Writes the solution just found over one slot for each cell.
    pub fn write_solution(&self, cells: &mut [u8]) {
        cells.copy_from_slice(&self.known);
        for Placement { cell, digit } in self.search.solution().map(|it| self.placements[it]) {
            cells[usize::from(cell)] = digit;
        }
    }

    /// The work done so far, as a [`Stop`] counts it.
    pub fn work(&self) -> u64 {
        self.search.work()
    }
}

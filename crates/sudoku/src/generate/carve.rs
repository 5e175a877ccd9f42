//! Emptying a full grid for as long as it keeps one solution.

use dlx::random::Random;
use dlx::simd;
use dlx::stop::{Stop, Stopped};

use super::symmetry::Symmetry;
use crate::grid::{Candidates, Draft};
use crate::puzzle::Puzzle;
use crate::solve::planes::PlaneSearch;
use crate::solve::{Engine, Solver};

/// One try at blanking each cell, in random order, together with its images under the symmetry.
///
/// Up to 9x9, what is left is minimal, unless the floor is reached first. Above that, proving
/// uniqueness can take hours, so a cell goes only if singles alone still solve the puzzle.
///
/// It pauses at each *doubt*: a cell just blanked, and the digit it held. Any second solution must
/// differ in such a cell, and whoever finds one calls [`Self::put_back`].
pub struct Carving {
    draft: Draft,
    symmetry: Option<Symmetry>,
    /// How many more cells may go.
    spare: usize,
    untried: std::vec::IntoIter<usize>,
    /// The cells last blanked, with their digits.
    removed: Vec<(usize, u8)>,
    /// Those that are yet to be raised as doubts.
    doubts: Vec<(usize, u8)>,
}

impl Carving {
    /// At least `floor` cells of the full grid will be left.
    pub fn new(
        draft: Draft,
        symmetry: Option<Symmetry>,
        floor: usize,
        random: &mut Random,
    ) -> Self {
        let untried = random.permutation(draft.shape().cell_count()).into_iter();
        let spare = untried.len().saturating_sub(floor);
        Self { draft, symmetry, spare, untried, removed: Vec::new(), doubts: Vec::new() }
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Carves on to the next doubt, or returns `None` when the puzzle is finished.
    pub fn next_doubt(&mut self) -> Option<(usize, u8)> {
        while self.doubts.is_empty() {
            let cell = self.untried.next()?;
            self.blank_with_images(cell);
        }
        self.doubts.pop()
    }

    /// Restores the cells last blanked.
    pub fn put_back(&mut self) {
        self.removed.iter().for_each(|&(cell, digit)| self.draft.set(cell, digit));
        self.spare += self.removed.len();
        self.doubts.clear();
    }

    /// Settles every doubt that is left, one at a time.
    pub fn finish(&mut self, stop: &mut Stop) -> Result<(), Stopped> {
        while let Some(doubt) = self.next_doubt() {
            self.settle(doubt, stop)?;
        }
        Ok(())
    }

    /// Looks for a second solution, and puts the cells back if there may be one.
    pub fn settle(&mut self, (cell, digit): (usize, u8), stop: &mut Stop) -> Result<(), Stopped> {
        stop.spend(4)?;
        let is_safe = if self.draft.single(cell).is_some() {
            true
        } else if let Ok(cells) = self.draft.cells().try_into() {
            let mut search = PlaneSearch::new(cells, simd::level());
            search.forbid(cell, digit);
            !search.advance(stop)?
        } else {
            // This answers for all the cells at once.
            self.doubts.clear();
            is_unique(&self.draft, stop)?
        };
        if !is_safe {
            self.put_back();
        }
        Ok(())
    }

    /// Does nothing unless `cell` is the first of its images, so that they get one try in all.
    fn blank_with_images(&mut self, cell: usize) {
        let Self { draft, symmetry, spare, removed, doubts, .. } = self;
        let size = draft.shape().size();
        let image = |&at: &usize| {
            symmetry.map(|symmetry| symmetry.image(at, size)).filter(|&next| next != cell)
        };
        removed.clear();
        for at in std::iter::successors(Some(cell), image) {
            if at < cell {
                return;
            }
            removed.push((at, draft.cells()[at]));
        }
        let Some(left) = spare.checked_sub(removed.len()) else { return };
        *spare = left;
        removed.iter().for_each(|&(at, _)| draft.set(at, 0));
        for &(at, digit) in removed.iter() {
            // Lanes find a hidden single sooner than a look for one here would.
            if draft.naked_single(at).is_none() {
                doubts.push((at, digit));
            }
        }
    }
}

fn is_unique(draft: &Draft, stop: &mut Stop) -> Result<bool, Stopped> {
    if draft.shape().size() > 9 {
        return falls_to_singles(draft.clone(), stop);
    }
    let mut count = 0;
    Solver::new(&Puzzle::from(draft.to_grid()), Engine::Dlx).count_up_to(2, &mut count, stop)?;
    Ok(count == 1)
}

fn falls_to_singles(mut draft: Draft, stop: &mut Stop) -> Result<bool, Stopped> {
    let mut blanks: Vec<_> =
        (0..draft.shape().cell_count()).filter(|&cell| draft.cells()[cell] == 0).collect();
    loop {
        let before = blanks.len();
        stop.spend(4 * before)?;
        blanks.retain(|&cell| draft.single(cell).map(|digit| draft.set(cell, digit)).is_none());
        if blanks.is_empty() || blanks.len() == before {
            return Ok(blanks.is_empty());
        }
    }
}

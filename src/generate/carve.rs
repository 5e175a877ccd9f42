//! Emptying a full grid for as long as it keeps one solution.

use super::symmetry::Symmetry;
use crate::grid::{Candidates, Draft, Grid};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::simd;
use crate::solve::planes::PlaneSearch;
use crate::solve::{Engine, Solver};
use crate::stop::{Stop, Stopped};

/// Tries once to blank each cell, in random order, together with its images under the symmetry.
///
/// Up to 9x9, what is left is minimal. Above that, proving uniqueness can take hours, so a cell
/// goes only if singles alone still solve the puzzle.
pub fn carve(
    mut draft: Draft,
    symmetry: Option<Symmetry>,
    random: &mut Random,
    stop: &mut Stop,
) -> Result<Grid, Stopped> {
    let (shape, mut orbit) = (draft.shape(), Vec::new());
    for cell in random.permutation(shape.cell_count()) {
        let image = |&at: &usize| {
            symmetry.map(|symmetry| symmetry.image(at, shape.size())).filter(|&next| next != cell)
        };
        orbit.clear();
        orbit.extend(std::iter::successors(Some(cell), image).map(|at| (at, draft.cells()[at])));
        if orbit.iter().any(|&(other, _)| other < cell) {
            continue;
        }
        orbit.iter().for_each(|&(at, _)| draft.set(at, 0));
        if !is_still_unique(&draft, &orbit, stop)? {
            orbit.iter().for_each(|&(at, digit)| draft.set(at, digit));
        }
    }
    Ok(draft.to_grid())
}

/// Whether a puzzle that had one solution still does, now that `removed` are blank.
fn is_still_unique(
    draft: &Draft,
    removed: &[(usize, u8)],
    stop: &mut Stop,
) -> Result<bool, Stopped> {
    stop.spend(4)?;
    if removed.iter().all(|&(cell, digit)| draft.single(cell) == Some(digit)) {
        return Ok(true);
    }
    let puzzle = Puzzle::from(draft.to_grid());
    if let Some(cells) = puzzle.as_classic() {
        // Any other solution must differ in one of the cells just removed.
        for &(cell, digit) in removed {
            let mut search = PlaneSearch::new(cells, simd::level());
            search.forbid(cell, digit);
            if search.advance(stop)? {
                return Ok(false);
            }
        }
        return Ok(true);
    }
    if draft.shape().size() > 9 {
        return falls_to_singles(draft.clone(), stop);
    }
    let mut count = 0;
    Solver::new(&puzzle, Engine::Dlx).count_up_to(2, &mut count, stop)?;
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

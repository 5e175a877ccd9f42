//! All the lanes on one puzzle.
//!
//! To prove a solution unique is to visit the whole tree, in any order. So the lanes share one stack
//! of subtrees, and none of their work is wasted.

use fearless_simd::{dispatch, prelude::*};

use super::round::{Grids, STILL_MOVING};
use super::tiles::{Alternatives, LaneGrid};
use crate::grid::{CellSet, set_bits};
use crate::simd::Level;

/// Well under a millisecond, and more than any of the hardest known puzzles needs.
const MOST_GUESSES: u32 = 1000;

/// Counts the solutions of some grids, each given as the cells where each digit may stand, as far as
/// `limit`. Returns `None` if it is lost.
pub fn count(
    subtrees: &mut dyn Iterator<Item = [CellSet; 9]>,
    limit: u64,
    level: Level,
) -> Option<u64> {
    dispatch!(level, simd => count_with(simd, subtrees, limit))
}

#[inline(always)]
fn count_with<S: Simd>(
    simd: S,
    subtrees: &mut dyn Iterator<Item = [CellSet; 9]>,
    limit: u64,
) -> Option<u64> {
    let (mut grids, mut waiting) = (Grids::new(simd), Alternatives::with_capacity(64));
    for places in subtrees {
        *waiting.push() = LaneGrid::from_places(simd, &places);
    }
    let (mut busy, mut found, mut guesses) = (0, 0, 0);
    while guesses < MOST_GUESSES {
        for lane in set_bits(Grids::<S>::LANES & !busy) {
            let Some(grid) = waiting.pop() else { break };
            grids.tiles.set_grid(lane, grid);
            busy |= 1 << lane;
        }
        if busy == 0 || found >= limit {
            return Some(found.min(limit));
        }
        // While a lane is idle, a hasty guess costs nothing.
        let still_moving = if busy == Grids::<S>::LANES { STILL_MOVING } else { u16::MAX };
        let survey = grids.round(simd, busy, still_moving);
        for lane in set_bits(survey.stalled) {
            grids.tiles.guess(lane, survey.branch_cell(lane), &mut waiting);
        }
        guesses += survey.stalled.count_ones();
        found += u64::from(survey.solved.count_ones());
        busy &= !(survey.dead | survey.solved);
    }
    None
}

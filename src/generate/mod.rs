//! Making puzzles from a seed.
//!
//! With no difficulty, a seed must give the same puzzle in every release. So the engines are asked
//! only whether a solution exists, which no change to their search order can affect.

mod attempt;
mod carve;
mod fill;
mod shuffle;
mod symmetry;
mod workshop;

pub use shuffle::shuffle;
pub use symmetry::Symmetry;

use std::sync::atomic::{AtomicUsize, Ordering};

use self::attempt::{Attempt, Verdict};
use crate::grid::{Grid, Shape};
use crate::logic::{Difficulty, Explainer};
use crate::parallel;
use crate::random::Random;
use crate::simd::Level;
use crate::stop::{Stop, Stopped};

/// With fewer puzzles than this for each thread, so many lanes would idle that planes is faster.
const FEWEST_FOR_LANES: usize = 12;

/// What kind of puzzle to make.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// Its shape.
    pub shape: Shape,
    /// The pattern of its givens.
    pub symmetry: Option<Symmetry>,
    /// Its band, which only a 9x9 puzzle has.
    pub difficulty: Option<Difficulty>,
}

impl Recipe {
    /// Whether a carved puzzle is of the kind asked for, or `None` if none of its shape can be.
    fn accepts(&self, puzzle: &Grid, solution: &Grid) -> Option<bool> {
        let Some(wanted) = self.difficulty else { return Some(true) };
        let (puzzle, solution) =
            (puzzle.cells().try_into().ok()?, solution.cells().try_into().ok()?);
        Some(Explainer::new(puzzle, solution).has_difficulty(wanted))
    }
}

/// A puzzle with one solution, or `None` if none that suits the recipe turned up.
pub fn generate(recipe: Recipe, random: Random, stop: &mut Stop) -> Result<Option<Grid>, Stopped> {
    let mut attempt = Attempt::first(recipe, random, stop)?;
    loop {
        attempt.carving.finish(stop)?;
        if let Verdict::Done(puzzle) = attempt.judge(stop)? {
            return Ok(puzzle);
        }
    }
}

/// What [`generate`] makes of each of the first `count` forks of `random`. It tallies them in `made`.
pub fn generate_many(
    recipe: Recipe,
    random: &Random,
    count: usize,
    threads: usize,
    level: Level,
    made: &AtomicUsize,
    stop: &mut Stop,
) -> Result<Vec<Option<Grid>>, Stopped> {
    let share = count / threads.max(1);
    if recipe.shape != Shape::CLASSIC || share < FEWEST_FOR_LANES {
        return parallel::map(count, threads, stop, |index, stop| {
            let puzzle = generate(recipe, random.fork(index as u64), stop);
            made.fetch_add(1, Ordering::Relaxed);
            puzzle
        });
    }
    let order = workshop::Order { recipe, random, count, share, claimed: 0.into(), made };
    let work = |stop: &mut Stop| order.work(level, stop);
    Ok(parallel::in_order(parallel::with_helpers(threads, stop, work, work)?))
}
